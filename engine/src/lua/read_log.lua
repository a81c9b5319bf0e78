-- A room's head, and the entries after the first `from`. With `from` of -1: the snapshot if it has
-- the wanted tag, and the entries after that.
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
