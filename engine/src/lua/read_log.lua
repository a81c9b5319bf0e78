-- Returns a room's head, and its log entries after the first `from`. If `from` is -1 it returns the
-- snapshot and the entries after that, or the whole log if the snapshot has another tag. A log that
-- has a compressed part is returned whole. A first entry that has its own key comes last.
local room, log, snapshots, compressed, opening = unpack(KEYS)
local from, tag = ARGV[1], ARGV[2]
local head = redis.call('HGET', room, 'head')
if not head then return nil end
local snapshot, copy = {}, redis.call('GET', compressed)
if from == '-1' then
  from = '0'
  if not copy and redis.call('HGET', snapshots, 'tag') == tag then
    snapshot = redis.call('HMGET', snapshots, 'game', 'head', 'room')
    from = string.match(snapshot[2], '^%d+')
  end
end
local entries = redis.call('LRANGE', log, copy and 0 or from, -1)
return { head, snapshot, entries, copy, from == '0' and redis.call('GET', opening) }
