-- Returns a room's head, and its log entries after the first `from`. If `from` is -1 it returns the
-- snapshot and the entries after that, or the whole log if the snapshot has another tag. A log that
-- has a compressed part is returned whole.
local room, log, snapshots, compressed = unpack(KEYS)
local from, tag = ARGV[1], ARGV[2]
local head = redis.call('HGET', room, 'head')
if not head then return nil end
local snapshot, copy = {}, redis.call('GET', compressed)
if copy then
  from = 0
elseif from == '-1' then
  from = 0
  if redis.call('HGET', snapshots, 'tag') == tag then
    snapshot = redis.call('HMGET', snapshots, 'game', 'head', 'room')
    from = string.match(snapshot[2], '^%d+')
  end
end
return { head, snapshot, redis.call('LRANGE', log, from, -1), copy }
