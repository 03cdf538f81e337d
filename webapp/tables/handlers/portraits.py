"""Pictures for pieces, which must follow a piece when its id changes."""

from collections.abc import Mapping

from engine.core.errors import NotYours, require
from engine.core.game.steps import Step
from engine.core.game.viewer import GM
from engine.core.messages import _
from engine.core.rules import naming
from webapp.tables import log
from webapp.tables.commands.journal import CropPortrait, SetPortrait
from webapp.tables.request import Request, step_to
from webapp.tables.table import Table
from webapp.tables.visibility import pieces_in_sight


def set_portrait(request: Request, command: SetPortrait) -> Step[Table]:
    table = request.table
    _check_own(request, command.piece)
    check_picture(request, command.picture)
    portraits = table.journal.portraits | {command.piece: command.picture}
    return step_to(table.with_journal(portraits={piece: picture for piece, picture in portraits.items() if picture}))


def crop(request: Request, command: CropPortrait) -> Step[Table]:
    journal = request.table.journal
    _check_own(request, command.piece)
    require(command.piece in journal.portraits, _("That piece has no picture."))
    return step_to(request.table.with_journal(crops=journal.crops | {journal.portraits[command.piece]: command.crop}))


def _check_own(request: Request, piece: str) -> None:
    seat = pieces_in_sight(request.table, request.game, request.who.viewer).get(piece)
    if seat is None or not request.who.viewer.controls(seat):
        raise NotYours(_("You can give a picture only to a piece of your own."))


def check_picture(request: Request, picture: str) -> None:
    require(not picture or request.has_picture(picture), _("That picture has not been uploaded to this table."))


def after_step(request: Request, step: Step[Table]) -> dict[str, str]:
    """A picture follows its piece to a new id. A new piece that is given the id of one that has gone gets none."""
    table, rules, portraits = step.state, request.game.rules, step.state.journal.portraits
    is_a_guest_up = table.has_guest_up or request.table.has_guest_up
    if not portraits or is_a_guest_up or table.fight.scenario != request.table.fight.scenario:
        return portraits
    before = rules.pieces(rules.view(request.table.game, GM))
    after = rules.pieces(rules.view(table.game, GM))
    kept = {piece: picture for piece, picture in portraits.items() if piece in before or piece not in after}
    return _renumbered(kept, naming.new_ids(step.events))


def as_at(request: Request, seq: int) -> dict[str, str]:
    """Today's portraits, each under the id that its piece had at that step."""
    portraits = request.table.journal.portraits
    if not portraits:
        return portraits
    for event in log.standing_events(request.entries(), seq):
        portraits = _renumbered(portraits, {new: old for old, new in naming.new_ids([event]).items()})
    return portraits


def _renumbered(portraits: dict[str, str], moved: Mapping[str, str]) -> dict[str, str]:
    stayed = {piece: picture for piece, picture in portraits.items() if piece not in (*moved, *moved.values())}
    return stayed | {moved[piece]: picture for piece, picture in portraits.items() if piece in moved}
