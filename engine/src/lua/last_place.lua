-- A player's last stake in a queue. A pending one may yet win them a place, so it is left out.
local places, pending, queue = KEYS[1], KEYS[2], ARGV[1]
local place = redis.call('HGET', places, queue)
if place and not redis.call('ZSCORE', pending, place) then return place end
