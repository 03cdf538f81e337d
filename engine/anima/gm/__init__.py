"""The GM's changes and screen."""
