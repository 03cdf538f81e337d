"""A token's sheet."""

import re
from functools import lru_cache

from msgspec.structs import replace

from engine.api import Region, Words
from engine.open.model.state import View
from engine.open.model.tokens import Token
from engine.open.rules import sight
from engine.open.ui import controls
from engine.open.ui.board_tokens import initials

_ONE_WORD = re.compile(r"[\w ]+")


def sheet(view: View, token_id: str) -> Region:
    board = view.board
    token = board.by_id[token_id]
    owner = controls.seat_names(board, dict(board.players))[token.owner]
    # Without its place, so that a move does not send the sheet again.
    unplaced = replace(token, at=(0.0, 0.0))
    if not controls.may_edit(view, token):
        return Region(
            "open/panels/sheet_to_read.html", {"token": unplaced, "owner": owner, "initials": initials(token.name)}
        )
    return _editable(unplaced, owner, board.grid.unit, sight.is_gm(view.viewer), board.fog.on)


@lru_cache(maxsize=256)
def _editable(token: Token, owner: Words, unit: str, is_gm: bool, has_fog: bool) -> Region:
    value = {
        "token": token,
        "owner": owner,
        "initials": initials(token.name),
        "unit": unit,
        "gm": is_gm,
        "sets_sight": is_gm or not has_fog,
        "numbers": [(controls.key_of(number.name), number) for number in token.numbers],
        "rolls": [(controls.key_of(saved.name), saved) for saved in token.rolls],
        "spellings": [(_spelling(number.name), number.value) for number in token.numbers],
        "colours": controls.COLOUR_NAMES,
    }
    return Region("open/panels/sheet.html", value)


def _spelling(name: str) -> str:
    """How a roll names this number."""
    return f"@{name.replace(' ', '_')}" if _ONE_WORD.fullmatch(name) else f"@{{{name}}}"
