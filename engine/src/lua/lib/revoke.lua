-- Lists a player among those whose open sockets must be checked again. Nodes read the list every
-- few seconds, so ten minutes of it is plenty.
local function note_revocation(revoked_key, whose)
  local now, life_ms = now_ms(), 600000
  redis.call('ZADD', revoked_key, now, whose)
  redis.call('ZREMRANGEBYSCORE', revoked_key, 0, now - life_ms)
  redis.call('PEXPIRE', revoked_key, life_ms)
end
