"""Which game a table is playing: its own or, while an open scene is up, a guest."""

from functools import cache

from engine.core.contract import Game
from engine.core.errors import Refusal
from engine.core.game.open_scenes import OpenCampaign
from engine.core.messages import _
from engine.registry import installed_games
from webapp.tables.parts.scenes import Scene
from webapp.tables.table import Table


def has_open_scenes(game: Game) -> bool:
    """All of its scenes are open ones, and none is a fight."""
    return isinstance(game.campaign, OpenCampaign)


@cache
def guest_game() -> Game | None:
    return next(filter(has_open_scenes, installed_games().values()), None)


def open_game(own: Game) -> Game:
    """The one that plays the open scenes at a table of this game."""
    game = own if has_open_scenes(own) else guest_game()
    if game is None:
        raise Refusal(_("This server has no game for open scenes."))
    return game


def game_of(table: Table, own: Game) -> Game:
    return open_game(own) if table.has_guest_up else own


def game_of_scene(scene: Scene, own: Game) -> Game:
    return open_game(own) if scene.kind == "open" else own
