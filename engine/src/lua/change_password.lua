-- Replaces the password that was checked, and every session with one new one. Returns 0 if another
-- change came first.
local account, revoked = KEYS[1], KEYS[2]
local player, checked_hash, new_hash, session = unpack(ARGV)
if redis.call('HGET', account, 'password') ~= checked_hash then return 0 end
redis.call('HSET', account, 'password', new_hash, 'sessions', session)
note_revocation(revoked, player)
return 1
