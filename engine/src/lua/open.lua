-- Starts a room's log, unless the room exists or once did.
local room, pages = KEYS[1], KEYS[2]
if redis.call('EXISTS', room, pages) > 0 then return end
apply_writes(1)
