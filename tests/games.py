"""The games that the conformance suite plays: those installed, and the example from the guide."""

from engine.registry import installed_games
from pearl_divers import GAME as PEARLS

GAMES = {**installed_games(), PEARLS.id: PEARLS}
