"""Fog, sight and exploring, for any game that has a map."""
