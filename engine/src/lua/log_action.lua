-- Adds a line to the operators' log. `tag` identifies the request, so that a retry adds nothing.
local log, tag, line, kept = KEYS[1], ARGV[1], ARGV[2], ARGV[3]
for _, recent in ipairs(redis.call('LRANGE', log, 0, 49)) do
  if string.match(recent, '^%S+') == tag then return end
end
redis.call('LPUSH', log, tag .. ' ' .. line)
redis.call('LTRIM', log, 0, kept - 1)
