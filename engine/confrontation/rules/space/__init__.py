"""Where things are on the table: terrain, paths, sight and contact."""
