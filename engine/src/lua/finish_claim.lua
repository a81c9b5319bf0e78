-- Gives an account its login name and password, unless its claim was cancelled. It also leaves the
-- lists of guests, so it is never deleted for being idle.
local account, newcomers, guests = KEYS[1], KEYS[2], KEYS[3]
local player, claim, login, hash = unpack(ARGV)
local own_claim, own_login = unpack(redis.call('HMGET', account, 'claim', 'login'))
if own_claim ~= claim or own_login then return 0 end
redis.call('HSET', account, 'login', login, 'password', hash)
redis.call('HDEL', account, 'claim')
redis.call('ZREM', newcomers, player)
redis.call('ZREM', guests, player)
return 1
