-- Sets a field of an account. Returns 0 if the account has been deleted, as the write would
-- otherwise create it again.
local account, field, value = KEYS[1], ARGV[1], ARGV[2]
if redis.call('EXISTS', account) == 0 then return 0 end
redis.call('HSET', account, field, value)
return 1
