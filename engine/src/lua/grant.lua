-- The operator's gift from the house, once for each `request`. Returns the new balance, if the
-- account exists.
local request, ttl_ms = KEYS[5], ARGV[4]
if redis.call('EXISTS', account) == 0 then return false end
if redis.call('SET', request, 1, 'NX', 'PX', ttl_ms) then post_from_house() end
return balance()
