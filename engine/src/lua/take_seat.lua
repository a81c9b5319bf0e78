-- Counts a room against its player's limit. Returns 0 if they have too many.
local seats = KEYS[1]
local room, limit, life_ms = ARGV[1], tonumber(ARGV[2]), ARGV[3]
if not redis.call('ZSCORE', seats, room) and redis.call('ZCARD', seats) >= limit then return 0 end
redis.call('ZADD', seats, now_ms(), room)
redis.call('PEXPIRE', seats, life_ms)
return 1
