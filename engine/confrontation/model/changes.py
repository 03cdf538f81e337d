"""What a GM can change, or the players can agree to. The first note of each change says what it is."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from engine.confrontation.gm import roster
from engine.confrontation.model.magic import SHORT, Element, Stat
from engine.core.data import Change, Name, Reference

Shift = Annotated[int, Meta(ge=-99, le=99)]
Rounds = Annotated[int, Meta(ge=1, le=99)]
MOST = 99
Characteristic = Stat | Literal["fear"]
STAT_NAMES: dict[Characteristic, str] = dict([*SHORT.items(), ("fear", "FEAR")])
State = Literal["routed", "stunned", "reeling"]
Number = Literal["wound", "structure", "poison", "faith"]
NUMBERS: tuple[Number, ...] = get_args(Number)


class Adjust(Change, frozen=True, tag="adjust"):
    figure: Reference
    number: Number
    by: Shift


class AdjustStat(Change, frozen=True, tag="stat"):
    figure: Reference
    stat: Characteristic
    by: Annotated[float, Meta(ge=-99, le=99)]


class AdjustRefusals(Change, frozen=True, tag="refusals"):
    army: Reference
    by: Shift


class Skip(Change, frozen=True, tag="skip"):
    army: Reference


class AdjustGems(Change, frozen=True, tag="gems"):
    figure: Reference
    element: Element
    by: Shift


class SetState(Change, frozen=True, tag="state"):
    figure: Reference
    state: State
    on: bool = True


class Modify(Change, frozen=True, tag="modify"):
    figure: Reference
    stat: Stat
    by: Shift
    rounds: Rounds = 1


class Dispel(Change, frozen=True, tag="dispel"):
    figure: Reference
    effect: Name


class Put(Change, frozen=True, tag="put"):
    figure: Reference
    # Left out, a figure that was lost comes back near where it last stood.
    to: Reference = ""


class Remove(Change, frozen=True, tag="remove"):
    figure: Reference


class Rename(Change, frozen=True, tag="rename"):
    figure: Reference
    name: Name


class SwingDoor(Change, frozen=True, tag="swing"):
    # The door nearest to this place.
    to: Reference


class Extend(Change, frozen=True, tag="extend"):
    rounds: Rounds = 1


class End(Change, frozen=True, tag="end"):
    # With none, a draw.
    winner: Reference = ""


CHANGES: tuple[type[Change], ...] = (
    *roster.CHANGES, Adjust, AdjustStat, AdjustGems, AdjustRefusals, SetState, Modify, Dispel,
    Put, Remove, Rename, Skip, SwingDoor, Extend, End,
)  # fmt: skip
