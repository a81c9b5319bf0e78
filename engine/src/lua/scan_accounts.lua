-- Reads a batch of a shard's accounts, which its wallets list. Returns the next cursor, and each
-- account's id, name and login name. The accounts' keys all begin with `prefix`, so they are in the
-- same slot as the wallets.
local balances, prefix, cursor, batch = KEYS[1], ARGV[1], ARGV[2], ARGV[3]
local next_cursor, wallets = unpack(redis.call('HSCAN', balances, cursor, 'COUNT', batch))
local accounts = {}
for at = 1, #wallets, 2 do
  local name, login = unpack(redis.call('HMGET', prefix .. wallets[at], 'name', 'login'))
  if name then table.insert(accounts, { wallets[at], name, login or '' }) end
end
return { next_cursor, accounts }
