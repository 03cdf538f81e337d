"""Finds the games, ours too: each is a `Game` that a package names in a `fraytable.games` entry point."""

import logging
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from types import MappingProxyType

from engine.core.contract import Game

GROUP = "fraytable.games"
_log = logging.getLogger(__name__)


@cache
def installed_games() -> Mapping[str, Game]:
    """By id. Ours come first, so that no plug-in can take one's id."""
    found = sorted(entry_points(group=GROUP), key=lambda entry: (_distribution(entry) != "fraytable", entry.name))
    return MappingProxyType(load_games(found))


def load_games(entries: Iterable[EntryPoint]) -> dict[str, Game]:
    """An entry that gives no usable game is named in the log, and left out."""
    games: dict[str, Game] = {}
    for entry in entries:
        try:
            game = entry.load()
        except (Exception, SystemExit):
            _log.exception("%s failed to import, and is left out.", _described(entry))
            continue
        if not isinstance(game, Game):
            _log.error("%s is a %s and not a Game, and is left out.", _described(entry), type(game).__name__)
        elif game.id in games:
            _log.error("%s has the id %s, which another game has, and is left out.", _described(entry), game.id)
        else:
            games[game.id] = game
    return games


def _distribution(entry: EntryPoint) -> str:
    return entry.dist.name if entry.dist else "no package"


def _described(entry: EntryPoint) -> str:
    return f"The game {entry.name} ({entry.value}, from {_distribution(entry)})"
