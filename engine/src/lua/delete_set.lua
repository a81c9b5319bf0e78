-- Deletes a set, and retires the files that no other set uses.
local set, set_files, stay_ms = KEYS[4], KEYS[5], ARGV[2]
local text_bytes = redis.call('HGET', set, 'text_bytes')
if not text_bytes then return end
for _, file in ipairs(redis.call('SMEMBERS', set_files)) do books.release(file, stay_ms) end
books.count(-text_bytes, -text_bytes)
apply_writes(3)
