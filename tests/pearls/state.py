"""What users write, what a game holds, and what can be asked of it."""

from typing import Annotated

from msgspec import Meta

from engine.core.data import Change, Command, Data, Id, Name, Reference
from engine.core.errors import Refusal
from engine.core.game.orders import Order
from engine.core.game.rules import BaseScenario, BaseView
from engine.core.rules.decisions import Decision

MAX_DICE = 3
MAX_DIVERS = 8


class Options(Data, frozen=True):
    rounds: Annotated[int, Meta(ge=1, le=9, title="Rounds")] = 3


class Sheet(Data, frozen=True):
    id: Id
    name: Name
    breath: Annotated[int, Meta(ge=0, le=9)] = 1


class Roster(Data, frozen=True):
    name: Name
    divers: tuple[Sheet, ...] = ()


class Scenario(BaseScenario, frozen=True):
    divers: Annotated[tuple[Sheet, ...], Meta(min_length=2, max_length=MAX_DIVERS)]
    options: Options = Options()


class Diver(Data, frozen=True):
    id: str
    name: str
    breath: int
    # The pearl in their pocket. In the view of someone who may not know it, 0.
    pocket: int
    pearls: int = 0
    dives: int = 0


class Reef(Data, frozen=True):
    title: str
    blurb: str
    options: Options
    divers: tuple[Diver, ...]
    # The dice of the dive under way.
    faces: tuple[int, ...] = ()
    over: bool = False
    winner: str = ""
    decisions: tuple[Decision, ...] = ()
    orders: tuple[Order, ...] = ()
    serial: int = 0

    @property
    def next(self) -> Diver:
        return min(self.divers, key=lambda diver: diver.dives)

    def diver(self, who: str) -> Diver:
        for diver in self.divers:
            if diver.id == who:
                return diver
        raise Refusal("There is no such diver.")


class View(BaseView, frozen=True):
    reef: Reef


class Dive(Command, frozen=True, tag="dive"):
    who: Reference
    dice: Annotated[int, Meta(ge=1, le=MAX_DICE)]


class Adjust(Change, frozen=True, tag="adjust"):
    who: Reference
    by: Annotated[int, Meta(ge=-999, le=999)] = 0


class End(Change, frozen=True, tag="end"):
    pass
