-- Adds a chat line. `tag` identifies the request, so that a retry does not add the line twice.
local room, chat = KEYS[1], KEYS[2]
local id, node, tag, line, kept, longest_ttl_ms = unpack(ARGV)
local ttl_ms = redis.call('PTTL', room)
if ttl_ms == -2 then return end
for _, said in ipairs(redis.call('LRANGE', chat, 0, -1)) do
  if string.match(said, '^%d+ (%S+)') == tag then return end
end
local number = redis.call('HINCRBY', room, 'chat', 1)
redis.call('RPUSH', chat, number .. ' ' .. tag .. ' ' .. line)
redis.call('LTRIM', chat, -kept, -1)
redis.call('PEXPIRE', chat, ttl_ms > 0 and ttl_ms or longest_ttl_ms)
publish(room, redis.call('HGET', room, 'nodes'), node, id)
