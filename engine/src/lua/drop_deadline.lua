-- Removes the deadline of a room that is gone, or puts off that of a room that cannot be loaded, so
-- that the sweep does not keep waking it.
local room, deadlines = KEYS[1], KEYS[2]
local id, retry_at_ms = ARGV[1], ARGV[2]
if redis.call('EXISTS', room) == 0 then
  redis.call('ZREM', deadlines, id)
elseif retry_at_ms then
  redis.call('ZADD', deadlines, 'XX', retry_at_ms, id)
end
