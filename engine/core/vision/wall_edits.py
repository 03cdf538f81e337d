"""Drawing and erasing walls. Each function gives all of the map's walls afterwards."""

from collections.abc import Iterator
from math import dist

from msgspec.structs import replace

from engine.core.content.floor_plans import MAX_SEGMENTS
from engine.core.errors import require
from engine.core.game.ui import Place
from engine.core.vision.layout import Layout, MapWall
from engine.core.vision.masks import squared_distance
from engine.core.vision.refusals import FogRefused

# In cells: how near a click must be to a wall, and how near a new wall must lie to one that it replaces.
_CLICK, _ALONG = 1.0, 0.4


def with_wall(layout: Layout, drawn: MapWall) -> tuple[MapWall, ...]:
    if layout.tiled:
        new = list(_edges(layout, drawn))
        require(new, FogRefused.too_short)
        taken = {wall.name for wall in new}
        walls = (*(wall for wall in layout.walls if wall.name not in taken), *new)
    else:
        require(dist(drawn.a, drawn.b) > layout.joint, FogRefused.too_short)
        near = _ALONG * layout.lattice.cell
        walls = (*(part for wall in layout.walls for part in _left_by(wall, drawn, near)), drawn)
    require(len(walls) <= max(MAX_SEGMENTS, len(layout.walls)), FogRefused.too_many_walls(MAX_SEGMENTS))
    return walls


def without_wall(layout: Layout, at: Place) -> tuple[MapWall, ...]:
    x, y, end_x, end_y = layout.ends.T
    away = squared_distance(at[0] - x, at[1] - y, end_x - x, end_y - y)
    require(len(away) and away.min() <= (_CLICK * layout.lattice.cell) ** 2, FogRefused.no_wall_there)
    nearest = int(away.argmin())
    return layout.walls[:nearest] + layout.walls[nearest + 1 :]


def _edges(layout: Layout, drawn: MapWall) -> Iterator[MapWall]:
    """The edge across each step that it crosses between two of the map's tiles."""
    for before, (x, y) in drawn.steps():
        if min(before) >= 0 and x < layout.lattice.columns and y < layout.lattice.rows:
            yield MapWall((x, y), (x, y + 1) if before[1] == y else (x + 1, y), drawn.kind)


def _left_by(wall: MapWall, drawn: MapWall, near: float) -> Iterator[MapWall]:
    """The parts of a wall that a new one does not lie along."""
    start, run = complex(*wall.a), complex(*wall.b) - complex(*wall.a)
    if not run:
        return
    # The real part is the share of the way along the wall, and the other is how far to its side.
    ends = sorted(((complex(*end) - start) / run for end in (drawn.a, drawn.b)), key=lambda end: end.real)
    first, last = ends[0].real, ends[1].real
    overlap = (min(last, 1) - max(first, 0)) * abs(run)
    if any(abs(end.imag * abs(run)) > near for end in ends) or overlap < min(near, abs(run) / 2):
        yield wall
        return
    cuts = [(round(cut.real, 3), round(cut.imag, 3)) for cut in (start + run * first, start + run * last)]
    if first * abs(run) > near / 10:
        yield replace(wall, b=cuts[0])
    if (1 - last) * abs(run) > near / 10:
        yield replace(wall, a=cuts[1])
