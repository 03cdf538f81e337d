"""The one part that every game has."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from types import MappingProxyType
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from engine.core.data import Command, Data, Id, Name, Text
from engine.core.dice.odds import Forecast, OddsQuestion
from engine.core.dice.sources import Dice
from engine.core.game.common_events import Opening, Revealed
from engine.core.game.events import Event
from engine.core.game.offers import Offer
from engine.core.game.orders import Order, OrderKind
from engine.core.game.status import Result, Side, Status
from engine.core.game.steps import State, Step
from engine.core.game.viewer import Seat, Viewer


class BaseScenario(Data, frozen=True):
    id: Id
    title: Name
    blurb: Text


class BaseView(Data, frozen=True):
    viewer: Viewer


View = TypeVar("View", bound=BaseView)
Scenario = TypeVar("Scenario", bound=BaseScenario)
Options = TypeVar("Options", bound=Data)


class Rules(ABC, Generic[State, View, Scenario, Options]):
    state_type: type[State]
    # Every field has a default, and a title for the form.
    options_type: type[Options]
    commands: tuple[type[Command], ...]
    order_kinds: tuple[OrderKind, ...] = ()
    odds: Mapping[str, OddsQuestion] = MappingProxyType({})
    # A scenario also has `options`, which a table follows when the scenario is a user's own.
    samples: Mapping[str, Scenario]
    # Two players can play it with no GM.
    duel = False
    # Its seats play against each other, and so may have secrets from each other.
    rivals = False
    # The kind of event that opens a game.
    opening: type[Opening] = Opening

    def upgrade(self, state: dict[str, Any], version: int) -> dict[str, Any]:
        """A state that was stored at this version, as JSON, in the shape of the next. It may be changed in place."""
        raise NotImplementedError(f"This game cannot upgrade a state of version {version}.")

    @abstractmethod
    def start(self, scenario: Scenario, options: Options, dice: Dice) -> Step[State]:
        """A game being prepared. Taking the GM's first offer until it no longer is gets it under way."""

    def rewound(self, then: State, now: State) -> State:
        """An earlier state to go back to. Standing orders are not moves, and stay as they are now."""
        return replace(then, orders=getattr(now, "orders"))  # noqa: B009

    def retracted(self, then: State, now: State) -> State:
        """`rewound` for a player who takes back their own action, or a `Refusal` if the rules limit that."""
        return self.rewound(then, now)

    @abstractmethod
    def midway(self, state: State) -> bool:
        """An action is waiting for its interrupts, so that the next command continues it."""

    def discloses(self, state: State, events: Sequence[Event]) -> bool:
        """A step with these events showed somebody something, and so its player cannot simply take it back."""
        return any(each.is_a(Revealed) for each in events)

    @abstractmethod
    def play(self, state: State, viewer: Viewer, command: Command, dice: Dice) -> Step[State]:
        """The result of a command, or a `Refusal` worded from what this viewer may know."""

    @abstractmethod
    def view(self, state: State, viewer: Viewer) -> View:
        """All that this viewer may know, and nothing else."""

    @abstractmethod
    def seats(self, view: View) -> tuple[Seat, ...]: ...

    @abstractmethod
    def status(self, view: View) -> Status: ...

    @abstractmethod
    def sides(self, view: View) -> tuple[Side, ...]: ...

    @abstractmethod
    def result(self, view: View) -> Result:
        """Of a game that is over."""

    @abstractmethod
    def orders(self, view: View) -> tuple[Order, ...]: ...

    @abstractmethod
    def menu(self, view: View) -> list[Offer]:
        """This viewer's moves, with those that are closed now saying why."""

    def buttons(self, view: View) -> list[Offer]:
        """The menu, as far as its buttons show it. This is asked after every step, so a game may save work here.

        An offer that is confirmed needs no fields, shortcut or sensible command, and a GM needs no closed moves
        for a piece that cannot act.
        """
        return self.menu(view)

    def offer(self, view: View, key: str) -> Offer | None:
        """The move in the menu that has this key, for its form. A game may save the work of building the others."""
        return next((offer for offer in self.menu(view) if offer.key == key), None)

    def offers(self, view: View) -> list[Offer]:
        """What this viewer may do now. Each command is legal as it stands."""
        return [offer for offer in self.menu(view) if not offer.closed]

    @abstractmethod
    def defaults(self, view: View) -> list[Offer]:
        """The default answer to each interrupt that waits for this viewer."""

    @abstractmethod
    def check(self, view: View, command: Command) -> None:
        """Raises the `Refusal` that `play` would. `play` calls it, so no refusal can tell more than the view."""

    @abstractmethod
    def forecast(self, view: View, command: Command) -> Forecast | None:
        """What a command may bring, or a `Refusal` if it could not be played even on its turn."""

    @abstractmethod
    def pieces(self, view: View) -> Mapping[str, str]:
        """The name of each piece in view, by id."""

    @abstractmethod
    def owners(self, view: View) -> Mapping[str, str]:
        """The seat of each piece that this viewer can see on the board."""

    @abstractmethod
    def faults(self, state: State) -> list[str]:
        """The invariants that this state breaks."""

    @abstractmethod
    def vary_secrets(self, state: State, viewer: Viewer, rng: Random) -> State:
        """A state that differs only in what this viewer may not know."""


AnyRules = Rules[Any, Any, Any, Any]
