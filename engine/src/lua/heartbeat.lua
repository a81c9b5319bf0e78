-- Registers a node as serving a room, with its players' presence leases, and drops the nodes whose
-- registration has expired. Returns the log's head, the number of chat lines, when the last outage
-- ended, and the other nodes' leases.
local room, liveness = KEYS[1], KEYS[2]
local node, registration_ms, leases = ARGV[1], ARGV[2], ARGV[3]
local fields = redis.call('HGETALL', room)
if #fields == 0 then return nil end

local now, room_fields, nodes, others = now_ms(), {}, { node }, {}
for at = 1, #fields, 2 do
  local name, value = fields[at], fields[at + 1]
  local other = string.match(name, '^node:(.+)')
  if not other then
    room_fields[name] = value
  elseif other ~= node then
    local until_ms, their_leases = string.match(value, '^(%d+) (.*)')
    if tonumber(until_ms) < now then
      redis.call('HDEL', room, name)
    else
      table.insert(nodes, other)
    end
    table.insert(others, their_leases)
  end
end
local registration = string.format('%.0f ', now + registration_ms) .. leases
redis.call('HSET', room, 'node:' .. node, registration, 'nodes', table.concat(nodes, ' '))
return { room_fields.head, tonumber(room_fields.chat) or 0, resumed_at_ms(liveness, now), others }
