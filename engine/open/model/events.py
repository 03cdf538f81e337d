"""The kinds of event that the open table logs. Each has a macro in templates/open/events.html.

Their tags start with "open_", since they can share a log with another game's.
"""

from typing import Literal

from engine.api import Facts, RolledDice, Words

# Tokens

Part = Literal["", "number", "roll", "aura", "notes", "facing", "size", "look"]


class TokensAdded(Facts, frozen=True, tag="open_added"):
    rule = "tokens"

    names: tuple[str, ...]


class TokensRemoved(Facts, frozen=True, tag="open_removed"):
    rule = "tokens"

    names: tuple[str, ...]


class TokensMoved(Facts, frozen=True, tag="open_moved"):
    quiet = True

    names: tuple[str, ...]


class TokensEdited(Facts, frozen=True, tag="open_edited"):
    """`part` is empty if it is none of those, or several. A number or a roll has a `label`."""

    quiet = True

    names: tuple[str, ...]
    part: Part = ""
    label: str = ""


class TokensLocked(Facts, frozen=True, tag="open_locked"):
    quiet = True

    names: tuple[str, ...]
    locked: bool


class TokenRenamed(Facts, frozen=True, tag="open_renamed"):
    who: str
    name: str


class TokensHanded(Facts, frozen=True, tag="open_handed"):
    rule = "tokens"

    names: tuple[str, ...]
    to: Words


class TokensHidden(Facts, frozen=True, tag="open_hidden"):
    rule = "hidden"

    names: tuple[str, ...]
    hidden: bool


class Stopped(Facts, frozen=True, tag="open_stopped"):
    """A move ended short."""

    rule = "fog"

    who: str
    # "wall" or "sighting".
    why: str


class NumberChanged(Facts, frozen=True, tag="open_number"):
    rule = "numbers"

    who: str
    number: str
    old: int
    new: int


class MarkerSet(Facts, frozen=True, tag="open_marker"):
    rule = "markers"

    names: tuple[str, ...]
    marker: str
    on: bool
    turns: int = 0


class MarkerRanOut(Facts, frozen=True, tag="open_marker_out"):
    rule = "markers"

    who: str
    marker: str


class Rolled(Facts, frozen=True, tag="open_rolled"):
    rule = "rolls"

    who: str
    label: Words
    roll: RolledDice


class RolledTotal(Facts, frozen=True, tag="open_rolled_total"):
    """What players read of a roll that used a number which they may not know."""

    rule = "rolls"

    who: str
    label: Words
    total: int


# The map


class MapSet(Facts, frozen=True, tag="open_map"):
    rule = "map"


class PartyWaits(Facts, frozen=True, tag="open_party_waits"):
    """The players' tokens were put beside a map that has fog."""

    rule = "fog"


class GridSet(Facts, frozen=True, tag="open_grid"):
    quiet = True
    rule = "map"


class DoorUsed(Facts, frozen=True, tag="open_door"):
    rule = "fog"

    who: str
    open: bool


class MarkSet(Facts, frozen=True, tag="open_mark"):
    quiet = True

    who: Words
    shape: str
    on: bool


# The turn order


class PlaceTyped(Facts, frozen=True, tag="open_place"):
    rule = "turns"

    who: str
    value: float


class OrderEdited(Facts, frozen=True, tag="open_order_edited"):
    quiet = True
    rule = "turns"


class OrderLeft(Facts, frozen=True, tag="open_order_left"):
    rule = "turns"

    who: str


class RoundBegan(Facts, frozen=True, tag="open_round"):
    rule = "turns"

    round: int


class TurnBegan(Facts, frozen=True, tag="open_turn"):
    rule = "turns"

    # Nothing, for a turn that the reader may not know of.
    who: str


class TurnEnded(Facts, frozen=True, tag="open_turn_ended"):
    """It comes before all that follows from it, so that Undo names this."""

    quiet = True


class OrderEnded(Facts, frozen=True, tag="open_order_ended"):
    rule = "turns"


# Cards and random tables


class DeckSet(Facts, frozen=True, tag="open_deck"):
    rule = "cards"

    deck: str
    on: bool
    edited: bool = False


class Shuffled(Facts, frozen=True, tag="open_shuffled"):
    rule = "cards"

    deck: str
    count: int
    promise: str
    # The cut.
    roll: RolledDice


class KeyShown(Facts, frozen=True, tag="open_key"):
    """All that it takes to work a shuffle out again, and the order that it gave."""

    rule = "cards"

    deck: str
    key: str
    promise: str
    cut: tuple[int, ...]
    order: tuple[tuple[int, str], ...]


class CardsDrawn(Facts, frozen=True, tag="open_drawn"):
    rule = "cards"

    who: Words
    deck: str
    count: int
    # Empty for a reader who may not see them.
    cards: tuple[str, ...]
    face_up: bool = False
    # Of the shuffle that they came from, and how many cards had been drawn since it.
    promise: str = ""
    after: int = 0


class CardMoved(Facts, frozen=True, tag="open_card"):
    rule = "cards"

    who: Words
    deck: str
    # Empty for a reader who may not see it.
    card: str
    # "table", "discards" or "hand".
    to: str
    # Whose hand, if it is not their own.
    taker: Words = ""


class CardsCleared(Facts, frozen=True, tag="open_cleared"):
    rule = "cards"

    who: Words
    cards: tuple[str, ...]


class TableSet(Facts, frozen=True, tag="open_table"):
    rule = "tables"

    table: str
    on: bool


class TableRolled(Facts, frozen=True, tag="open_table_rolled"):
    rule = "tables"

    who: Words
    table: str
    roll: RolledDice
    # The row, with the rolls within it made, as in a `RolledSentence`.
    text: str
    inline: tuple[RolledDice, ...]
    around: tuple[str, ...]
