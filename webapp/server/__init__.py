"""The serving process: its listener, and the work that it does in the background."""
