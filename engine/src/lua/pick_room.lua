-- Returns the oldest room in a matchmaking queue but `filling_id`, and when it was listed, after
-- removing the one that the caller found full. If there is none it lists `fresh_id`, so that players
-- who arrive together all get the same room.
local queue, fresh_id, ttl_ms, full_id, filling_id = KEYS[1], unpack(ARGV)
redis.call('ZREM', queue, full_id)
local oldest = redis.call('ZRANGE', queue, 0, 1)
local id = oldest[oldest[1] == filling_id and 2 or 1]
if not id then
  id = fresh_id
  redis.call('ZADD', queue, now_ms(), id)
end
redis.call('PEXPIRE', queue, ttl_ms)
return { id, tonumber(redis.call('ZSCORE', queue, id)) }
