-- The books of a member's uploads. `books_call` supplies the first three keys and the first argument.
--
-- A file's entry is its size and how many sets use it: 0 for a draft's file, and -1 for a retired
-- one. The field `stored` adds up the member's files and texts, and `used` leaves the retired out.
local books = { DRAFT = 0, RETIRED = -1, uploads = KEYS[1], loose = KEYS[2], owner = ARGV[1] }

function books.entry(file)
  local size, uses = (redis.call('HGET', books.uploads, file) or ''):match('(%d+) (.+)')
  return tonumber(size), tonumber(uses)
end

function books.total(field)
  return tonumber(redis.call('HGET', books.uploads, field) or 0)
end

function books.count(stored, used)
  -- Adding zero turns -0, which Redis does not take for a number, into 0.
  redis.call('INCRBY', KEYS[3], stored + 0)
  redis.call('HINCRBY', books.uploads, 'used', used + 0)
  if redis.call('HINCRBY', books.uploads, 'stored', stored + 0) == 0 then redis.call('DEL', books.uploads) end
end

-- Sets how many sets use a file. If none does, it is deleted after `stay_ms`.
function books.set_uses(file, uses, stay_ms)
  local size, before = books.entry(file)
  redis.call('HSET', books.uploads, file, size .. ' ' .. uses)
  if (before == books.RETIRED) ~= (uses == books.RETIRED) then
    books.count(0, uses == books.RETIRED and -size or size)
  end
  if uses > 0 then
    redis.call('ZREM', books.loose, books.owner .. ' ' .. file)
  else
    redis.call('ZADD', books.loose, now_ms() + stay_ms, books.owner .. ' ' .. file)
  end
end

function books.release(file, stay_ms)
  local _, uses = books.entry(file)
  books.set_uses(file, uses > 1 and uses - 1 or books.RETIRED, stay_ms)
end
