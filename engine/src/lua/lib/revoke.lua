-- Lists a player among those whose open sockets must be checked again. Nodes read the list every
-- few seconds, so ten minutes of it is plenty.
local function note_revocation(revoked_key, player)
  local now, ttl_ms = now_ms(), 600000
  redis.call('ZADD', revoked_key, now, player)
  redis.call('ZREMRANGEBYSCORE', revoked_key, 0, now - ttl_ms)
  redis.call('PEXPIRE', revoked_key, ttl_ms)
end
