-- Marks a stake so that its room can no longer take it, which makes it safe to refund. Returns 0 if
-- the room has taken it already.
local journal, refusal = KEYS[1], KEYS[2]
local transfer, ttl_ms = ARGV[1], ARGV[2]
if redis.call('ZSCORE', journal, transfer) then return 0 end
redis.call('SET', refusal, 1, 'PX', ttl_ms)
return 1
