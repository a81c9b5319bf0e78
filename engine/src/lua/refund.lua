-- Returns a refused stake, once, and lets the request that made it try afresh.
local pending, intent, transfer = KEYS[5], KEYS[6], ARGV[4]
if intent and redis.call('GET', intent) == transfer then redis.call('DEL', intent) end
if redis.call('ZREM', pending, transfer) == 1 then post() end
