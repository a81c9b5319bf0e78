-- Counts a room against a player's limit. Returns 0 if the player has too many rooms.
return take_seat(KEYS[1], unpack(ARGV)) and 1 or 0
