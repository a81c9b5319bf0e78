-- A balance, and a page of the entries numbered below `before`, newest first.
local balances, account, statement = KEYS[1], KEYS[2], KEYS[3]
local player, before, count = ARGV[1], tonumber(ARGV[2]), ARGV[3]
local newest = tonumber(redis.call('HGET', account, 'entries')) or 0
local skip = math.max(0, newest - before + 1)
local entries = redis.call('LRANGE', statement, skip, skip + count - 1)
return { redis.call('HGET', balances, player) or '0', entries }
