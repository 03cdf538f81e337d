"""What a GM can change."""

from typing import Annotated, Literal

from msgspec import Meta, field

from engine.api import AddPiece, Change, CopyPiece, HidePiece, HidePieceNumbers, Reference, RemovePiece, RenamePiece
from engine.tactics.model.content import Positive, Team

Shift = Annotated[int, Meta(ge=-999, le=999)]
# A field of a unit's sheet.
Stat = Literal["hp", "move", "jump", "accuracy", "evade", "shield", "mitigation"]


class BenchClan(Change, frozen=True, tag="bench"):
    clan: Reference
    benched: bool = True


class SetTeam(Change, frozen=True, tag="team"):
    clan: Reference
    team: Team


class AdjustSwagger(Change, frozen=True, tag="swagger"):
    clan: Reference
    by: Shift


class AdjustHp(Change, frozen=True, tag="hp"):
    unit: Reference
    by: Shift


class AdjustStat(Change, frozen=True, tag="stat"):
    unit: Reference
    stat: Stat
    by: Shift


class Skip(Change, frozen=True, tag="skip"):
    unit: Reference


class SetCondition(Change, frozen=True, tag="condition"):
    unit: Reference
    condition: Reference
    on: bool = True
    turns: Positive = 2


class Rename(RenamePiece, frozen=True, tag="rename"):
    piece: Reference = field(name="unit")


class SwingDoors(Change, frozen=True, tag="swing"):
    # The doors beside this tile.
    to: Reference


class Extend(Change, frozen=True, tag="extend"):
    rounds: Positive = 10


class End(Change, frozen=True, tag="end"):
    # 0 is a draw.
    team: Annotated[int, Meta(ge=0, le=4)] = 0


class UnitChange(Change, frozen=True):
    unit: Reference


class Copy(CopyPiece, frozen=True, tag="copy"):
    piece: Reference = field(name="unit")


class Remove(RemovePiece, frozen=True, tag="remove"):
    piece: Reference = field(name="unit")


class Put(UnitChange, frozen=True, tag="put"):
    to: Reference


class HandOver(UnitChange, frozen=True, tag="hand_over"):
    clan: Reference


class Hide(HidePiece, frozen=True, tag="hide"):
    piece: Reference = field(name="unit")


class HideNumbers(HidePieceNumbers, frozen=True, tag="veil"):
    piece: Reference = field(name="unit")
    hidden: bool = field(default=True, name="veiled")


CHANGES: tuple[type[Change], ...] = (
    BenchClan, SetTeam, AdjustSwagger, AdjustHp, AdjustStat, Skip, SetCondition, Rename, SwingDoors, Extend, End,
    AddPiece, Copy, Remove, Put, HandOver, Hide, HideNumbers,
)  # fmt: skip
