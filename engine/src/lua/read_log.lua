-- Returns a room's head, and its log entries after the first `from`. If `from` is -1 it returns the
-- snapshot and the entries after that, or the whole log if the snapshot has another tag.
local room, log, snapshots = KEYS[1], KEYS[2], KEYS[3]
local from, tag = ARGV[1], ARGV[2]
local head = redis.call('HGET', room, 'head')
if not head then return nil end
local snapshot = {}
if from == '-1' then
  from = 0
  if redis.call('HGET', snapshots, 'tag') == tag then
    snapshot = redis.call('HMGET', snapshots, 'game', 'head', 'room')
    from = string.match(snapshot[2], '^%d+')
  end
end
return { head, snapshot, redis.call('LRANGE', log, from, -1) }
