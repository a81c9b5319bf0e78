-- Redis runs Lua 5.1. A script is sent with the helpers from lib/ pasted in front of it, so their
-- locals are globals to the scripts, and unused to the helpers.
std = 'lua51'
read_globals = {
  'redis', 'cjson', 'KEYS', 'ARGV',
  'now_ms', 'resumed_at_ms', 'apply_writes', 'publish', 'note_revocation', 'sessions_of', 'take_seat', 'books',
  'balances', 'house', 'account', 'player', 'change', 'balance', 'post', 'post_from_house',
}
files['engine/src/lua/lib'].ignore = { '211', '241' }
