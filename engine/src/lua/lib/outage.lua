-- Returns when the shard's last outage ended, or 0. Every sweep marks the shard alive, so two
-- seconds without a mark mean that Redis or all the nodes were down.
local function resumed_at_ms(liveness_key, now)
  local alive, resumed = unpack(redis.call('HMGET', liveness_key, 'alive', 'resumed'))
  -- A mark in the future means that the clock was set back, which counts as an outage too.
  if alive and math.abs(now - alive) > 2000 then
    redis.call('HSET', liveness_key, 'alive', now, 'resumed', now)
    return now
  end
  return tonumber(resumed) or 0
end
