-- Opens a guest's account with the house's welcome, unless it is open already.
local guests, name, now = KEYS[5], ARGV[4], now_ms()
if redis.call('EXISTS', account) == 1 then return end
redis.call('HSET', account, 'name', name, 'created_at_ms', now)
redis.call('ZADD', guests, now, player)
post_from_house()
