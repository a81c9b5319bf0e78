-- Runs the commands that `Call::write` put at ARGV[first] and after.
local function apply_writes(first)
  local at = first
  while ARGV[at] do
    local last = at + 2 + ARGV[at + 2]
    redis.call(ARGV[at], KEYS[tonumber(ARGV[at + 1])], unpack(ARGV, at + 3, last))
    at = last + 1
  end
end
