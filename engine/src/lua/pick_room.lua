-- Returns the oldest room in a matchmaking queue, and when it was listed, after removing the one
-- that the caller found full. An empty queue lists `fresh_id`, so that players who arrive together
-- all get the same room.
local queue, fresh_id, ttl_ms, full_id = KEYS[1], ARGV[1], ARGV[2], ARGV[3]
if full_id then redis.call('ZREM', queue, full_id) end
if redis.call('EXISTS', queue) == 0 then redis.call('ZADD', queue, now_ms(), fresh_id) end
redis.call('PEXPIRE', queue, ttl_ms)
local id = redis.call('ZRANGE', queue, 0, 0)[1]
return { id, tonumber(redis.call('ZSCORE', queue, id)) }
