-- Adds a result to a player's history, once, and its score to the boards that follow in KEYS. A
-- banned player's score goes to `parked` instead, to be put back if the ban is lifted.
local account, results, history, parked = unpack(KEYS, 1, 4)
local player, line, whole_result, score, boards = unpack(ARGV, 1, 5)
-- A release of format 1 may have added the result to `history` before it stopped.
local is_known = redis.call('LPOS', results, line) or redis.call('ZSCORE', history, whole_result)
if is_known or redis.call('EXISTS', account) == 0 then return end
redis.call('LPUSH', results, line)
redis.call('HSET', account, 'played', 1)
local banned = redis.call('HEXISTS', account, 'banned') == 1
for _, board in ipairs({ unpack(KEYS, 5, 4 + boards) }) do
  if banned then
    redis.call('HINCRBY', parked, board, score)
  else
    redis.call('ZINCRBY', board, score, player)
  end
end
apply_writes(6)
