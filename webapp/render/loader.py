"""Finds templates: ours, and under each game's id, those that its package brings."""

from collections.abc import Iterable

from jinja2 import BaseLoader, ChoiceLoader, FileSystemLoader, PrefixLoader

from engine.core.contract import Game
from webapp.folders import TEMPLATES

# Stands in for a game's `rules.html` and `events.html`, if it has none.
_PLAIN = TEMPLATES / "plain"


def template_loader(games: Iterable[Game]) -> BaseLoader:
    by_game = {game.id: FileSystemLoader(_folders(game)) for game in games}
    return ChoiceLoader([FileSystemLoader(TEMPLATES), PrefixLoader(by_game)])


def _folders(game: Game) -> list[str]:
    return [str(folder) for folder in (game.templates, _PLAIN) if folder]
