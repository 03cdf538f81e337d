"""The Cards tab, the face-up cards on the board, and the hand on a player's own page."""

from collections.abc import Iterable, Mapping

from engine.api import Data, Region, Tab, Words, _, remembered
from engine.open.messages.terms import Terms
from engine.open.model.cards import FACE_DOWN, MAX_CARDS, Deck, RandomTable
from engine.open.model.state import View
from engine.open.model.tokens import GM_SEAT
from engine.open.rules import deck_lists, random_tables, sight, table_lists

TAB = Tab("cards", _("Cards"), "open/cards/tab.js")
# The latest of the face-up cards. More would cover the map.
_ON_THE_BOARD = 12


class Face(Data, frozen=True):
    """A card that the viewer can see."""

    deck: str
    number: int
    name: str
    picture: str

    @property
    def key(self) -> str:
        return f"{self.number} {self.deck}"


def tab(view: View, players: Mapping[str, str], asked: Mapping[str, str]) -> Region:
    board, viewer = view.board, view.viewer
    is_gm = sight.is_gm(viewer) and not viewer.borrowed
    if is_gm and "deck" in asked:
        deck = next((deck for deck in board.decks if deck.name == asked["deck"]), None)
        text = deck_lists.written(deck.cards) if deck else ""
        name = deck.name if deck else ""
        return Region("open/cards/deck_editor.html", {"name": name, "text": text, "most": MAX_CARDS})
    if is_gm and "table" in asked:
        table = next((table for table in board.tables if table.name == asked["table"]), None)
        text = table_lists.written(table) if table else ""
        return Region("open/cards/table_editor.html", {"table": table, "text": text})

    own = _own_seats(view)
    names: dict[str, Words] = {**{seat.id: seat.name for seat in board.seats}, **players, GM_SEAT: Terms.gm}
    takers = [seat for seat in names if seat in players or seat == GM_SEAT]
    value = {
        "gm": is_gm,
        "acts": bool(own) and not viewer.borrowed,
        "seat": own[0] if own else "",
        "takers": [(seat, names[seat]) for seat in takers],
        "picked": asked.get("card", ""),
        "decks": [_deck(deck, own, names) for deck in board.decks],
        "tables": [(table.name, table.notation, table.shared) for table in board.tables],
        "rows": {table.name: _rows(table) for table in board.tables if table.name == asked.get("rows")},
    }
    return Region("open/cards/tab.html", value)


def on_the_board(view: View) -> Region:
    return _on_the_board(view.board.decks, _own_seats(view))


def own_hand(view: View) -> Region | None:
    own = _own_seats(view)
    hands = [(deck.name, cards) for deck in view.board.decks if (cards := _held(deck, own))]
    return Region("open/cards/own_hand.html", hands) if hands else None


@remembered
def _on_the_board(decks: tuple[Deck, ...], own: tuple[str, ...]) -> Region:
    laid = [face for deck in decks for face in _faces(deck, deck.laid)]
    held = sum(len(_held(deck, own)) for deck in decks)
    value = {"laid": laid[-_ON_THE_BOARD:], "more": max(0, len(laid) - _ON_THE_BOARD), "held": held, "acts": bool(own)}
    return Region("open/cards/face_up.html", value)


def _own_seats(view: View) -> tuple[str, ...]:
    return (GM_SEAT,) if sight.is_gm(view.viewer) else view.viewer.seats


def _deck(deck: Deck, own: tuple[str, ...], names: Mapping[str, Words]) -> dict[str, object]:
    others = (hand for hand in deck.hands if hand.seat not in own)
    return {
        "name": deck.name,
        "left": len(deck.pile),
        "shuffle": deck.shuffle,
        "hand": _held(deck, own),
        "laid": _faces(deck, deck.laid),
        "discards": _faces(deck, reversed(deck.discards)),
        "others": [(h.seat, names.get(h.seat, h.seat), len(h.cards), _faces(deck, h.cards)) for h in others],
    }


def _held(deck: Deck, seats: tuple[str, ...]) -> list[Face]:
    return _faces(deck, (card for hand in deck.hands if hand.seat in seats for card in hand.cards))


def _faces(deck: Deck, cards: Iterable[int]) -> list[Face]:
    seen = (card for card in cards if card != FACE_DOWN)
    return [Face(deck.name, card, deck.cards[card].name, deck.cards[card].picture) for card in seen]


@remembered
def _rows(table: RandomTable) -> list[tuple[int, int, str, str, str]]:
    """Each one's range and text, and its chance as a fraction and in hundredths."""
    rows = zip(table.ranges, table.rows, random_tables.chances(table), strict=True)
    return [(low, high, row.text, str(chance), f"{float(chance * 100):.3g}") for (low, high), row, chance in rows]
