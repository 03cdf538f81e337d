"""The turn order's strip and its editor, and what the banner says of it."""

from collections.abc import Sequence

from msgspec import UNSET, UnsetType

from engine.api import Data, Region, Words, _
from engine.open.model.state import Board, View
from engine.open.model.tokens import Token
from engine.open.model.turns import Entry
from engine.open.rules import sight, turns
from engine.open.ui import controls
from engine.open.ui.board_tokens import initials

# Of a longer order the strip has a stretch, so that a turn costs no more to send. The editor has it all.
_MAX_IN_STRIP = 30


class Row(Data, frozen=True):
    key: str
    name: str
    value: str
    hidden: bool
    # The rest are empty for an entry that is no token.
    owner: str = ""
    colour: str = ""
    emblem: str = ""
    picture: str = ""
    initials: str = ""
    crop: int | UnsetType = UNSET
    token_hidden: bool = False


def whose_turn(view: View) -> Words:
    order = view.board.order
    if order.current:
        return _("It is {who}’s turn.", who=turns.name_of(view.board, order.current))
    if order.round:
        return _("It is the GM’s turn.")
    return _("Free play: move and roll whenever you like.") if controls.plays(view) else _("Free play.")


def strip(view: View) -> Region:
    own = controls.own_tokens(view)
    board, order = view.board, view.board.order
    entries = order.entries
    if len(entries) > _MAX_IN_STRIP:
        start = next((index for index, entry in enumerate(entries) if entry.key == order.current), 0)
        entries = (*entries[start:], *entries[:start])[:_MAX_IN_STRIP]
    plays, is_gm = controls.plays(view), sight.is_gm(view.viewer)
    has_turn = bool(order.current) and turns.seat_of(board, order.current) in view.viewer.seats
    value = {
        "round": order.round,
        "current": order.current,
        "rows": [_row(board, entry) for entry in entries],
        "more": len(order.entries) - len(entries),
        "gm": plays and is_gm,
        "ends_turn": plays and has_turn,
        "edits": bool(own) or (plays and is_gm and bool(entries)),
        "has_bars": any(number.look == "bar" for token in own for number in token.numbers),
    }
    return Region("open/panels/turn_strip.html", value)


def editor(view: View, selected: Sequence[Token]) -> Region | None:
    if not controls.plays(view):
        return None
    board, order, is_gm = view.board, view.board.order, sight.is_gm(view.viewer)
    listed = {entry.key for entry in order.entries}
    rows = [_row(board, entry) for entry in order.entries]
    value = {
        "gm": is_gm,
        "round": order.round,
        "current": order.current,
        "dice": order.dice,
        "rows": [(controls.key_of(row.key), row, is_gm or row.owner in view.viewer.seats) for row in rows],
        "selected": [token.id for token in selected],
        "name": selected[0].name if selected else "",
        # A locked token is scenery.
        "unlisted": [token.id for token in controls.own_tokens(view) if not (token.id in listed or token.locked)],
    }
    return Region("open/panels/turn_order.html", value)


def _row(board: Board, entry: Entry) -> Row:
    value, token = f"{entry.value:.10g}", board.by_id.get(entry.key)
    if token is None:
        return Row(entry.key, turns.name_of(board, entry.key), value, entry.hidden)
    look = (token.colour, token.emblem, token.picture, initials(token.name), token.crop)
    return Row(entry.key, token.name, value, entry.hidden, token.owner, *look, token.hidden)
