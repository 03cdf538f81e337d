"""The games that the conformance suite plays: those installed, and the example from the guide."""

from engine.registry import installed_games
from pearl_divers import GAME as PEARLS

GAMES = {**installed_games(), PEARLS.id: PEARLS}
# Of those installed: the ones that end and have a computer player, and the ones that take a person's own content.
WITH_BOTS = {game.id: game for game in installed_games().values() if not game.rules.freeform}
WITH_CONTENT = {game.id: game for game in installed_games().values() if game.has_content}
