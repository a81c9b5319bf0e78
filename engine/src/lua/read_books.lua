-- Reads all of one shard's balances and transfers atomically, for the audit.
local balances, house, held, pending, outbox, wallet_journal, room_journal = unpack(KEYS)
local function scored(key)
  return redis.call('ZRANGE', key, 0, -1, 'WITHSCORES')
end
return {
  redis.call('HGETALL', balances),
  redis.call('GET', house) or '0',
  redis.call('HGETALL', held),
  redis.call('ZRANGE', pending, 0, -1),
  redis.call('ZRANGE', outbox, 0, -1),
  scored(wallet_journal),
  scored(room_journal),
}
