#!lua
-- Writes nothing. But Redis takes a script with the line above to be one that writes, and refuses it
-- whenever it would refuse a write.
return 1
