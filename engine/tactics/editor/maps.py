"""Making and checking maps: an empty one, or one from a floor plan."""

import re
from collections.abc import Iterator
from itertools import product
from math import ceil, dist

from engine.api import (
    MAX_SQUARES,
    Backdrop,
    Barrier,
    FogSetting,
    Lattice,
    Layout,
    MapWall,
    Plan,
    Problem,
    Segment,
    Words,
    _,
    joined,
    joints,
    n_,
    steps_crossed,
)
from engine.tactics.model.grid import OPEN, Door, Edge, Grid

# In tiles, from the middle of a narrow door to the middle of the wall that it replaces.
_NEAR_A_WALL = 0.8
# In tiles, the widest gap between two walls that is taken for a joint.
_JOINT = 0.12


def flat(columns: int, rows: int) -> Grid:
    return Grid(("0" * columns,) * rows, (OPEN * columns,) * rows)


def summary(grid: Grid) -> Words:
    columns, rows = _size(grid)
    parts = [_("{columns} × {rows} tiles", columns=columns, rows=rows)]
    if grid.walls:
        parts.append(n_("{n} wall", "{n} walls", len(grid.walls)))
    if grid.doors:
        parts.append(n_("{n} door", "{n} doors", len(grid.doors)))
    if grid.windows:
        parts.append(n_("{n} window", "{n} windows", len(grid.windows)))
    return joined(", ", parts)


def check(grid: Grid) -> Iterator[Problem]:
    columns, rows = _size(grid)
    if not (0 < columns <= MAX_SQUARES and rows <= MAX_SQUARES):
        yield ("heights",), _("A map is from 1 to {most} tiles each way.", most=MAX_SQUARES)
    for name, lines, allowed in (("heights", grid.heights, "0-9a-z"), ("kinds", grid.kinds, ".~#")):
        if len(lines) != rows or not all(re.fullmatch(f"[{allowed}]{{{columns}}}", line) for line in lines):
            yield (name,), _wrong_rows(rows, columns, allowed)
    for name, edges, misplaced in (
        ("walls", grid.walls, _("A wall must lie between two tiles of the map.")),
        ("doors", grid.doors, _("A door must lie between two tiles of the map.")),
        ("windows", grid.windows, _("A window must lie between two tiles of the map.")),
    ):
        if not all(tile in grid for edge in edges for tile in edge.tiles):
            yield (name,), misplaced


def _size(grid: Grid) -> tuple[int, int]:
    return len(grid.heights[0]) if grid.heights else 0, len(grid.heights)


def _wrong_rows(rows: int, columns: int, allowed: str) -> Words:
    return _(
        "There must be {rows} rows, each of {columns} characters out of {allowed}.",
        rows=rows,
        columns=columns,
        allowed=allowed,
    )


def from_plan(plan: Plan) -> Grid:
    """Each step that a wall crosses is blocked. Doors and windows are laid over the walls."""
    ground = flat(ceil(plan.width), ceil(plan.height))
    barriers: dict[Edge, Barrier] = {}
    for segment in (*plan.segments, *_joints(ground, plan)):
        if segment.kind == "wall":
            barriers |= dict.fromkeys(_crossed(ground, segment), "wall")
    for segment in plan.segments:
        if segment.kind != "wall":
            edges = list(_crossed(ground, segment)) or _nearest_wall(segment, barriers)
            barriers |= dict.fromkeys(edges, segment.kind)
    doors = {edge: kind == "open door" for edge, kind in barriers.items() if kind.endswith("door")}
    return Grid(
        ground.heights,
        ground.kinds,
        walls=tuple(edge for edge, kind in barriers.items() if kind == "wall"),
        doors=tuple(Door(edge.x, edge.y, edge.side, is_open) for edge, is_open in doors.items()),
        windows=tuple(edge for edge, kind in barriers.items() if kind == "window"),
        backdrop=Backdrop(plan.picture, 0, 0, plan.width, plan.height) if plan.picture else None,
        overhead=True,
        name=plan.name,
        fog=FogSetting("sight", True, plan.lights, explores=True) if barriers else None,
    )


def _joints(grid: Grid, plan: Plan) -> list[Segment]:
    """A step that passed through the gap at a joint would leave a whole tile's edge open."""
    layout = Layout(Lattice(*_size(grid)), tuple(MapWall(each.a, each.b) for each in plan.segments), joint=_JOINT)
    return [Segment((x, y), (end_x, end_y), "wall") for x, y, end_x, end_y in joints(layout).tolist()]


def _crossed(grid: Grid, segment: Segment) -> Iterator[Edge]:
    for before, after in steps_crossed(segment.a, segment.b):
        if before in grid and after in grid:
            yield Edge(*after, "west" if before[1] == after[1] else "north")


def _nearest_wall(door: Segment, barriers: dict[Edge, Barrier]) -> list[Edge]:
    """A door too narrow to cross any step takes the place of the nearest wall, or its room would be sealed."""
    x, y = (door.a[0] + door.b[0]) / 2, (door.a[1] + door.b[1]) / 2

    def away(edge: Edge) -> float:
        middle = (edge.x + 0.5, edge.y) if edge.side == "north" else (edge.x, edge.y + 0.5)
        return dist((x, y), middle)

    around = []
    for dx, dy in product((-1, 0, 1), repeat=2):
        around += [Edge(int(x) + dx, int(y) + dy, "north"), Edge(int(x) + dx, int(y) + dy, "west")]
    walls = [edge for edge in around if barriers.get(edge) == "wall" and away(edge) < _NEAR_A_WALL]
    return sorted(walls, key=away)[:1]
