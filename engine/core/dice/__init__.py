"""Dice: where faces come from, what a roll is, its exact odds, and chat's notation."""
