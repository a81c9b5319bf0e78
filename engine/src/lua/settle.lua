-- Records that a room has taken a pending stake. A repeat only refreshes the journal entry's time.
local pending, journal, transfer = KEYS[1], KEYS[2], ARGV[1]
if redis.call('ZREM', pending, transfer) == 1 then
  redis.call('ZADD', journal, now_ms(), transfer)
else
  redis.call('ZADD', journal, 'XX', now_ms(), transfer)
end
