"""Tables: their state, and the one pipeline through which every command changes it."""
