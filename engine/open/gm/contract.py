"""The open table's `Gm`. The changes that all games share become its own commands."""

from collections.abc import Sequence
from functools import lru_cache

from engine.api import (
    FOG_CHANGES,
    GM,
    AddPiece,
    Button,
    Change,
    Choice,
    Command,
    CopyPiece,
    Dice,
    FogChange,
    FreeRow,
    Gm,
    GmScreen,
    Group,
    HidePiece,
    Plan,
    RemovePiece,
    RenamePiece,
    Row,
    ScreenNumber,
    Step,
    Switch,
    _,
    require,
)
from engine.open.gm import spreadsheets
from engine.open.messages.refusals import Refused
from engine.open.model.commands import tokens as commands
from engine.open.model.commands.ground import SetMap
from engine.open.model.state import Board, View
from engine.open.model.tokens import MAX_AMOUNT, Token
from engine.open.rules import dispatch, fog

_PLAIN = "token"


class OpenGm(Gm[Board, View]):
    changes = (*dispatch.CHANGES, *FOG_CHANGES, AddPiece, CopyPiece, RemovePiece, HidePiece, RenamePiece)

    def override(self, state: Board, change: Change, dice: Dice) -> Step[Board]:
        if isinstance(change, FogChange):
            return dispatch.played(state, GM, change, dice, fog.change)
        return dispatch.played(state, GM, _as_command(change), dice)

    def for_map(self, plan: Plan) -> Change:
        return SetMap(plan)

    def for_rows(self, rows: Sequence[FreeRow]) -> Change:
        return commands.ImportTokens(spreadsheets.tokens_from(rows))

    def screen(self, view: View) -> GmScreen:
        groups = []
        for seat in self.rules.seats(view):
            if rows := tuple(_row(token) for token in view.board.tokens if token.owner == seat.id):
                groups.append(Group(seat.id, seat.name, rows))
        *players, gm = (Choice(seat.id, seat.name) for seat in self.rules.seats(view))
        return GmScreen(tuple(groups), kinds=(Choice(_PLAIN, _("A plain token")),), sides=(gm, *players))


def _as_command(change: Change) -> Command:
    match change:
        case AddPiece():
            require(change.kind == _PLAIN, Refused.no_such_kind)
            return commands.AddToken("Token", owner=change.side, hidden=change.hidden)
        case CopyPiece():
            return commands.CopyTokens((change.piece,))
        case RemovePiece():
            return commands.RemoveTokens((change.piece,))
        case HidePiece():
            return commands.HideTokens((change.piece,), change.hidden)
        case RenamePiece():
            return commands.EditTokens((change.piece,), name=change.name)
    return change


@lru_cache(maxsize=2048)
def _row(token: Token) -> Row:
    """With its bars and counters. The rest of its numbers are on its sheet."""
    numbers = tuple(
        ScreenNumber(
            each.name, each.name, each.value, -MAX_AMOUNT, MAX_AMOUNT, commands.NudgeNumber(token.id, each.name)
        )
        for each in token.numbers
        if each.look != "sheet"
    )
    label = _("Hidden") if token.hidden else _("Hide")
    hide = Switch(label, token.hidden, HidePiece(token.id, not token.hidden), _("Only its owner and you know of it."))
    deeds = (Button(_("Copy"), CopyPiece(token.id)), Button(_("Remove"), RemovePiece(token.id)))
    return Row(
        token.id,
        token.name,
        token.emblem,
        numbers,
        secrets=(hide,),
        deeds=deeds,
        colour=token.colour,
        picture=token.picture,
    )
