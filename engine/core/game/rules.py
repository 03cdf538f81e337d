"""The one part that every game has."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from types import MappingProxyType
from typing import Any, Generic, TypeVar

from engine.core.data import Command, Data, Id, Name, Text
from engine.core.dice.adjustments import ByHand, RollKind
from engine.core.dice.odds import Forecast, OddsQuestion
from engine.core.dice.sources import Dice
from engine.core.errors import NotYours
from engine.core.game.common_events import Opening, OrderFollowed, PlanFollowed, Revealed
from engine.core.game.events import Event
from engine.core.game.offers import Offer, check_offered
from engine.core.game.orders import GivenAhead, Order, OrderKind
from engine.core.game.plans import Plans
from engine.core.game.refusals import Refused
from engine.core.game.status import Result, Side, Status
from engine.core.game.steps import State, Step
from engine.core.game.viewer import Seat, Viewer
from engine.core.messages import Words


class BaseScenario(Data, frozen=True):
    """How a game starts. A subclass adds whatever its rules need to lay the game out."""

    id: Id
    title: Name
    blurb: Text

    @property
    def options(self) -> Data:
        """The table options that it suggests. A game that has options declares this as a field."""
        return Data()


class BaseView(Data, frozen=True):
    """What one viewer may know of a game. A subclass adds the fields."""

    viewer: Viewer


View = TypeVar("View", bound=BaseView)
Scenario = TypeVar("Scenario", bound=BaseScenario)
Options = TypeVar("Options", bound=Data)


def by_id(*scenarios: Scenario) -> Mapping[str, Scenario]:
    """Scenarios in the form that `Rules.samples` has."""
    return MappingProxyType({scenario.id: scenario for scenario in scenarios})


class Rules(ABC, Generic[State, View, Scenario, Options]):
    """A game's rules, as pure functions over immutable data. Seven methods are required, and the rest have defaults."""

    state_type: type[State]
    commands: tuple[type[Command], ...]
    # By id. The first is the one that newcomers get.
    samples: Mapping[str, Scenario]
    # Every field has a default and a `Caption`.
    options_type: type[Data] = Data
    order_kinds: tuple[OrderKind, ...] = ()
    # The questions that the odds calculator can answer, by the name in their route.
    odds: Mapping[str, OddsQuestion] = MappingProxyType({})
    # The rolls that people can adjust by hand, by an id that is stored. By default, a seat's next roll of any kind.
    roll_kinds: Mapping[str, RollKind] = MappingProxyType({"any": RollKind(ByHand.any_roll, of_seat=True, others=True)})
    # Two players can play it with no GM.
    duel = False
    # Its seats play against each other, and so may have secrets from each other.
    rivals = False
    # People decide what happens, so it has no end, no computer player and no simulator, and may wait for nobody.
    freeform = False
    # The kind of event that opens a game.
    opening: type[Opening] = Opening

    # Required.

    @abstractmethod
    def start(self, scenario: Scenario, options: Options, dice: Dice) -> Step[State]:
        """A new game. If its status is `preparing`, taking the GM's first offer until it is not gets it under way."""

    @abstractmethod
    def play(self, state: State, viewer: Viewer, command: Command, dice: Dice) -> Step[State]:
        """The result of a command. It calls `check` first, so that no refusal can tell more than the view."""

    @abstractmethod
    def view(self, state: State, viewer: Viewer) -> View:
        """All that this viewer may know, and nothing else."""

    @abstractmethod
    def offers(self, view: View) -> list[Offer]:
        """What this viewer may do now. Each command is legal as it stands."""

    @abstractmethod
    def seats(self, view: View) -> tuple[Seat, ...]:
        """The places that people or the computer can take."""

    @abstractmethod
    def status(self, view: View) -> Status:
        """Whom the game waits for, or that it is over."""

    @abstractmethod
    def result(self, view: View) -> Result:
        """Who won a game that is over."""

    # Storage and history.

    @property
    def scenario_type(self) -> type[Scenario]:
        return type(next(iter(self.samples.values())))

    def upgrade(self, state: dict[str, Any], version: int) -> dict[str, Any]:
        """A state that was stored at this version, as JSON, in the shape of the next. It may be changed in place."""
        raise NotImplementedError(f"This game cannot upgrade a state of version {version}.")

    def options(self, state: State) -> Data:
        """The table options that a game is played with, for the next game at its table."""
        return self.options_type()

    def rewound(self, then: State, now: State) -> State:
        """An earlier state to go back to, with whatever an undo leaves as it is now."""
        return then

    def audit(self, events: Sequence[Event]) -> Sequence[Words]:
        """For `fraytable verify`: checks what the dice alone do not show, such as a shuffle.

        `events` is the log, oldest first, without what was undone. It says what it checked, or raises a `Refusal`.
        """
        return ()

    def retracted(self, then: State, now: State) -> State:
        """`rewound` for a player who takes back their own action, or a `Refusal` if the rules limit that."""
        return self.rewound(then, now)

    def midway(self, state: State) -> bool:
        """An action is waiting for its interrupts, so that the next command continues it, and they undo together."""
        return False

    def gives_ahead(self, state: State, command: Command) -> bool:
        """The command only says what to do later, and so Undo does not stop at it."""
        return isinstance(command, GivenAhead)

    def without_choices_ahead(self, state: State) -> State:
        """The game with no order or plan in force. A proposal is tried out on this, so that it shows none of them."""
        return state

    def discloses(self, state: State, events: Sequence[Event]) -> bool:
        """A step with these events showed somebody something, and so its player cannot simply take it back."""
        return any(each.is_a(Revealed, OrderFollowed, PlanFollowed) for each in events)

    # Choosing a move.

    def check(self, view: View, command: Command) -> None:
        """Raises the `Refusal` that `play` would. By default, a command must be one of the offers."""
        if not (view.viewer.gm or view.viewer.seats):
            raise NotYours(Refused.no_seat)
        check_offered(self.offers(view), command)

    def forecast(self, view: View, command: Command) -> Forecast | None:
        """What a command may bring, or a `Refusal` if it could not be played even on its turn."""
        return None

    def bonus_roll(self, command: Command) -> str:
        """Which of `roll_kinds` this command makes, if its form is to have a box for bonus dice."""
        return ""

    def menu(self, view: View) -> list[Offer]:
        """The offers, and any moves that are closed now, each saying why."""
        return self.offers(view)

    def buttons(self, view: View) -> list[Offer]:
        """The menu, as far as its buttons show it. This is asked after every step, so a game may save work here.

        An offer that is confirmed needs no fields, shortcut or sensible command, and a GM needs no closed moves
        for a piece that cannot act.
        """
        return self.menu(view)

    def offer(self, view: View, key: str) -> Offer | None:
        """The move in the menu that has this key, for its form. A game may save the work of building the others."""
        return next((offer for offer in self.menu(view) if offer.key == key), None)

    def defaults(self, view: View) -> list[Offer]:
        """The default answer to each interrupt that waits for this viewer."""
        return []

    def orders(self, view: View) -> tuple[Order, ...]:
        """The standing orders that this viewer may know."""
        return ()

    def plans(self, view: View) -> Plans[Any]:
        """The turns given ahead that this viewer may know. The dock lists them, each with a `DropPlan`."""
        return ()

    def is_by_post(self, state: State) -> bool | None:
        """Whether the game takes its players' choices ahead. None for a game that is played the same way by post."""
        return None

    def set_by_post(self, state: State, on: bool, dice: Dice) -> Step[State]:
        """Called whenever `is_by_post` differs from the table's setting. It may answer the questions that wait."""
        return Step(state, ())

    # Who and what is in the game.

    def takes_own_side(self, view: View, seat: str) -> bool:
        """Whether this seat's player may still bring a side of their own."""
        return self.status(view).preparing

    def sides(self, view: View) -> tuple[Side, ...]:
        """By default, each seat plays for itself."""
        return tuple(Side(seat.id, seat.name, (seat.id,)) for seat in self.seats(view))

    def with_players(self, state: State, players: Mapping[str, str]) -> State:
        """Before each command, with the name of the person in each taken seat, for a log that names them."""
        return state

    def pieces(self, view: View) -> Mapping[str, str]:
        """The name of each piece in view, by id."""
        return {}

    def owners(self, view: View) -> Mapping[str, str]:
        """The seat of each piece that this viewer can see on the board."""
        return {}

    # For the conformance suite.

    def faults(self, state: State) -> Sequence[Words]:
        """The invariants that this state breaks. An imported table is checked with this too."""
        return []

    def vary_unseen(self, state: State, viewer: Viewer, rng: Random) -> State:
        """With fog: a game that differs in the ground, walls, doors, lights and pieces that the viewer cannot know."""
        return state

    def vary_secrets(self, state: State, viewer: Viewer, rng: Random) -> State:
        """A state that differs only in what this viewer may not know."""
        return state


AnyRules = Rules[Any, Any, Any, Any]
