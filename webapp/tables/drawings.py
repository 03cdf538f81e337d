"""Lines that people draw on the map. They last until they are erased or the next game begins."""

from engine.core.errors import NotYours, require
from engine.core.game.steps import Step
from webapp.tables.commands import Draw, Erase
from webapp.tables.request import Request
from webapp.tables.table import Drawing, Table

MAX_DRAWINGS = 200


def draw(request: Request, command: Draw) -> Step[Table]:
    table, viewer = request.table, request.who.viewer
    require(request.game.ui.mapped and not table.curtained(viewer), "There is no map to draw on.")
    require(len(table.drawings) < MAX_DRAWINGS, f"The map holds {MAX_DRAWINGS} lines. Erase some first.")
    points = tuple(tuple(round(number, 2) for number in point) for point in command.points)
    return request.step(drawings=(*table.drawings, Drawing(request.seq + 1, viewer.person, points)))


def erase(request: Request, command: Erase) -> Step[Table]:
    drawings, who = request.table.drawings, request.who
    meant = [drawing for drawing in drawings if command.drawing in (None, drawing.id)]
    gone = [drawing for drawing in meant if who.manages or drawing.person == who.viewer.person]
    if meant and not gone:
        raise NotYours("You can erase only your own lines.")
    return request.step(drawings=tuple(drawing for drawing in drawings if drawing not in gone))
