"""The GM's further changes to a game of pieces."""

from engine.core.data import Change, Reference


class AdjustNumber(Change, frozen=True, tag="adjust"):
    """Adds to one of a piece's numbers, which is named by its field."""

    piece: Reference
    number: Reference
    by: int


class EndGame(Change, frozen=True, tag="end"):
    """Ends the game."""

    # A seat, or nothing for a draw.
    winner: Reference = ""
