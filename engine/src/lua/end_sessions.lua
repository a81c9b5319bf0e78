-- Ends one session of an account, or all of them.
local account, revoked, player, session = KEYS[1], KEYS[2], ARGV[1], ARGV[2]
if redis.call('EXISTS', account) == 0 then return end
local left = session and sessions_of(account, session) or {}
redis.call('HSET', account, 'sessions', table.concat(left, ' '))
note_revocation(revoked, player)
