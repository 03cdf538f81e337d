"""Tables: their people, their history, and the one path that a command takes."""
