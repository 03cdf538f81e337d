"""The computer's play."""
