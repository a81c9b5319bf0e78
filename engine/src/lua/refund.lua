-- Refunds a pending stake, once. It also clears the request's idempotency key, so that a retry
-- makes a new stake.
local pending, request_key, transfer = KEYS[5], KEYS[6], ARGV[4]
if request_key and redis.call('GET', request_key) == transfer then redis.call('DEL', request_key) end
if redis.call('ZREM', pending, transfer) == 1 then post() end
