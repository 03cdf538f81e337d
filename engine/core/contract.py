"""The one contract that every game fulfils. docs/architecture.md explains the reasons behind it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from types import MappingProxyType
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from engine.core.data import Change, Command, Data, Id, Name, Text
from engine.core.decisions import Order, OrderKind
from engine.core.dice import Dice
from engine.core.ledger import Ledger
from engine.core.notes import Note
from engine.core.odds import Forecast, OddsQuestion
from engine.core.offers import Offer
from engine.core.steps import State, Step
from engine.core.viewer import Seat, Viewer
from engine.core.workshop import Workshop


class BaseScenario(Data, frozen=True):
    id: Id
    title: Name
    blurb: Text


class Wait(Data, frozen=True):
    """The game waits for `seat` to do `task`, such as "choose an action", for the piece of this name."""

    seat: str
    task: str
    piece: str = ""


class Status(Data, frozen=True):
    title: str
    phase: str
    waiting: tuple[Wait, ...]
    preparing: bool = False
    over: bool = False
    result: str = ""


class Side(Data, frozen=True):
    """Seats that win or lose together."""

    id: str
    name: str
    seats: tuple[str, ...]


class Tally(Data, frozen=True):
    # A side's id, or nothing for a draw.
    winner: str
    rounds: int
    # The side and the name of each piece that is down.
    fallen: tuple[tuple[str, str], ...]


class Region(Data, frozen=True):
    """A part of a page. It is drawn from `value` alone, so it is sent only when that changes."""

    template: str
    value: Any


class Sighting(Data, frozen=True):
    """What the board shows of a piece, or of the ground if `piece` is empty, in words under a heading."""

    piece: str
    group: str
    words: str


class BaseView(Data, frozen=True):
    viewer: Viewer


Place = tuple[float, float]
View = TypeVar("View", bound=BaseView)
Scenario = TypeVar("Scenario", bound=BaseScenario)
Options = TypeVar("Options", bound=Data)


class Ruleset(ABC, Generic[State, View, Scenario, Options]):
    id: str
    name: str
    blurb: str
    emblem: str
    state_type: type[State]
    # Of the stored state. Raise it, and write `upgrade`, for any change but a new field with a default.
    version = 1
    # Every field has a default, and a title for the form.
    options_type: type[Options]
    commands: tuple[type[Command], ...]
    changes: tuple[type[Change], ...]
    order_kinds: tuple[OrderKind, ...] = ()
    odds: Mapping[str, OddsQuestion] = MappingProxyType({})
    # A scenario also has `options`, which a table follows when the scenario is a user's own.
    samples: Mapping[str, Scenario]
    workshop: Workshop
    # Two players can play it with no GM.
    duel = False
    # Its seats play against each other, and so may have secrets from each other.
    rivals = False
    # It is played on a map, where people can point and draw.
    mapped = False
    # The change that ends a game with no winner.
    ending: Change
    # The kind of the note that opens a game.
    opening = "battle"

    def upgrade(self, state: dict[str, Any], version: int) -> dict[str, Any]:
        """A state that was stored at this version, as JSON, in the shape of the next. It may be changed in place."""
        raise NotImplementedError(f"{self.name} cannot upgrade a state of version {version}.")

    # From the whole state.

    @abstractmethod
    def start(self, scenario: Scenario, options: Options, dice: Dice) -> Step[State]:
        """A game being prepared. Taking the GM's first offer until it no longer is gets it under way."""

    @abstractmethod
    def follow(self, state: State, scenario: Scenario, dice: Dice) -> Step[State]:
        """The next game, with whatever the characters carry out of this one, which is over or not yet begun."""

    @abstractmethod
    def adopt(self, state: State, scenario: Scenario, same_cast: bool, dice: Dice) -> Step[State]:
        """`follow` for a user's own scenario, with its options. Its sides take over the present seats in order."""

    def reseat(self, state: State, scenario: Scenario) -> Scenario:
        """A scenario with its sides in the present seats."""
        return scenario

    def recast(self, state: State, scenario: Scenario) -> Scenario:
        """A scenario with the players' present pieces in place of its own, where `follow` does not carry them."""
        return scenario

    def without_pieces_of(self, state: State, seats: Sequence[str]) -> State:
        """For `recast`, which leaves a scenario's own pieces in a seat that has none."""
        return state

    def with_waiting(self, state: State, previous: State, seats: Sequence[str]) -> Step[State]:
        """A new game with these seats of the previous one on its bench, since it has no place for them."""
        return Step(state, ())

    def rewound(self, then: State, now: State) -> State:
        """An earlier state to go back to. Standing orders are not moves, and stay as they are now."""
        return replace(then, orders=getattr(now, "orders"))  # noqa: B009

    def retracted(self, then: State, now: State) -> State:
        """`rewound` for a player who takes back their own action, or a `Refusal` if the rules limit that."""
        return self.rewound(then, now)

    @abstractmethod
    def midway(self, state: State) -> bool:
        """An action is waiting for its interrupts, so that the next command continues it."""

    def discloses(self, state: State, notes: Sequence[Note]) -> bool:
        """A step with these notes showed somebody something, and so its player cannot simply take it back."""
        return any(note.kind == "revealed" for note in notes)

    @abstractmethod
    def play(self, state: State, viewer: Viewer, command: Command, dice: Dice) -> Step[State]:
        """The result of a command, or a `Refusal` worded from what this viewer may know."""

    @abstractmethod
    def override(self, state: State, change: Change, dice: Dice) -> Step[State]:
        """A GM's edit, with any pending decision repaired. It also takes the workshop's `AddOwn` and `Substitute`."""

    @abstractmethod
    def view(self, state: State, viewer: Viewer) -> View:
        """All that this viewer may know, and nothing else."""

    # From a view, so that none of these can give a secret away.

    @abstractmethod
    def seats(self, view: View) -> tuple[Seat, ...]: ...

    @abstractmethod
    def status(self, view: View) -> Status: ...

    @abstractmethod
    def sides(self, view: View) -> tuple[Side, ...]: ...

    @abstractmethod
    def tally(self, view: View) -> Tally:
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

    def bot_offers(self, view: View, rng: Random) -> list[Offer]:
        """The offers that a bot weighs. Where many pieces could act, a game may give the moves of only a few."""
        return self.offers(view)

    @abstractmethod
    def defaults(self, view: View) -> list[Offer]:
        """The default answer to each interrupt that waits for this viewer."""

    @abstractmethod
    def check(self, view: View, command: Command) -> None:
        """Raises the `Refusal` that `play` would. `play` calls it, so no refusal can tell more than the view."""

    @abstractmethod
    def forecast(self, view: View, command: Command) -> Forecast | None:
        """What a command may bring, or a `Refusal` if it could not be played even on its turn."""

    def overlay(self, view: View, piece: str, command: Command | None) -> object:
        """What a board script should light up for a selected piece, or for a command being put together."""
        return None

    def point(self, view: View, piece: str, places: Sequence[str]) -> object:
        """What it would mean to drag a piece through these places on the board, for a board script to show."""
        return None

    @abstractmethod
    def choose(self, view: View, offers: Sequence[Offer], rng: Random) -> Command:
        """A bot's pick, from a fixed amount of work."""

    @abstractmethod
    def pieces(self, view: View) -> Mapping[str, str]:
        """The name of each piece in view, by id."""

    @abstractmethod
    def owners(self, view: View) -> Mapping[str, str]:
        """The seat of each piece that this viewer can see on the board."""

    @abstractmethod
    def whereabouts(self, view: View) -> list[Sighting]:
        """For those who cannot see the board."""

    def sketch(self, before: View, after: View) -> list[tuple[Place, ...]]:
        """Lines on the map that show where a proposed change would put the pieces."""
        return []

    def measure(self, view: View, a: Place, b: Place) -> str:
        """What a ruler between two places on the map reads. Nothing, where measuring is not allowed."""
        return ""

    @abstractmethod
    def ledger(self, view: View) -> Ledger:
        """For a GM's view."""

    @abstractmethod
    def regions(self, view: View, players: Mapping[str, str]) -> dict[str, Region]:
        """Parts of the page by element id: `board`, `game-prompts`, a GM's `game-tools`, and any within them.

        `players` names the person in each taken seat.
        """

    @abstractmethod
    def sheet(self, view: View, piece: str) -> Region:
        """One piece in full."""

    # For the conformance suite.

    @abstractmethod
    def faults(self, state: State) -> list[str]:
        """The invariants that this state breaks."""

    @abstractmethod
    def vary_secrets(self, state: State, viewer: Viewer, rng: Random) -> State:
        """A state that differs only in what this viewer may not know."""


AnyRuleset = Ruleset[Any, Any, Any, Any]
