"""Lines that people draw on the map. Each fight and each map scene has its own."""

from engine.core.errors import NotYours, require
from engine.core.game.steps import Step
from engine.core.messages import _
from webapp.tables.commands.journal import Draw, Erase
from webapp.tables.parts.journal import Drawing
from webapp.tables.request import Request, step_to
from webapp.tables.table import Table

MAX_DRAWINGS = 200


def draw(request: Request, command: Draw) -> Step[Table]:
    table, viewer, drawings = request.table, request.who.viewer, _in_sight(request)
    has_map = table.scene.is_map if table.hides_game_from(viewer) else request.game.ui.mapped
    require(has_map, _("There is no map to draw on."))
    require(len(drawings) < MAX_DRAWINGS, _("The map holds {limit} lines. Erase some first.", limit=MAX_DRAWINGS))
    points = tuple(tuple(round(number, 2) for number in point) for point in command.points)
    return _with_drawings(request, (*drawings, Drawing(request.next_seq, viewer.person, points)))


def erase(request: Request, command: Erase) -> Step[Table]:
    drawings, who = _in_sight(request), request.who
    meant = [drawing for drawing in drawings if command.drawing in (None, drawing.id)]
    erased = {drawing.id for drawing in meant if who.manages or drawing.person == who.viewer.person}
    if meant and not erased:
        raise NotYours(_("You can erase only your own lines."))
    left = tuple(drawing for drawing in drawings if drawing.id not in erased)
    return _with_drawings(request, left)


def _in_sight(request: Request) -> tuple[Drawing, ...]:
    table = request.table
    return table.scene.drawings if table.hides_game_from(request.who.viewer) else table.journal.drawings


def _with_drawings(request: Request, drawings: tuple[Drawing, ...]) -> Step[Table]:
    table = request.table
    if table.hides_game_from(request.who.viewer):
        return step_to(table.with_scene(drawings=drawings))
    return step_to(table.with_journal(drawings=drawings))
