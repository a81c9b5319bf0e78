-- Lifts a ban, and moves the scores saved in `parked` back to the boards that follow in KEYS.
-- Returns 0 if the player was not banned.
local account, parked, player = KEYS[1], KEYS[2], ARGV[1]
if redis.call('HDEL', account, 'banned') == 0 then return 0 end
for _, board in ipairs({ unpack(KEYS, 3, 2 + ARGV[2]) }) do
  local score = redis.call('HGET', parked, board)
  if score then redis.call('ZINCRBY', board, score, player) end
end
redis.call('DEL', parked)
apply_writes(3)
return 1
