-- Bans a player, and moves their scores from the boards that follow in KEYS to `parked`, so that
-- lifting the ban can restore them. Returns 0 if there is no such account.
local account, revoked, parked, player = KEYS[1], KEYS[2], KEYS[3], ARGV[1]
if redis.call('EXISTS', account) == 0 then return 0 end
redis.call('HSETNX', account, 'banned', now_ms())
for _, board in ipairs({ unpack(KEYS, 4) }) do
  local score = redis.call('ZSCORE', board, player)
  if score then redis.call('HSET', parked, board, score) end
  redis.call('ZREM', board, player)
end
note_revocation(revoked, player)
return 1
