-- Counts a room against its player's limit, unless they have too many.
local function take_seat(seats, room, limit, ttl_ms)
  if not redis.call('ZSCORE', seats, room) and redis.call('ZCARD', seats) >= tonumber(limit) then
    return false
  end
  redis.call('ZADD', seats, now_ms(), room)
  redis.call('PEXPIRE', seats, ttl_ms)
  return true
end
