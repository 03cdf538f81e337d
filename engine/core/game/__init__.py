"""The contract between a game and the server, and the values that pass through it."""
