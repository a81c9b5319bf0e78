-- Gives a login name to a new claim, or to none, if it is free or still has the old claim.
local logins, login, old_claim, new_claim = KEYS[1], ARGV[1], ARGV[2], ARGV[3]
local claim = redis.call('HGET', logins, login)
if claim and claim ~= old_claim then return 0 end
if new_claim then
  redis.call('HSET', logins, login, new_claim)
else
  redis.call('HDEL', logins, login)
end
return 1
