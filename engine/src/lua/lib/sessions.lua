-- An account's sessions, oldest first, without `except`. A new account has only session 0.
local function sessions_of(account_key, except)
  local sessions = {}
  for session in string.gmatch(redis.call('HGET', account_key, 'sessions') or '0', '%S+') do
    if session ~= except then table.insert(sessions, session) end
  end
  return sessions
end
