-- Adds a session, unless the password has changed since it was checked. Past the limit, the oldest
-- session ends. Returns the account's name, ban and sessions, by which the caller tells whether the
-- session was added.
local account, revoked = KEYS[1], KEYS[2]
local player, session, limit, checked_hash = ARGV[1], ARGV[2], tonumber(ARGV[3]), ARGV[4]
local name, banned, hash = unpack(redis.call('HMGET', account, 'name', 'banned', 'password'))
if name and not banned and (not checked_hash or hash == checked_hash) then
  local sessions = sessions_of(account)
  table.insert(sessions, session)
  if #sessions > limit then
    table.remove(sessions, 1)
    note_revocation(revoked, player)
  end
  redis.call('HSET', account, 'sessions', table.concat(sessions, ' '))
end
return redis.call('HMGET', account, 'name', 'banned', 'sessions')
