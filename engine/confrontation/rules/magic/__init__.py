"""Spells, miracles and the Mystical phase."""
