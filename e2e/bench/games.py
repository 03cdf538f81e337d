"""Tables for a benchmark, each at some point in a bot game of its own, with the commands that come next."""

from dataclasses import dataclass
from random import Random

import msgspec

from engine.core.dice.sources import SeededDice
from engine.core.game.viewer import PUBLIC, Viewer
from engine.core.simulation import bot_command
from webapp.storage.store import Entry, Record, now
from webapp.tables import access, seeds
from webapp.tables.parts.dice import TableDice
from webapp.tables.parts.fight import Fight
from webapp.tables.seats import player_seats
from webapp.tables.stored import encoded
from webapp.tables.table import Table

VIEWERS = 6
FIRST_STEP = Record(Entry(1, now(), "", ()), "", None, (), [])


@dataclass
class Script:
    table: str
    # One for each viewer: the GM, every seat, and displays for the rest.
    keys: list[str]
    # Each with the key that sends it.
    commands: list[tuple[str, dict]]


def bot_game(game, seed):
    """The first sample, as the state and the count of dice before each command."""
    scenario, rng, dice = next(iter(game.rules.samples.values())), Random(seed), SeededDice(seed)
    state, steps = game.rules.start(scenario, scenario.options, dice).state, []
    while not (status := game.rules.status(game.rules.view(state, PUBLIC))).over:
        seat = rng.choice(status.waiting).seat
        command = bot_command(game, state, seat, rng)
        steps.append((state, dice.used, seat, msgspec.to_builtins(command)))
        state = game.rules.play(state, Viewer((seat,)), command, dice).state
    return scenario, steps


def stored(store, game, number, commands):
    """No two tables share a game, so that no cache in the server is flattered."""
    seed, table_id = f"bench {number}".encode(), f"bench{number}"
    scenario, steps = bot_game(game, seed)
    steps = steps[Random(number).randrange(max(1, len(steps) - commands)) :]
    state, dice_used = steps[0][:2]
    dice = TableDice((seeds.promise(seed, 1),), dice_used)
    table = Table(scenario.title, state, Fight(game.id, scenario.id, version=game.version), dice=dice)
    store.create(table_id, seed, FIRST_STEP, encoded(table))
    seats = [seat.id for seat in player_seats(table, game)]
    roles = ["gm", *(f"seat:{seat}" for seat in seats), *["display"] * VIEWERS][:VIEWERS]
    keys = access.mint(store, table_id, *roles)
    senders = dict(zip(seats, keys[1:], strict=False))
    return Script(table_id, keys, [(senders.get(seat, keys[0]), command) for *_, seat, command in steps[:commands]])
