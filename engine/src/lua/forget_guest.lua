-- Deletes a guest who has not visited since the cut-off. Their coins go back to the house.
local guests, balances, house = KEYS[1], KEYS[2], KEYS[3]
local player, cutoff_ms = ARGV[1], tonumber(ARGV[2])
local seen_ms = redis.call('ZSCORE', guests, player)
if not seen_ms or tonumber(seen_ms) > cutoff_ms then return end
redis.call('INCRBY', house, redis.call('HGET', balances, player) or 0)
redis.call('HDEL', balances, player)
redis.call('ZREM', guests, player)
apply_writes(3)
