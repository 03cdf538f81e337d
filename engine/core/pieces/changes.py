"""The GM's changes to a game of pieces."""

from typing import ClassVar

from engine.core.data import Change, Name, Reference


class CopyPiece(Change, frozen=True, tag="copy"):
    piece: Reference


class RemovePiece(Change, frozen=True, tag="remove"):
    piece: Reference


class HidePiece(Change, frozen=True, tag="hide"):
    piece: Reference
    hidden: bool = True
    conceals: ClassVar[bool] = True
    needs_gm: ClassVar[bool] = True


class RenamePiece(Change, frozen=True, tag="rename"):
    piece: Reference
    name: Name


class AdjustNumber(Change, frozen=True, tag="adjust"):
    piece: Reference
    number: Reference
    by: int


class EndGame(Change, frozen=True, tag="end"):
    # A seat, or nothing for a draw.
    winner: Reference = ""
