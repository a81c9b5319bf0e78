-- All wallet scripts start with these keys and arguments, which `Ledger::wallet_call` supplies.
local balances, house, account, statement = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local player, change, note = ARGV[1], ARGV[2], ARGV[3]

local function balance()
  return tonumber(redis.call('HGET', balances, player)) or 0
end

-- Applies `change` and notes it in the statement. What a deleted account is owed goes to the house.
local function post()
  if change == '0' then return end
  if redis.call('EXISTS', account) == 0 then
    redis.call('INCRBY', house, change)
    return
  end
  local after = redis.call('HINCRBY', balances, player, change)
  local number = redis.call('HINCRBY', account, 'entries', 1)
  redis.call('LPUSH', statement, string.format('%.0f %.0f ', number, after) .. note)
  redis.call('LTRIM', statement, 0, 999)
end

local function post_from_house()
  post()
  redis.call('DECRBY', house, change)
end
