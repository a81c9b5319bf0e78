-- Returns the token that makes a hall's first operator, or nothing if it has one already. `fresh`
-- becomes that token unless there is one.
local operators, invitation, fresh, ttl_ms = KEYS[1], KEYS[2], ARGV[1], ARGV[2]
if redis.call('EXISTS', operators) == 1 then return false end
local token = redis.call('GET', invitation) or fresh
redis.call('SET', invitation, token, 'PX', ttl_ms)
return token
