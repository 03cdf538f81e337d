"""People's own content: keeping it, editing it, and finding things to copy."""
