-- Runs a list of writes atomically, with no checks.
apply_writes(1)
