-- Writes that need no check, all or none.
apply_writes(1)
