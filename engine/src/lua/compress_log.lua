-- Replaces a room's log, answers and snapshot with their compressed copy, if the copy is current.
local room, log, actions, compressed, snapshot = unpack(KEYS)
local copied_head, copy = ARGV[1], ARGV[2]
local head, compressed_head = unpack(redis.call('HMGET', room, 'head', 'compressed'))
local expires_at_ms = redis.call('PEXPIRETIME', room)
if head ~= copied_head or compressed_head or expires_at_ms < 0 then return end
redis.call('SET', compressed, copy, 'PXAT', string.format('%.0f', expires_at_ms))
redis.call('HSET', room, 'compressed', head)
redis.call('DEL', log, actions, snapshot)
