-- Adds a result to a player's history, once, and its score to the boards that follow in KEYS. A
-- banned player's score goes to `parked` instead, to be put back if the ban is lifted.
local account, history, parked = KEYS[1], KEYS[2], KEYS[3]
local player, result, at_ms, score, boards = unpack(ARGV, 1, 5)
if redis.call('EXISTS', account) == 0 or redis.call('ZADD', history, at_ms, result) == 0 then
  return
end
redis.call('HSET', account, 'played', 1)
local banned = redis.call('HEXISTS', account, 'banned') == 1
for _, board in ipairs({ unpack(KEYS, 4, 3 + boards) }) do
  if banned then
    redis.call('HINCRBY', parked, board, score)
  else
    redis.call('ZINCRBY', board, score, player)
  end
end
apply_writes(6)
