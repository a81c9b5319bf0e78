-- Retires a draft's file. It is not deleted at once, because a live game may have it from an
-- earlier set.
local file, stay_ms = ARGV[2], ARGV[3]
if select(2, books.entry(file)) == books.DRAFT then books.set_uses(file, books.RETIRED, stay_ms) end
