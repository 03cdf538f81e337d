"""Tables for a benchmark, each at some point in a bot game, with the moves that come next."""

from dataclasses import dataclass
from itertools import count
from random import Random
from urllib.parse import urlencode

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
FREEFORM_STEPS = 300
FIRST_STEP = Record(Entry(1, now(), "", ()), "", None, (), [])


@dataclass
class Move:
    # The key that sends it.
    key: str
    command: dict
    # What the page asks the pane "compose" for before it: the form as it opens, and again if any choice is changed.
    forms: list[str]
    offer: str = ""


@dataclass
class Script:
    table: str
    # By role, one for each viewer: the GM, every seat, and displays for the rest.
    viewers: list[tuple[str, str]]
    moves: list[Move]
    mapped: bool


def bot_game(game, seed, sample=""):
    """The state and the count of dice before each command. It plays the first sample, unless one is named."""
    scenario = game.rules.samples[sample or next(iter(game.rules.samples))]
    rng, dice = Random(seed), SeededDice(seed)
    state, steps = game.rules.start(scenario, scenario.options, dice).state, []
    while not (status := game.rules.status(game.rules.view(state, PUBLIC))).over:
        if game.rules.freeform and len(steps) == FREEFORM_STEPS:
            break
        seat = rng.choice(_seated(game, state) if game.rules.freeform else [wait.seat for wait in status.waiting])
        command = bot_command(game, state, seat, rng)
        steps.append((state, dice.used, seat, msgspec.to_builtins(command)))
        state = game.rules.play(state, Viewer((seat,)), command, dice).state
    return scenario, steps


def _seated(game, state):
    """In a game that waits for nobody, the GM and the players who are watching all act."""
    *players, gm = game.rules.seats(game.rules.view(state, PUBLIC))
    seats = [seat.id for seat in (gm, *players[: VIEWERS - 1])]
    return [seat for seat in seats if game.rules.offers(game.rules.view(state, Viewer((seat,))))]


class Scripts:
    """Cuts bot games into stretches. No two tables share a position, so that no cache in the server is flattered."""

    def __init__(self, store, game, sample=""):
        self._store, self._game, self._sample = store, game, sample
        self._games, self._tables = count(), count()
        self._steps = []

    def take(self, tables, moves):
        return [self._next(moves) for _ in range(tables)]

    def _next(self, moves):
        while len(self._steps) < moves:
            self._seed = f"bench {next(self._games)}".encode()
            self._scenario, self._steps = bot_game(self._game, self._seed, self._sample)
        stretch, self._steps = self._steps[:moves], self._steps[moves:]
        game = self._game
        table_id, (state, dice_used, *_) = f"{game.id}{next(self._tables)}", stretch[0]
        dice = TableDice((seeds.promise(self._seed, 1),), dice_used)
        table = Table(self._scenario.title, state, Fight(game.id, self._scenario.id, version=game.version), dice=dice)
        self._store.create(table_id, self._seed, FIRST_STEP, encoded(table))
        seats = [f"seat:{seat.id}" for seat in player_seats(table, game)]
        roles = ["gm", *seats, *["display"] * VIEWERS][:VIEWERS]
        viewers = list(zip(roles, access.mint(self._store, table_id, *roles), strict=True))
        keys = dict(viewers)
        played = [_move(game, state, seat, command, keys) for state, _used, seat, command in stretch]
        return Script(table_id, viewers, played, game.ui.mapped)


def _move(game, state, seat, command, keys):
    key = keys.get(f"seat:{seat}", keys["gm"])
    offers = game.rules.offers(game.rules.view(state, Viewer((seat,))))
    offer = next((offer for offer in offers if offer.confirm and _is_made_from(offer, command)), None)
    if offer is None:
        return Move(key, command, [])
    forms = [urlencode({"offer": offer.key})]
    if command != msgspec.to_builtins(offer.command):
        forms.append(urlencode([("offer", offer.key), ("command", "{}"), *_choices(offer, command)]))
    return Move(key, command, forms, offer.key)


def _is_made_from(offer, command):
    free = {param.name for param in offer.params} | {offer.shortcut and offer.shortcut.id}
    return all(name in free or command.get(name) == value for name, value in msgspec.to_builtins(offer.command).items())


def _choices(offer, command):
    for param in offer.params:
        value = command[param.name]
        if param.kind == "many":
            yield from ((f"{param.name}[]", each) for each in value)
        elif value is not False:
            yield param.name, "true" if value is True else value
