-- Returns a player's last stake in a matchmaking queue. A pending one is left out, because it may
-- still win them a seat and so must not be taken as finished.
local places, pending, queue = KEYS[1], KEYS[2], ARGV[1]
local last_stake = redis.call('HGET', places, queue)
if last_stake and not redis.call('ZSCORE', pending, last_stake) then return last_stake end
