"""Dice notation, such as (4d6kh3+2)*10: reading it, rolling it, and its odds. See docs/dice-notation.md."""
