-- An account's name. A guest's visit is noted by the day, so most visits write nothing.
local account, guests, player = KEYS[1], KEYS[2], ARGV[1]
local now = now_ms()
redis.call('ZADD', guests, 'XX', 'GT', now - now % 86400000, player)
return redis.call('HGET', account, 'name')
