"""The part of a game that plays a seat for the computer."""

from collections.abc import Collection, Sequence
from random import Random
from typing import Any, Generic

from engine.core.data import Command
from engine.core.game.offers import Offer
from engine.core.game.rules import Rules, View


class Bot(Generic[View]):
    """Plays a seat from that seat's view alone. Unless a subclass overrides `choose`, it plays at random."""

    def __init__(self, rules: Rules[Any, View, Any, Any]) -> None:
        self.rules = rules

    def offers(self, view: View, rng: Random) -> list[Offer]:
        """The offers that a bot weighs. Where many pieces could act, a game may give the moves of only a few."""
        return self.rules.offers(view)

    def choose(self, view: View, offers: Sequence[Offer], rng: Random) -> Command:
        """A bot's pick, from a fixed amount of work."""
        return rng.choice(offers).command

    def unprompted_seats(self, state: Any) -> Collection[str]:
        """The seats that may have an `unprompted` move now. It is asked after every step, so it must be quick."""
        return ()

    def unprompted(self, view: View, people: Collection[str]) -> Command | None:
        """A move that the game does not wait for, such as an ambush, which a wait would give away.

        It comes before any other move by a bot. `people` are the seats that people are playing.
        """
        return None

    def ahead(self, view: View, rng: Random) -> Command | None:
        """By post, a move that a player who is no longer awaited would give ahead before leaving.

        It is asked until it gives None. Only the count of handovers uses it, since a table's bots are never away.
        """
        return None
