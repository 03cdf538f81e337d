"""Whole games played by bots, and what many of them add up to."""

from collections import Counter
from collections.abc import Collection, Container
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from typing import Any

from engine.core.contract import Game
from engine.core.data import Command, Data
from engine.core.dice.sources import SeededDice
from engine.core.errors import require
from engine.core.game.refusals import Refused
from engine.core.game.status import Result, Side
from engine.core.game.viewer import GM, PUBLIC, Viewer
from engine.core.messages import _

# Several times the longest game that the round limits allow the samples.
MAX_COMMANDS = 50_000
# For 95% confidence.
_Z = 1.96


class Stalled(Exception):
    """A game that waits for nobody, or goes on for ever."""


def bot_command(game: Game, state: Any, seat: str, rng: Random, *, at_random: bool = False) -> Command:
    """From that seat's view alone."""
    view = game.rules.view(state, Viewer((seat,)))
    if not (offers := game.bot.offers(view, rng)):
        raise Stalled(_("The game waits for {seat}, which has no move.", seat=seat))
    return rng.choice(offers).command if at_random else game.bot.choose(view, offers, rng)


def unprompted_move(
    game: Game, state: Any, bots: Container[str] | None = None, people: Collection[str] = ()
) -> tuple[str, Command] | None:
    """The first that one of the `bots` has, after its seat. With None, the computer plays every seat."""
    for seat in game.bot.unprompted_seats(state):
        if bots is None or seat in bots:
            command = game.bot.unprompted(game.rules.view(state, Viewer((seat,))), people)
            if command:
                return seat, command
    return None


class Party(Data, frozen=True):
    """A table's party, to play a prepared fight with: the state that holds it, and the seats that have a player."""

    state: Any
    played: tuple[str, ...]


def sides_of(game: Game, scenario: Any, party: Party | None = None) -> tuple[Side, ...]:
    require(not game.rules.freeform, Refused.no_computer)
    if party is None:
        game.campaign.check_stands_alone(scenario)
    return game.rules.sides(game.rules.view(_laid_out(game, scenario, party, SeededDice(b"")), GM))


def _laid_out(game: Game, scenario: Any, party: Party | None, dice: SeededDice) -> Any:
    if party is None:
        return game.rules.start(scenario, scenario.options, dice).state
    return game.campaign.field(party.state, scenario, dice, party.played).state


def play_out(
    game: Game, scenario: Any, seed: str, random_seats: Collection[str] = (), party: Party | None = None
) -> tuple[Result, int]:
    """How it ended, and after how many commands."""
    rng, dice = Random(seed), SeededDice(seed.encode())
    state = _laid_out(game, scenario, party, dice)
    for commands in range(MAX_COMMANDS):
        status = game.rules.status(game.rules.view(state, PUBLIC))
        if status.over:
            return game.rules.result(game.rules.view(state, GM)), commands
        if not status.waiting:
            break
        if move := unprompted_move(game, state):
            seat, command = move
        else:
            seat = rng.choice(status.invited) if status.invited else rng.choice(status.waiting).seat
            command = bot_command(game, state, seat, rng, at_random=seat in random_seats)
        state = game.rules.play(state, Viewer((seat,)), command, dice).state
    raise Stalled(_("The game with the seed {seed} did not end.", seed=seed))


@dataclass
class Totals:
    sides: tuple[Side, ...]
    games: int = 0
    commands: int = 0
    # By a side's id, with the draws under "".
    wins: Counter[str] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    # By a side's id and a piece's name.
    falls: Counter[tuple[str, str]] = field(default_factory=Counter)

    def add(self, tally: Result, commands: int) -> None:
        self.games += 1
        self.commands += commands
        self.wins[tally.winner] += 1
        self.rounds[tally.rounds] += 1
        self.falls.update(set(tally.fallen))

    def interval(self, side: str) -> tuple[float, float]:
        """Wilson's, which stays sensible near 0% and 100%."""
        wins, games = self.wins[side], self.games
        spread = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4)
        low, high = ((wins + _Z**2 / 2 + sign * spread) / (games + _Z**2) for sign in (-1, 1))
        return max(0, low), min(1, high)

    @property
    def mean_rounds(self) -> float:
        return sum(length * games for length, games in self.rounds.items()) / self.games

    def lengths(self) -> list[tuple[int, float]]:
        """The share of games that ended in each round, from the shortest game to the longest."""
        return [(n, self.rounds[n] / self.games) for n in range(min(self.rounds), max(self.rounds) + 1)]

    def fallen(self) -> list[tuple[str, str, int]]:
        """Each piece that ever fell, after its side, the most often first."""
        return [(*piece, n) for piece, n in sorted(self.falls.items(), key=lambda fall: (-fall[1], fall[0]))]
