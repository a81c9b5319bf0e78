-- Takes a password attempt off its counter, because only wrong ones count against the limit.
if redis.call('DECR', KEYS[1]) <= 0 then redis.call('DEL', KEYS[1]) end
