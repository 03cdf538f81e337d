"""Grid Tactics: clans of units on a map with height."""

from engine.tactics.ruleset import Tactics

RULESET = Tactics()
