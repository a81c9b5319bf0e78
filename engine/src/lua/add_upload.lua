-- Enters a file as a draft's. Returns 0 if the member has no room for it. Retired files do not count
-- against the limit, but with them a member may store only twice as much.
local file, size, limit, max_files, stay_ms = ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4]), tonumber(ARGV[5]), ARGV[6]
local _, uses = books.entry(file)
if uses and uses > 0 then return 1 end
if uses ~= books.DRAFT and books.total('used') + size > limit then return 0 end
if not uses then
  if books.total('stored') + size > 2 * limit or redis.call('HLEN', books.uploads) >= max_files then return 0 end
  redis.call('HSET', books.uploads, file, size .. ' ' .. books.DRAFT)
  books.count(size, size)
end
books.set_uses(file, books.DRAFT, stay_ms)
return 1
