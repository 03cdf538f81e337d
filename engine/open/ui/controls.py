"""What the sheet, the quick menu and the turn order have in common."""

from collections.abc import Mapping
from typing import get_args
from zlib import crc32

from engine.api import Words
from engine.open.messages.terms import COLOURS, Terms
from engine.open.model.state import Board, View
from engine.open.model.tokens import GM_SEAT, Colour, Token
from engine.open.rules import sight

COLOUR_NAMES = tuple((colour, COLOURS[colour]) for colour in get_args(Colour))


def plays(view: View) -> bool:
    """A GM who is looking as a player gets no controls."""
    viewer = view.viewer
    return not viewer.borrowed and (sight.is_gm(viewer) or bool(viewer.seats))


def may_edit(view: View, token: Token) -> bool:
    return plays(view) and (sight.is_gm(view.viewer) or token.owner in view.viewer.seats)


def own_tokens(view: View) -> tuple[Token, ...]:
    if not plays(view):
        return ()
    if sight.is_gm(view.viewer):
        return view.board.tokens
    seats = view.viewer.seats
    return tuple([token for token in view.board.tokens if token.owner in seats])


def seat_names(board: Board, players: Mapping[str, str]) -> dict[str, Words]:
    """A taken seat goes by its player's name."""
    return {GM_SEAT: Terms.gm, **{seat.id: players.get(seat.id) or seat.name for seat in board.seats}}


def key_of(name: str) -> str:
    """For an element's id, so that what is being typed stays with its row when other rows come and go."""
    return f"{crc32(name.casefold().encode()):x}"
