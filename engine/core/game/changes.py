"""The GM's changes that games have in common. `PieceChanges` carries out those that are about a piece."""

from typing import Any, ClassVar

from engine.core.data import Change, Name, Reference


class AddPiece(Change, frozen=True, tag="add"):
    """Adds one of the GM screen's `kinds` of piece, for one of its `sides`."""

    kind: Reference
    side: Reference
    hidden: bool = False


class AddOwn(AddPiece, frozen=True, tag="add_own"):
    """An `AddPiece` of a user's own content, which the table has already checked."""

    content: Any = None


class PieceChange(Change, frozen=True):
    """A change to one piece. A game may subclass one, to call the field something else in JSON."""

    piece: Reference


class CopyPiece(PieceChange, frozen=True, tag="copy"):
    """Adds a fresh copy of a piece. It is hidden if the original is."""


class RemovePiece(PieceChange, frozen=True, tag="remove"):
    """Takes a piece out of the game."""


class HidePiece(PieceChange, frozen=True, tag="hide"):
    """Takes a piece out of the players' sight, or reveals it."""

    hidden: bool = True
    conceals: ClassVar[bool] = True
    needs_gm: ClassVar[bool] = True


class HidePieceNumbers(PieceChange, frozen=True, tag="veil"):
    """Keeps a piece's numbers from the players, or shows them again."""

    hidden: bool = True
    conceals: ClassVar[bool] = True


class RenamePiece(PieceChange, frozen=True, tag="rename"):
    """Gives a piece a name that no other has."""

    name: Name


class Substitute(Change, frozen=True, tag="substitute"):
    """Before play, a seat gets this content, already checked, in place of what it has."""

    seat: str
    content: Any
