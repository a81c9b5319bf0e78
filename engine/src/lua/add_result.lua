-- Adds a result to a player's history, once, and only then does the other writes.
local account, history = KEYS[1], KEYS[2]
local result, at_ms = ARGV[1], ARGV[2]
if redis.call('EXISTS', account) == 1 and redis.call('ZADD', history, at_ms, result) == 1 then
  apply_writes(3)
end
