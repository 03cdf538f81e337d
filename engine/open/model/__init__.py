"""The types of state, commands and events."""
