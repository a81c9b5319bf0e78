-- Points a login name at a new claim, or frees it if none is given. Returns 0 if the name points at
-- any claim but `old_claim`.
local logins, login, old_claim, new_claim = KEYS[1], ARGV[1], ARGV[2], ARGV[3]
local claim = redis.call('HGET', logins, login)
if claim and claim ~= old_claim then return 0 end
if new_claim then
  redis.call('HSET', logins, login, new_claim)
else
  redis.call('HDEL', logins, login)
end
return 1
