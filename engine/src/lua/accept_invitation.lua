-- Makes a hall's first operator. Returns 0 if someone else has just used the invitation.
local operators, invitation, player = KEYS[1], KEYS[2], ARGV[1]
if redis.call('DEL', invitation) == 0 then return 0 end
redis.call('SADD', operators, player)
return 1
