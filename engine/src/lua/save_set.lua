-- Stores the next revision of a set, or returns why not.
local set, set_files, sets, owners_account = unpack(KEYS, 4, 7)
local id, request, revision, summary, files, text_bytes, max_sets, limit, stay_ms = unpack(ARGV, 2, 10)
local latest, last_request, old_bytes = unpack(redis.call('HMGET', set, 'revision', 'request', 'text_bytes'))
if last_request == request then return 'repeated' end
if tonumber(latest or 0) + 1 ~= tonumber(revision) then return 'changed' end
if redis.call('EXISTS', owners_account) == 0 then return 'no_account' end
if not latest and redis.call('SCARD', sets) >= tonumber(max_sets) then return 'too_many' end

local dropped, added = {}, {}
for _, file in ipairs(redis.call('SMEMBERS', set_files)) do dropped[file] = true end
local more_text = text_bytes - (old_bytes or 0)
local growth = more_text
for _, file in ipairs(cjson.decode(files)) do
  local size, uses = books.entry(file)
  if not size then return 'no_file' end
  if uses == books.RETIRED then growth = growth + size end
  if dropped[file] then dropped[file] = nil else added[file] = math.max(uses, 0) + 1 end
end
if growth > 0 and books.total('used') + growth > tonumber(limit) then return 'full' end

books.count(more_text, more_text)
for file, uses in pairs(added) do
  redis.call('SADD', set_files, file)
  books.set_uses(file, uses)
end
for file in pairs(dropped) do
  redis.call('SREM', set_files, file)
  books.release(file, stay_ms)
end
redis.call('HSET', set, 'summary', summary, 'revision', revision, 'request', request, 'text_bytes', text_bytes)
redis.call('SADD', sets, id)
apply_writes(11)
return 'saved'
