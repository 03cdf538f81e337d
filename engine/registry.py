"""Finds the games: each package beside `core` whose `game` module has a `GAME`."""

import importlib
import pkgutil

import engine
from engine.core.game.contract import Game


def installed_games() -> dict[str, Game]:
    packages = (m.name for m in pkgutil.iter_modules(engine.__path__) if m.ispkg and m.name != "core")
    games: list[Game] = [importlib.import_module(f"engine.{name}.game").GAME for name in packages]
    return {game.id: game for game in games}
