-- Stores part of a file, which expires even if the rest never comes.
local file = KEYS[1]
local field, value, ttl_ms = unpack(ARGV)
redis.call('HSET', file, field, value)
redis.call('PEXPIRE', file, ttl_ms)
