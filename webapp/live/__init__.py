"""Drawing a table for a viewer, and keeping their page current."""
