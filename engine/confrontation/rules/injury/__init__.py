"""Damage and wounds, with the abilities that cause or heal them."""
