"""Anima Prime conflicts: the game of dice pools."""
