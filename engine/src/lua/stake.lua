-- Takes a stake out of a wallet and marks it pending, once for each request.
local pending, intent, places, seats = unpack(KEYS, 5)
local transfer, queue, vetted_place, intent_life_ms, seat_life_ms, room, most_rooms = unpack(ARGV, 4)

local earlier = redis.call('GET', intent)
if earlier then return { 'reserved', earlier } end
if queue ~= '' then
  local place = redis.call('HGET', places, queue)
  if place and redis.call('ZSCORE', pending, place) then return { 'joining', place } end
  if place and place ~= vetted_place then return { 'placed', place } end
end
if balance() + change < 0 then return { 'poor', string.format('%.0f', balance()) } end
if not take_seat(seats, room, most_rooms, seat_life_ms) then return { 'crowded', '' } end

post()
redis.call('ZADD', pending, now_ms(), transfer)
redis.call('SET', intent, transfer, 'PX', intent_life_ms)
if queue ~= '' then
  redis.call('HSET', places, queue, transfer)
  redis.call('PEXPIRE', places, seat_life_ms)
end
return { 'reserved', transfer }
