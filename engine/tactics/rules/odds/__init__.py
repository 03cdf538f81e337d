"""Exact odds, from the same rolls that play makes."""
