#!lua
-- Tests whether Redis accepts writes, without making one. Redis treats a script that starts with
-- the line above as one that writes, and refuses it whenever it would refuse a write.
return 1
