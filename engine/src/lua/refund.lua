-- Returns a refused stake, once, and lets the request that made it try afresh.
local pending, idempotency, transfer = KEYS[5], KEYS[6], ARGV[4]
if idempotency and redis.call('GET', idempotency) == transfer then redis.call('DEL', idempotency) end
if redis.call('ZREM', pending, transfer) == 1 then post() end
