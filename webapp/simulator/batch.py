"""`fraytable simulate`: many games on every core. Game n has the seed "SEED:n", so the cores make no difference."""

import os
import tempfile
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from engine.core.content.schema import SCENARIO
from engine.core.contract import Game
from engine.core.errors import Malformed
from engine.core.game.status import Result, Side
from engine.core.messages import either, listed, n_
from engine.core.simulation import Totals, play_out, sides_of
from engine.registry import installed_games
from webapp.files.reading import FoundContent, read_file

_FALLS_LISTED = 8


def scenario_named(game: Game, name: str) -> Any:
    """A sample's id, or the path of an exported scenario."""
    if not name or name in game.rules.samples:
        return game.rules.samples[name or next(iter(game.rules.samples))]
    if not Path(name).is_file():
        raise Malformed(f"There is no scenario or file “{name}”. {game.name} has {listed(game.rules.samples)}.")
    with tempfile.TemporaryDirectory(prefix="fraytable-") as folder:
        found = read_file(Path(name), name, {game.id: game}, Path(folder), game.id)
    if not (isinstance(found, FoundContent) and found.kind == SCENARIO):
        raise Malformed(f"{name} is not an exported scenario.")
    return msgspec.convert(found.content, game.rules.scenario_type)


def random_seats(sides: Iterable[Side], choices: Iterable[str]) -> set[str]:
    """From arguments such as "foes=random", each for a side or a single seat."""
    named = {seat: (seat,) for side in sides for seat in side.seats} | {side.id: side.seats for side in sides}
    seats = set[str]()
    for name, _, policy in (choice.partition("=") for choice in choices):
        if name not in named or policy not in ("random", "bot"):
            known = either(side.id for side in sides)
            raise Malformed(f"--bot takes SIDE=random or SIDE=bot, where SIDE is {known}.")
        seats = seats | set(named[name]) if policy == "random" else seats - set(named[name])
    return seats


def simulate(game: Game, scenario: Any, games: int, seed: int, choices: Iterable[str]) -> Totals:
    totals = Totals(sides_of(game, scenario))
    one_game = partial(_play, game.id, msgspec.json.encode(scenario), random_seats(totals.sides, choices))
    with ProcessPoolExecutor(min(games, os.cpu_count() or 1, 60)) as pool:
        for result in pool.map(one_game, (f"{seed}:{n}" for n in range(games))):
            totals.add(*result)
    return totals


def _play(ruleset: str, scenario: bytes, at_random: set[str], seed: str) -> tuple[Result, int]:
    game = installed_games()[ruleset]
    return play_out(game, msgspec.json.decode(scenario, type=game.rules.scenario_type), seed, at_random)


def facts(totals: Totals) -> dict[str, object]:
    return {
        "games": totals.games,
        "wins": {side.id: totals.wins[side.id] for side in totals.sides},
        "draws": totals.wins[""],
        "intervals": {side.id: [round(end, 4) for end in totals.interval(side.id)] for side in totals.sides},
        "rounds": dict(sorted(totals.rounds.items())),
        "falls": [{"side": side, "name": name, "games": games} for side, name, games in totals.fallen()],
        "commands": totals.commands,
    }


def in_words(totals: Totals) -> str:
    games = n_("{n} game", "{n} games", totals.games)
    lines = [f"{games}, of {totals.mean_rounds:.1f} rounds on average."]
    for side in totals.sides:
        share, (low, high) = totals.wins[side.id] / totals.games, totals.interval(side.id)
        lines.append(f"{share:4.0%} {side.name} ({side.id}): {low:.0%} to {high:.0%} likely")
    lines.append(f"{totals.wins[''] / totals.games:4.0%} draws")
    falls = [f"{name} {times / totals.games:.0%}" for _, name, times in totals.fallen()[:_FALLS_LISTED]]
    lines.append(f"Most often down: {listed(falls) if falls else 'nobody'}.")
    return "\n".join(lines)
