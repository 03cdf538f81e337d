"""The procedures that a trait can set off with a verb. Each has a file."""
