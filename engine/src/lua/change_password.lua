-- Sets a new password, and replaces all sessions with one new one. Returns 0 if the password has
-- changed since the caller checked it.
local account, revoked = KEYS[1], KEYS[2]
local player, checked_hash, new_hash, session = unpack(ARGV)
if redis.call('HGET', account, 'password') ~= checked_hash then return 0 end
redis.call('HSET', account, 'password', new_hash, 'sessions', session)
note_revocation(revoked, player)
return 1
