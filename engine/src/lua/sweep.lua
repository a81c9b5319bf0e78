-- Marks a shard alive and lists the work that its nodes have left undone.
local liveness, deadlines, outbox, pending = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local overdue_ms, backoff_ms, undelivered_ms, stranded_ms, batch = unpack(ARGV)
local now = now_ms()

-- Mark the shard only while it has rooms, so that an idle hall writes nothing.
if redis.call('EXISTS', deadlines) == 1 then
  -- A clock that was set back counts as an outage, and leaves times that now lie far in the future.
  -- Make those due now.
  if resumed_at_ms(liveness, now) > now - 2000 then
    for _, key in ipairs({ deadlines, outbox, pending }) do
      for _, late in ipairs(redis.call('ZRANGE', key, now + 60000, '+inf', 'BYSCORE')) do
        redis.call('ZADD', key, now, late)
      end
    end
  end
  redis.call('HSET', liveness, 'alive', now)
else
  redis.call('DEL', liveness)
end

local function older_than(key, age_ms)
  return redis.call('ZRANGE', key, '-inf', now - age_ms, 'BYSCORE', 'LIMIT', 0, batch)
end

-- Put off each room that is returned, so that rooms which cannot be loaded do not fill every batch.
local rooms = older_than(deadlines, overdue_ms)
for _, room in ipairs(rooms) do
  redis.call('ZADD', deadlines, now + backoff_ms, room)
end
return { rooms, older_than(outbox, undelivered_ms), older_than(pending, stranded_ms) }
