-- Creates an account with starting coins from the house, unless it exists. `newcomers` is passed
-- only for a guest, and lists the accounts that are deleted if they stay idle.
local newcomers, name, now = KEYS[5], ARGV[4], now_ms()
if redis.call('EXISTS', account) == 1 then return end
redis.call('HSET', account, 'name', name, 'created_at_ms', now)
if newcomers then redis.call('ZADD', newcomers, now, player) end
-- The wallets are also the list of accounts, so there is one even without starting coins.
redis.call('HSETNX', balances, player, 0)
post_from_house()
