"""What a Tactician can ask for. A tile is named "x,y", counted from 0 at the north-west corner."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.api import Answer, Command, DropPlan, GivenAhead, Order, Reference
from engine.tactics.model.grid import Facing

# An amount of Swagger that is left to be decided at its moment.
LATER = -1
References = Annotated[tuple[Reference, ...], Meta(max_length=60)]
Swagger = Annotated[int, Meta(ge=LATER)]


class Deployed(Command, frozen=True, tag="deployed"):
    clan: Reference


class Muster(Command, frozen=True, tag="muster"):
    """Picks and readies the units of a campaign's clan, for a Tactician in a hurry and for the computer."""

    clan: Reference


class ExploringCommand(Command, frozen=True):
    clan: Reference


class ExploreOn(ExploringCommand, frozen=True, tag="explore_on"):
    """The clan goes together toward the nearest ground that it has not seen."""


class Follow(ExploringCommand, frozen=True, tag="follow"):
    """Each of the clan's units goes toward the nearest unit of these allied clans."""

    leaders: References


class Engage(ExploringCommand, frozen=True, tag="engage"):
    """For the seat of the GM's clan, which the computer may hold: starts the fight."""


class StandBy(ExploringCommand, frozen=True, tag="stand_by"):
    """For the same seat: lets a sighting pass."""


class Ambush(Command, frozen=True, tag="ambush"):
    """A hidden unit comes out, and takes the next turn."""

    unit: Reference


class UnitCommand(Command, frozen=True, kw_only=True):
    unit: Reference


class Place(UnitCommand, frozen=True, kw_only=True, tag="place"):
    to: Reference
    facing: Facing


class Ready(UnitCommand, frozen=True, kw_only=True, tag="ready"):
    abilities: References = ()
    items: References = ()


class TurnCommand(UnitCommand, frozen=True, kw_only=True):
    stamp: int | None = None


class Move(TurnCommand, frozen=True, kw_only=True, tag="move"):
    to: Reference


class Rush(Move, frozen=True, kw_only=True, tag="rush"):
    pass


class TakeBack(TurnCommand, frozen=True, kw_only=True, tag="take_back"):
    pass


class UseDoor(TurnCommand, frozen=True, kw_only=True, tag="door"):
    # Its number among the doors in view or, since that changes as more are found under fog, its name.
    door: int | Reference


class Wait(TurnCommand, frozen=True, kw_only=True, tag="wait"):
    facing: Facing


class Act(TurnCommand, frozen=True, kw_only=True):
    """An Action aimed at a unit or a tile, with the Offensive Breaks set ahead."""

    target: Reference
    risky: bool = False
    aim: Swagger = 0
    force: Swagger = LATER
    venom: Swagger = LATER


class Attack(Act, frozen=True, kw_only=True, tag="attack"):
    pass


class UseAbility(Act, frozen=True, kw_only=True, tag="ability"):
    ability: Reference
    charge: bool = False


class UseItem(Act, frozen=True, kw_only=True, tag="item"):
    item: Reference


class Plan(GivenAhead, frozen=True, kw_only=True, tag="plan"):
    """By post, one of a unit's later turns."""

    unit: Reference
    do: Literal["attack", "ability", "item", "move", "wait"]
    # The ability or the item.
    technique: Reference = ""
    # A unit or a tile: what the Action is aimed at, or what a Move goes toward.
    target: Reference = ""
    # With "reach" it moves to the best tile for the Action. With "advance" it also closes in if there is none.
    approach: Literal["advance", "reach", "stay"] = "advance"
    rush: bool = False
    charge: bool = False
    risky: bool = False
    # The most Swagger to spend. With 0 on To Hit, the standing order decides.
    aim: Annotated[int, Meta(ge=0, le=99)] = 0
    force: Annotated[int, Meta(ge=LATER, le=99)] = LATER


COMMANDS: tuple[type[Command], ...] = (
    Deployed, Muster, Place, Ready, Move, Rush, TakeBack, UseDoor, Wait, Attack, UseAbility, UseItem, Answer, Order,
    ExploreOn, Follow, Engage, StandBy, Ambush, Plan, DropPlan,
)  # fmt: skip
