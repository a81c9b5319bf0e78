-- Takes a stake out of a wallet and marks it pending, once for each request.
local pending, request_key, places, seats = unpack(KEYS, 5)
local transfer, queue, finished_stake, idempotency_ttl_ms, seat_ttl_ms, room, max_rooms = unpack(ARGV, 4)

local earlier = redis.call('GET', request_key)
if earlier then return { 'repeated', earlier } end
if queue ~= '' then
  local last_stake = redis.call('HGET', places, queue)
  if last_stake and redis.call('ZSCORE', pending, last_stake) then return { 'joining', last_stake } end
  if last_stake and last_stake ~= finished_stake then return { 'placed', last_stake } end
end
if balance() + change < 0 then return { 'too_few_coins', string.format('%.0f', balance()) } end
if not take_seat(seats, room, max_rooms, seat_ttl_ms) then return { 'too_many_rooms', '' } end

post()
redis.call('ZADD', pending, now_ms(), transfer)
redis.call('SET', request_key, transfer, 'PX', idempotency_ttl_ms)
if queue ~= '' then
  redis.call('HSET', places, queue, transfer)
  redis.call('PEXPIRE', places, seat_ttl_ms)
end
return { 'reserved', transfer }
