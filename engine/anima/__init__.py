"""Anima Prime conflicts: the game of dice pools."""

from engine.anima.ruleset import Anima

RULESET = Anima()
