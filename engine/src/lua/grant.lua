-- The operator's gift from the house. Returns the new balance, if the account exists.
if redis.call('EXISTS', account) == 0 then return false end
post_from_house()
return balance()
