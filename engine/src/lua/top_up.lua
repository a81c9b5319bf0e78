-- The daily top-up for a player who is nearly out of coins.
local claimed, request, balance_limit, day_ms = KEYS[5], ARGV[4], tonumber(ARGV[5]), ARGV[6]
local claimed_by = redis.call('GET', claimed)
if claimed_by == request then return { 'done', balance() } end
if balance() >= balance_limit then return { 'enough_coins', 0 } end
if claimed_by then return { 'claimed', redis.call('PTTL', claimed) } end
redis.call('SET', claimed, request, 'PX', day_ms)
post_from_house()
return { 'done', balance() }
