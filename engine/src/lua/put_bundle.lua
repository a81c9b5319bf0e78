-- Stores a bundle unless a later one has its name. Returns 0 if there is no room for a new name.
local bundles = KEYS[1]
local name, changed_ms, bundle, max_bundles = unpack(ARGV)
local known = redis.call('HGET', bundles, name)
if not known and redis.call('HLEN', bundles) >= tonumber(max_bundles) then return 0 end
if not known or cjson.decode(known).changed_ms <= tonumber(changed_ms) then
  redis.call('HSET', bundles, name, bundle)
end
return 1
