"""Decks of cards, and random tables. Each is known by its name."""

from itertools import accumulate
from typing import Annotated, Literal

from msgspec import Meta

from engine.api import Data, Name, Reference
from engine.open.model.tokens import Picture

MAX_DECKS = 20
MAX_CARDS = 200
MAX_TABLES = 50
MAX_TABLE_ROWS = 200
MAX_TABLE_WEIGHT = 1000
MAX_TABLE_DICE = 10
MAX_LINE_LENGTH = 300
# In a view, in place of a card that the viewer may not see.
FACE_DOWN = -1

Line = Annotated[str, Meta(pattern=r"\S", max_length=MAX_LINE_LENGTH)]
StandardDeck = Literal["52", "54", "tarot"]


class Card(Data, frozen=True):
    name: Line
    picture: Picture = ""


Cards = Annotated[tuple[Card, ...], Meta(min_length=1, max_length=MAX_CARDS)]


class Hand(Data, frozen=True):
    seat: Reference
    cards: tuple[int, ...]


class Shuffle(Data, frozen=True):
    """All that the order of a pile was made from. See rules/shuffling.py."""

    # From the secret dice. No view has it.
    key: str = ""
    # The key's hash, which everyone is shown.
    promise: str = ""
    # From the open dice.
    cut: tuple[int, ...] = ()
    # The cards that were shuffled. No view has them.
    cards: tuple[int, ...] = ()
    # Everyone has been shown its key, and an undo has brought it back.
    exposed: bool = False


class Deck(Data, frozen=True):
    """Each card is in one place, by its index in `cards`."""

    name: Name
    cards: Cards
    # The top first.
    pile: tuple[int, ...] = ()
    hands: tuple[Hand, ...] = ()
    # Both are face up.
    laid: tuple[int, ...] = ()
    discards: tuple[int, ...] = ()
    shuffle: Shuffle = Shuffle()


class TableRow(Data, frozen=True):
    text: Line
    # How many of the totals of the table's dice give it.
    weight: Annotated[int, Meta(ge=1, le=MAX_TABLE_WEIGHT)] = 1


TableRows = Annotated[tuple[TableRow, ...], Meta(min_length=1, max_length=MAX_TABLE_ROWS)]
TableDice = Annotated[int, Meta(ge=1, le=MAX_TABLE_DICE)]


class RandomTable(Data, frozen=True):
    name: Name
    rows: TableRows
    # Players can read it and roll on it.
    shared: bool = False
    # How many are added up.
    dice: TableDice = 1

    @property
    def ranges(self) -> list[tuple[int, int]]:
        """The lowest and highest total that give each row."""
        highs = accumulate(row.weight for row in self.rows)
        shift = self.dice - 1
        return [(high - row.weight + 1 + shift, high + shift) for high, row in zip(highs, self.rows, strict=True)]

    @property
    def sides(self) -> int:
        return self.ranges[-1][1] // self.dice

    @property
    def notation(self) -> str:
        return f"d{self.sides}" if self.dice == 1 else f"{self.dice}d{self.sides}"
