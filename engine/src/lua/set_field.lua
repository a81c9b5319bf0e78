-- Sets a field of an account, but never brings back one that was deleted. Returns 0 if it was.
local account, field, value = KEYS[1], ARGV[1], ARGV[2]
if redis.call('EXISTS', account) == 0 then return 0 end
redis.call('HSET', account, field, value)
return 1
