-- Deletes an account, and gives its coins to the house. Given a list of guests and a cut-off time,
-- it does so only if the guest has not been seen since then. Returns the account's login name, if
-- it had one.
local account, newcomers, guests, balances, house, revoked = unpack(KEYS)
local player, list, cutoff_ms, welcome_entries = unpack(ARGV, 1, 4)
local login, played, entries = unpack(redis.call('HMGET', account, 'login', 'played', 'entries'))

if list ~= '' then
  local seen_ms = redis.call('ZSCORE', list == 'guests' and guests or newcomers, player)
  if not seen_ms or tonumber(seen_ms) > tonumber(cutoff_ms) then return false end
  -- A newcomer who has played moves to `guests`, where accounts are kept for longer. Doing that
  -- here saves a write on every join.
  if list == 'newcomers' and (played or tonumber(entries or 0) > tonumber(welcome_entries)) then
    redis.call('ZREM', newcomers, player)
    redis.call('ZADD', guests, seen_ms, player)
    return false
  end
end

redis.call('INCRBY', house, redis.call('HGET', balances, player) or 0)
redis.call('HDEL', balances, player)
redis.call('ZREM', newcomers, player)
redis.call('ZREM', guests, player)
redis.call('DEL', account)
note_revocation(revoked, player)
apply_writes(5)
return login
