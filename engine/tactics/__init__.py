"""Grid Tactics: clans of units on a map with height."""
