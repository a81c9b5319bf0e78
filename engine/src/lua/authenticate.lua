-- Returns an account's name, ban and sessions, and records when a guest was last seen. That time is
-- rounded down to the day, so that most calls write nothing.
local account, newcomers, guests, player = KEYS[1], KEYS[2], KEYS[3], ARGV[1]
local now = now_ms()
for _, list in ipairs({ newcomers, guests }) do
  redis.call('ZADD', list, 'XX', 'GT', now - now % 86400000, player)
end
return redis.call('HMGET', account, 'name', 'banned', 'sessions')
