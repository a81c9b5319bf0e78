-- Stores one chunk of a file. Every chunk sets the expiry, so an unfinished file does not stay for
-- ever.
local file = KEYS[1]
local field, value, ttl_ms = unpack(ARGV)
redis.call('HSET', file, field, value)
redis.call('PEXPIRE', file, ttl_ms)
