-- A player's last stake in a queue. A pending one may yet win them a place, so it is left out.
local places, pending, queue = KEYS[1], KEYS[2], ARGV[1]
local last_stake = redis.call('HGET', places, queue)
if last_stake and not redis.call('ZSCORE', pending, last_stake) then return last_stake end
