"""Confrontation 3: miniatures in frays, on a table measured in centimetres."""

from engine.confrontation.ruleset import Confrontation

RULESET = Confrontation()
