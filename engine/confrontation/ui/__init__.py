"""What the pages show of a view."""
