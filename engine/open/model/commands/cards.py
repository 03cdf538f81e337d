"""Commands for decks and random tables."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta

from engine.api import Change, Command, Name, Reference
from engine.open.model.cards import MAX_CARDS, Cards, StandardDeck, TableDice, TableRows

Count = Annotated[int, Meta(ge=1, le=MAX_CARDS)]
TypedList = Annotated[str, Meta(max_length=70_000)]


class SaveDeck(Change, frozen=True, tag="save_deck"):
    """Adds a deck, or puts it in the place of the one that it `replaces`. New cards are gathered and shuffled."""

    name: Name
    cards: Cards
    replaces: Reference = ""

    def pictures(self) -> Iterable[str]:
        return {card.picture for card in self.cards}


class WriteDeck(Change, frozen=True, tag="write_deck"):
    """`SaveDeck`, with the cards as a person types them."""

    name: Name
    text: TypedList
    replaces: Reference = ""


class AddStandardDeck(Change, frozen=True, tag="standard_deck"):
    """If the name is taken, it gets a number."""

    name: Name
    kind: StandardDeck = "52"


class RemoveDeck(Change, frozen=True, tag="remove_deck"):
    deck: Reference


class ShuffleDeck(Change, frozen=True, tag="shuffle"):
    """Shuffles the discards into the pile, or with `gather` every card.

    With `show_key` too, everyone can check the shuffle before this one, and so learns who held what.
    """

    deck: Reference
    gather: bool = False
    show_key: bool = False


class DrawCards(Command, frozen=True, tag="draw_cards"):
    """Into the sender's hand, or face up onto the table."""

    deck: Reference
    count: Count = 1
    face_up: bool = False


class DealCards(Change, frozen=True, tag="deal"):
    """So many to each of these seats. If they are left out, to each seat that has a player."""

    deck: Reference
    count: Count = 1
    seats: Annotated[tuple[Reference, ...], Meta(max_length=100)] | None = None


class MoveCard(Command, frozen=True, tag="move_card"):
    """A card of the sender's hand, or a face-up one. It goes to a `seat`'s hand, which is by default their own."""

    deck: Reference
    card: Annotated[int, Meta(ge=0, lt=MAX_CARDS)]
    to: Literal["table", "discards", "hand"]
    seat: Reference = ""


class ClearCards(Command, frozen=True, tag="clear_cards"):
    """Discards a deck's face-up cards."""

    deck: Reference


class SaveTable(Change, frozen=True, tag="save_table"):
    name: Name
    rows: TableRows
    shared: bool = False
    replaces: Reference = ""
    dice: TableDice = 1


class WriteTable(Change, frozen=True, tag="write_table"):
    """`SaveTable`, with the rows as a person types them."""

    name: Name
    text: TypedList
    shared: bool = False
    replaces: Reference = ""


class RemoveTable(Change, frozen=True, tag="remove_table"):
    table: Reference


class RollTable(Command, frozen=True, tag="roll_table"):
    """A `secret` roll is for the GM and the sender."""

    table: Reference
    secret: bool = False
