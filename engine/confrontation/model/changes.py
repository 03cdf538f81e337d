"""What a GM can change, or the players can agree to. The first event of each change says what it is."""

from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Meta, field

from engine.api import (
    AddPiece,
    Change,
    CopyPiece,
    HidePiece,
    HidePieceNumbers,
    Name,
    Reference,
    RemovePiece,
    RenamePiece,
)
from engine.confrontation.model.magic import Element, Stat

Shift = Annotated[int, Meta(ge=-99, le=99)]
Rounds = Annotated[int, Meta(ge=1, le=99)]
MAX_NUMBER = 99
Characteristic = Stat | Literal["fear"]
State = Literal["routed", "stunned", "reeling"]
Counter = Literal["wound", "structure", "poison", "faith", "altitude"]
COUNTERS: tuple[Counter, ...] = get_args(Counter)


class Copy(CopyPiece, frozen=True, tag="copy"):
    piece: Reference = field(name="figure")


class Transfer(Change, frozen=True, tag="transfer"):
    figure: Reference


class Hide(HidePiece, frozen=True, tag="hide"):
    piece: Reference = field(name="figure")


class HideNumbers(HidePieceNumbers, frozen=True, tag="veil"):
    piece: Reference = field(name="figure")
    hidden: bool = field(default=True, name="veiled")
    needs_gm: ClassVar[bool] = True


class Adjust(Change, frozen=True, tag="adjust"):
    figure: Reference
    number: Counter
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


class Remove(RemovePiece, frozen=True, tag="remove"):
    piece: Reference = field(name="figure")


class Rename(RenamePiece, frozen=True, tag="rename"):
    piece: Reference = field(name="figure")


class SwingDoor(Change, frozen=True, tag="swing"):
    # The door nearest to this place.
    to: Reference


class Extend(Change, frozen=True, tag="extend"):
    rounds: Rounds = 1


class End(Change, frozen=True, tag="end"):
    # With none, a draw.
    winner: Reference = ""


CHANGES: tuple[type[Change], ...] = (
    AddPiece, Copy, Transfer, Hide, HideNumbers,
    Adjust, AdjustStat, AdjustGems, AdjustRefusals, SetState, Modify, Dispel,
    Put, Remove, Rename, Skip, SwingDoor, Extend, End,
)  # fmt: skip
