-- Replaces one of a player's notes, if it is still the one that was read, and drops the notes that
-- have lapsed or are too many. Returns 0 if the note must be read again.
local account, notes, lapses = KEYS[1], KEYS[2], KEYS[3]
local name, old, new, now, lapses_at_ms, most = unpack(ARGV, 1, 6)
if redis.call('EXISTS', account) == 0 then return 1 end
if (redis.call('HGET', notes, name) or '') ~= old then return 0 end
redis.call('HSET', notes, name, new)
redis.call('ZADD', lapses, lapses_at_ms, name)
local spare = math.max(redis.call('ZCOUNT', lapses, 0, now), redis.call('ZCARD', lapses) - most)
for _ = 1, spare do
  redis.call('HDEL', notes, redis.call('ZPOPMIN', lapses)[1])
end
apply_writes(7)
return 1
