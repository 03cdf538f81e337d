"""The `Campaign` of a game whose scenes any table can show, between the fights of its own game."""

from abc import ABC, abstractmethod
from typing import Generic

from engine.core.content.floor_plans import Plan
from engine.core.data import Data
from engine.core.dice.sources import Dice
from engine.core.game.campaign import Campaign
from engine.core.game.rules import Scenario
from engine.core.game.steps import State, Step
from engine.core.game.viewer import Seat


class Character(Data, frozen=True):
    """Who a seat plays in the table's own game: one character, or a whole clan or army."""

    seat: str
    name: str
    emblem: str = ""
    picture: str = ""
    # How far along its longer side the picture's crop has been moved, from 0 to 100.
    crop: int | None = None


class Company(Data, frozen=True):
    """All that a guest game is told of the table's own."""

    # The players'.
    seats: tuple[Seat, ...]
    characters: tuple[Character, ...]


class OpenCampaign(Campaign[State, Scenario], ABC, Generic[State, Scenario]):
    """At another game's table it is a guest, with a state of its own that goes from one open scene to the next.

    The kind of each of its own events starts with its game's id and "_", which is how a log tells whose it is.
    """

    @abstractmethod
    def blank(self, title: str, plan: Plan | None) -> Scenario:
        """A new scene, with nothing on it but this map."""

    @abstractmethod
    def as_set_up(self, state: State) -> Scenario:
        """A scene as it stands, without the party, for a copy of it."""

    @abstractmethod
    def with_company(self, state: State, company: Company, dice: Dice) -> Step[State]:
        """A guest's seats and characters. This is asked after every step, so it returns the same state if it can."""

    @abstractmethod
    def staged(self, state: State, title: str, private: bool, dice: Dice) -> Step[State]:
        """With its scene's title, and out of the players' sight or in it. This too is asked after every step."""
