-- Counts an attempt at a password. Returns 0, or at the limit how long to wait.
local attempts, limit, window_ms = KEYS[1], tonumber(ARGV[1]), ARGV[2]
if (tonumber(redis.call('GET', attempts)) or 0) >= limit then
  return math.max(1, redis.call('PTTL', attempts))
end
redis.call('INCR', attempts)
redis.call('PEXPIRE', attempts, window_ms, 'NX')
return 0
