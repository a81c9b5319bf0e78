-- Opens an account with the house's welcome, unless it is open already. Only a guest's goes on the
-- list of those who may be swept away.
local newcomers, name, now = KEYS[5], ARGV[4], now_ms()
if redis.call('EXISTS', account) == 1 then return end
redis.call('HSET', account, 'name', name, 'created_at_ms', now)
if newcomers then redis.call('ZADD', newcomers, now, player) end
post_from_house()
