"""What the editors and imports need to know of a game's content."""
