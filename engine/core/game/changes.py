"""The GM's changes that every game takes."""

from typing import Any

from engine.core.data import Change, Reference


class AddPiece(Change, frozen=True, tag="add"):
    """One of a ledger's `kinds`, for one of its `sides`."""

    kind: Reference
    side: Reference
    hidden: bool = False


class AddOwn(AddPiece, frozen=True, tag="add_own"):
    """An `AddPiece` of content that the table has already checked."""

    content: Any = None


class Substitute(Change, frozen=True, tag="substitute"):
    """Before play, a seat gets this content, already checked, in place of what it has."""

    seat: str
    content: Any
