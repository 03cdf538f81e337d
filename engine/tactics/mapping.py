"""Making maps: an empty one, one from a floor plan, and zones to start with."""

import re
from collections.abc import Iterator
from heapq import nsmallest
from math import ceil, dist

from engine.core.drafts import Raw
from engine.core.forms import Problem
from engine.core.plans import MOST_SQUARES, Backdrop, Barrier, Plan, Segment
from engine.core.words import counted
from engine.tactics.content import UNPLACED
from engine.tactics.grid import IMPASSABLE, OPEN, STEPS, Door, Edge, Grid, Tile, step

# A step goes between points just off the tiles' centres, so that a wall through a centre leaves the tile on one side.
_MIDDLE = (0.5013, 0.5007)
_ZONE = 12
# Where the zones of the first to the fourth clan are suggested, as shares of the map, and how they face.
_CORNERS = (((0.1, 0.5), "east"), ((0.9, 0.5), "west"), ((0.5, 0.1), "south"), ((0.5, 0.9), "north"))


def flat(columns: int, rows: int) -> Grid:
    return Grid(("0" * columns,) * rows, (OPEN * columns,) * rows)


def summary(grid: Grid) -> str:
    size = f"{len(grid.heights[0]) if grid.heights else 0} × {len(grid.heights)} tiles"
    return size + "".join(f", {counted(len(edges), word)}" for word, edges in _edges(grid) if edges)


def check(grid: Grid) -> Iterator[Problem]:
    columns = len(grid.heights[0]) if grid.heights else 0
    if not (0 < columns <= MOST_SQUARES and len(grid.heights) <= MOST_SQUARES):
        yield ("heights",), f"A map is from 1 to {MOST_SQUARES} tiles each way."
    for name, rows, allowed in (("heights", grid.heights, "0-9a-z"), ("kinds", grid.kinds, ".~#")):
        if len(rows) != len(grid.heights) or not all(re.fullmatch(f"[{allowed}]{{{columns}}}", row) for row in rows):
            yield (name,), f"There must be {len(grid.heights)} rows, each of {columns} characters out of {allowed}."
    for word, edges in _edges(grid):
        if not all(tile in grid for edge in edges for tile in edge.tiles):
            yield (f"{word}s",), f"A {word} must lie between two tiles of the map."


def from_plan(plan: Plan) -> Grid:
    """Each step that a wall crosses is blocked."""
    ground = flat(ceil(plan.width), ceil(plan.height))
    barriers: dict[Edge, Barrier] = {}
    for segment in (segment for segment in plan.segments if segment.kind == "wall"):
        barriers |= dict.fromkeys(_crossed(ground, segment), "wall")
    for segment in (segment for segment in plan.segments if segment.kind != "wall"):
        barriers |= dict.fromkeys(list(_crossed(ground, segment)) or _beside(segment, barriers), segment.kind)
    return Grid(
        ground.heights,
        ground.kinds,
        tuple(edge for edge, kind in barriers.items() if kind == "wall"),
        tuple(Door(e.x, e.y, e.side, kind == "open door") for e, kind in barriers.items() if kind.endswith("door")),
        tuple(edge for edge, kind in barriers.items() if kind == "window"),
        Backdrop(plan.picture, 0, 0, plan.width, plan.height) if plan.picture else None,
        overhead=True,
        name=plan.name,
    )


def mend(scenario: Raw) -> None:
    kinds, clans = scenario["grid"]["kinds"], scenario["clans"]
    ground = {(x, y) for y, row in enumerate(kinds) for x, kind in enumerate(row) if kind != IMPASSABLE}
    for holder, name in (*((clan, "zone") for clan in clans), (scenario["hold"] or {"tiles": []}, "tiles")):
        holder[name] = [tile for tile in holder[name] if tuple(tile) in ground]
    for unit in (unit for clan in clans for unit in clan["units"] if tuple(unit["start"]) not in ground):
        unit["start"] = list(UNPLACED)
    for clan, ((across, down), facing) in zip(clans, _CORNERS, strict=False):
        if ground and not clan["zone"]:
            free = _largest_room(scenario["grid"], ground) - {tuple(tile) for other in clans for tile in other["zone"]}
            size = min(max(_ZONE, len(clan["units"]) + 2), len(ground) // (len(clans) + 1))
            zone = _nearest(free, (across * (len(kinds[0]) - 1), down * (len(kinds) - 1)), size)
            clan |= {"zone": list(map(list, zone)), "facing": facing}


def _largest_room(grid: Raw, ground: set[Tile]) -> set[Tile]:
    """The most tiles that walls do not part from each other."""
    barred = {Edge(edge["x"], edge["y"], edge["side"]).tiles for edge in (*grid["walls"], *grid["windows"])}
    left, largest = set(ground), list[Tile]()
    while len(left) > len(largest):
        left.remove((room := [min(left)])[0])
        for tile in room:
            for onward in (step(tile, by) for by in STEPS.values()):
                if onward in left and (min(tile, onward), max(tile, onward)) not in barred:
                    left.remove(onward)
                    room.append(onward)
        largest = max(largest, room, key=len)
    return set(largest)


def _nearest(tiles: set[Tile], place: tuple[float, float], count: int) -> list[Tile]:
    return nsmallest(count, tiles, key=lambda tile: (dist(tile, place), tile))


def _edges(grid: Grid) -> tuple[tuple[str, tuple[Edge, ...]], ...]:
    return ("wall", grid.walls), ("door", grid.doors), ("window", grid.windows)


def _crossed(grid: Grid, segment: Segment) -> Iterator[Edge]:
    """Steps run along the lines through the middle of each row and each column."""
    for along, across in ((0, 1), (1, 0)):
        a, b = sorted((segment.a, segment.b), key=lambda point: point[across])
        for line in range(ceil(a[across] - _MIDDLE[across]), ceil(b[across] - _MIDDLE[across])):
            share = (line + _MIDDLE[across] - a[across]) / (b[across] - a[across])
            beyond = ceil(a[along] + share * (b[along] - a[along]) - _MIDDLE[along])
            edge = Edge(line, beyond, "north") if along else Edge(beyond, line, "west")
            if all(tile in grid for tile in edge.tiles):
                yield edge


def _beside(door: Segment, barriers: dict[Edge, Barrier]) -> list[Edge]:
    """A door too narrow to cross any step takes the place of the nearest wall, or its room would be sealed."""
    x, y = (door.a[0] + door.b[0]) / 2, (door.a[1] + door.b[1]) / 2
    near = {
        edge: dist((x, y), (edge.x + (side == "north") / 2, edge.y + (side == "west") / 2))
        for dx in (-1, 0, 1)
        for dy in (-1, 0, 1)
        for side in ("north", "west")
        if barriers.get(edge := Edge(int(x) + dx, int(y) + dy, side)) == "wall"
    }
    return [edge for edge in nsmallest(1, near, key=near.__getitem__) if near[edge] < 0.8]
