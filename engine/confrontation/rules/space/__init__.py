"""Where things are on the table: terrain, room for a base, sight, contact and altitude."""
