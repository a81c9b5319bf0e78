-- Cancels an account's unfinished claim to a login name, so that another account can take the name.
-- Returns 0 if the account already owns it.
local account, login, claim = KEYS[1], ARGV[1], ARGV[2]
if redis.call('HGET', account, 'login') == login then return 0 end
if redis.call('HGET', account, 'claim') == claim then redis.call('HDEL', account, 'claim') end
return 1
