-- Deletes a loose file if its time is up.
local content, file = KEYS[4], ARGV[2]
local due_ms = redis.call('ZSCORE', books.loose, books.owner .. ' ' .. file)
if not due_ms or tonumber(due_ms) > now_ms() then return end
local size, uses = books.entry(file)
redis.call('UNLINK', content)
redis.call('ZREM', books.loose, books.owner .. ' ' .. file)
redis.call('HDEL', books.uploads, file)
books.count(-size, uses == books.DRAFT and -size or 0)
