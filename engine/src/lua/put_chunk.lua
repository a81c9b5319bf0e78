-- Stores one chunk of a file. Every chunk sets the expiry, so an unfinished file does not stay for
-- ever. A file without one is deleted by whoever keeps its books.
local file = KEYS[1]
local field, value, ttl_ms = unpack(ARGV)
redis.call('HSET', file, field, value)
if ttl_ms then redis.call('PEXPIRE', file, ttl_ms) end
