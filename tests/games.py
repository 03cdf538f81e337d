"""The games that the conformance suite plays: those installed, and the example from the guide."""

from engine.registry import installed_games
from tests import pearls

GAMES = {**installed_games(), pearls.RULESET.id: pearls.RULESET}
