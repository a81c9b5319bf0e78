-- Credits a payout, once. The journal remembers it for as long as any outbox may still hold it;
-- a courier who was frozen for longer than that is turned away. Returns 0 to such a courier.
local journal, transfer, not_after_ms = KEYS[5], ARGV[4], tonumber(ARGV[5])
local now = now_ms()
if now > not_after_ms then return 0 end
if redis.call('ZADD', journal, now, transfer) == 1 then post() end
return 1
