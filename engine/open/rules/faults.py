"""What must hold of every board, an imported one too."""

from collections.abc import Iterator

from engine.api import Words, _
from engine.open.model.cards import Deck
from engine.open.model.state import Board
from engine.open.model.tokens import GM_SEAT
from engine.open.model.turns import NAMED
from engine.open.rules import random_tables


def faults(board: Board) -> Iterator[Words]:
    seats, order = {GM_SEAT, *(seat.id for seat in board.seats)}, board.order
    if len(board.by_id) != len(board.tokens):
        yield _("Two tokens have the same id.")
    if not all(token.owner in seats for token in board.tokens):
        yield _("A token’s owner is not a seat.")
    keys = [entry.key for entry in order.entries]
    is_listed = order.current in keys if order.round else not order.current
    if not is_listed or len(set(keys)) != len(keys) or not all(k in board.by_id or k.startswith(NAMED) for k in keys):
        yield _("The turn order does not match the tokens.")
    doors = {index for index, wall in enumerate(board.ground.walls) if wall.kind == "door"}
    if not doors.issuperset(board.open_doors):
        yield _("An open door is not on the map.")
    for deck in board.decks:
        if not _is_whole(deck):
            yield _("The deck {deck} has lost or gained a card.", deck=deck.name)
    for table in board.tables:
        if not random_tables.can_be_rolled(table):
            yield _("The rows of {table} do not match its dice.", table=table.name)


def _is_whole(deck: Deck) -> bool:
    held = [card for hand in deck.hands for card in hand.cards]
    every = range(len(deck.cards))
    is_shuffle_sound = all(card in every for card in deck.shuffle.cards)
    return is_shuffle_sound and sorted((*deck.pile, *held, *deck.laid, *deck.discards)) == list(every)
