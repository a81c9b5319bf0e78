-- Tells the other nodes that hold a room. A node's channel is its shard's prefix and its id.
-- The move is stored by now, so a Redis user who may not publish must not make it fail.
local function publish(room_key, nodes, own_node, ...)
  if not nodes or nodes == own_node then return end
  local prefix, message = string.match(room_key, '^.-}:') .. 'node:', table.concat({ ... }, ' ')
  for node in string.gmatch(nodes, '%S+') do
    if node ~= own_node then redis.pcall('SPUBLISH', prefix .. node, message) end
  end
end
