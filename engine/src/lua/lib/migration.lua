-- Refuses to start while Redis Cluster is moving the slot away. A script may not touch a missing key
-- then, so one that emptied a key and used it again would stop halfway, with its first writes kept.
-- Reading a key that never exists meets that error before anything is written.
if KEYS[1] and type(redis.pcall('EXISTS', KEYS[1] .. ':absent')) == 'table' then
  return redis.error_reply('TRYAGAIN the slot is being migrated')
end
