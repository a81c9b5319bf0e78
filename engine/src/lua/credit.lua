-- Credits a payout, once: the journal remembers it for as long as any outbox may still hold it.
-- Returns 0 if the caller read the payout so long ago that the journal may have dropped it since.
local journal, transfer, not_after_ms = KEYS[5], ARGV[4], tonumber(ARGV[5])
local now = now_ms()
if now > not_after_ms then return 0 end
if redis.call('ZADD', journal, now, transfer) == 1 then post() end
return 1
