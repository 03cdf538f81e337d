"""Exact odds, from the same roll specs and rules that play uses."""
