-- Files a report, unless the same thing has been reported already. Returns 0 if too many wait.
local reports, id, report, most, ttl_ms = KEYS[1], ARGV[1], ARGV[2], tonumber(ARGV[3]), ARGV[4]
if redis.call('HEXISTS', reports, id) == 1 then return 1 end
if redis.call('HLEN', reports) >= most then return 0 end
redis.call('HSET', reports, id, report)
redis.call('PEXPIRE', reports, ttl_ms)
return 1
