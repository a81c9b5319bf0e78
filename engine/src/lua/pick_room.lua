-- Returns the oldest rooms in a matchmaking queue, each with when it was listed, after removing
-- those that the caller found full and passing over those that it is filling. It returns one for each
-- fresh id, and lists as many of those as it lacks, so that players who arrive together all get the
-- same rooms. The three lists are ids with spaces between them.
local queue, ttl_ms, fresh_ids, full_ids, filling_ids = KEYS[1], unpack(ARGV)
local function split(ids)
  local list = {}
  for id in string.gmatch(ids, '%S+') do table.insert(list, id) end
  return list
end
local fresh, full, filling = split(fresh_ids), split(full_ids), split(filling_ids)

local function oldest()
  local listed, rooms = redis.call('ZRANGE', queue, 0, #fresh + #filling - 1, 'WITHSCORES'), {}
  for at = 1, #listed, 2 do
    if #rooms < #fresh and not string.find(filling_ids, listed[at], 1, true) then
      table.insert(rooms, { listed[at], tonumber(listed[at + 1]) })
    end
  end
  return rooms
end

if #full > 0 then redis.call('ZREM', queue, unpack(full)) end
local now = now_ms()
for at = #oldest() + 1, #fresh do redis.call('ZADD', queue, now, fresh[at]) end
redis.call('PEXPIRE', queue, ttl_ms)
return oldest()
