-- Appends one entry to a room's log, if the log's head is still the one that the node decided
-- against. With no entry it only checks, so that a refusal is never given from a stale cache.
local room, log, actions, deadlines = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local id, node, old_head, action, guard, guard_ms, entry, new_head, answer, deadline = unpack(ARGV, 1, 10)

local head, nodes, compressed = unpack(redis.call('HMGET', room, 'head', 'nodes', 'compressed'))
if not head then return { 'missing', '' } end
if compressed then return { 'compressed', '' } end
if action ~= '' then
  local first_answer = redis.call('HGET', actions, action)
  if first_answer then return { 'repeat', first_answer } end
end
if head ~= old_head then return { 'stale', '' } end
if entry == '' then return { 'done', '' } end

-- A deadline must not fire if there has been an outage since the room's clocks were last restarted.
if guard == 'deadline' and resumed_at_ms(KEYS[5], now_ms()) > tonumber(guard_ms) then
  return { 'outage', '' }
end
-- A refunded stake has a marker at KEYS[5]. The marker expires, so a stake that is too old is
-- rejected as well.
if guard == 'stake' and (redis.call('EXISTS', KEYS[5]) == 1 or now_ms() > tonumber(guard_ms)) then
  return { 'withdrawn', '' }
end

redis.call('RPUSH', log, entry)
redis.call('HSET', room, 'head', new_head)
if action ~= '' then redis.call('HSET', actions, action, answer) end
if deadline == '' then
  redis.call('ZREM', deadlines, id)
else
  redis.call('ZADD', deadlines, deadline, id)
end
apply_writes(11)
publish(room, nodes, node, id, old_head, entry)
return { 'done', '' }
