-- Publishes a message to the other nodes that serve a room. A node's channel is the shard's key
-- prefix and the node's id. Errors are ignored, because the write is already stored and must not
-- appear to fail for a Redis user who may not publish.
local function publish(room_key, nodes, own_node, ...)
  if not nodes or nodes == own_node then return end
  local prefix, message = string.match(room_key, '^.-}:') .. 'node:', table.concat({ ... }, ' ')
  for node in string.gmatch(nodes, '%S+') do
    if node ~= own_node then redis.pcall('SPUBLISH', prefix .. node, message) end
  end
end
