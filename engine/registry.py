"""Finds the games: each package beside `core` that exports a `RULESET`."""

import importlib
import pkgutil

import engine
from engine.core.contract import AnyRuleset


def installed_games() -> dict[str, AnyRuleset]:
    packages = (m.name for m in pkgutil.iter_modules(engine.__path__) if m.ispkg and m.name != "core")
    games: list[AnyRuleset] = [importlib.import_module(f"engine.{name}").RULESET for name in packages]
    return {game.id: game for game in games}
