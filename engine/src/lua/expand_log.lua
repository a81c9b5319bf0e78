-- Puts a compressed log and its answers back, unless another node has done so.
local room, compressed = KEYS[1], KEYS[4]
if redis.call('HGET', room, 'compressed') ~= ARGV[1] then return end
local expires_at_ms = string.format('%.0f', redis.call('PEXPIRETIME', room))
apply_writes(2)
for _, key in ipairs({ KEYS[2], KEYS[3] }) do
  redis.call('PEXPIREAT', key, expires_at_ms)
end
redis.call('HDEL', room, 'compressed')
redis.call('DEL', compressed)
