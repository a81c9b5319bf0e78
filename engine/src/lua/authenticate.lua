-- Returns an account's name, ban and sessions, and records when the player was last seen. That time
-- is rounded down, to the day for a guest's expiry and to the half minute for `online`, so that
-- most calls write nothing. A failed write is ignored, so that an operator can still get in to see
-- why Redis refuses writes.
local account, newcomers, guests, online, player = KEYS[1], KEYS[2], KEYS[3], KEYS[4], ARGV[1]
local now, status = now_ms(), redis.call('HMGET', account, 'name', 'banned', 'sessions')
for _, list in ipairs({ newcomers, guests }) do
  redis.pcall('ZADD', list, 'XX', 'GT', now - now % 86400000, player)
end
if status[1] and not status[2] then redis.pcall('ZADD', online, 'GT', now - now % 30000, player) end
return status
