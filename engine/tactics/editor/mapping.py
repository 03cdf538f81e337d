"""Making maps: an empty one, one from a floor plan, and zones to start with."""

import re
from collections.abc import Iterator
from heapq import nsmallest
from math import ceil, dist

from engine.core.content import floors
from engine.core.content.drafts import Raw
from engine.core.content.floor_plans import MAX_SQUARES, Backdrop, Barrier, Plan, Segment
from engine.core.content.forms import Problem
from engine.core.words import counted
from engine.tactics.model.content import UNPLACED
from engine.tactics.model.grid import IMPASSABLE, OPEN, Door, Edge, Grid, Tile

_ZONE = 12
# Where the zones of the first to the fourth clan are suggested, as shares of the floor, and how they face.
_CORNERS = (((0.1, 0.5), "east"), ((0.9, 0.5), "west"), ((0.5, 0.1), "south"), ((0.5, 0.9), "north"))


def flat(columns: int, rows: int) -> Grid:
    return Grid(("0" * columns,) * rows, (OPEN * columns,) * rows)


def summary(grid: Grid) -> str:
    size = f"{len(grid.heights[0]) if grid.heights else 0} × {len(grid.heights)} tiles"
    return size + "".join(f", {counted(len(edges), word)}" for word, edges in _edges(grid) if edges)


def check(grid: Grid) -> Iterator[Problem]:
    columns = len(grid.heights[0]) if grid.heights else 0
    if not (0 < columns <= MAX_SQUARES and len(grid.heights) <= MAX_SQUARES):
        yield ("heights",), f"A map is from 1 to {MAX_SQUARES} tiles each way."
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
    _keep_to(scenario, _ground(scenario["grid"]))
    clans = scenario["clans"]
    if all(clan["zone"] for clan in clans) or not (floor := _floor(scenario["grid"])):
        return
    (west, east), (north, south) = ((min(each), max(each)) for each in zip(*floor, strict=True))
    for clan, ((across, down), facing) in zip(clans, _CORNERS, strict=False):
        if not clan["zone"]:
            free = floor - {tuple(tile) for other in clans for tile in other["zone"]}
            size = min(max(_ZONE, len(clan["units"]) + 2), len(floor) // (len(clans) + 1))
            zone = _nearest(free, (west + across * (east - west), north + down * (south - north)), size)
            clan |= {"zone": list(map(list, zone)), "facing": facing}


def keep_to_floor(scenario: Raw) -> None:
    floor = _floor(scenario["grid"])
    if not all(tuple(tile) in floor for clan in scenario["clans"] for tile in clan["zone"]):
        for clan in scenario["clans"]:
            clan["zone"] = []
    _keep_to(scenario, floor)


def _keep_to(scenario: Raw, tiles: set[Tile]) -> None:
    clans = scenario["clans"]
    for holder, name in (*((clan, "zone") for clan in clans), (scenario["hold"] or {"tiles": []}, "tiles")):
        holder[name] = [tile for tile in holder[name] if tuple(tile) in tiles]
    for unit in (unit for clan in clans for unit in clan["units"] if tuple(unit["start"]) not in tiles):
        unit["start"] = list(UNPLACED)


def _ground(grid: Raw) -> set[Tile]:
    return {(x, y) for y, row in enumerate(grid["kinds"]) for x, kind in enumerate(row) if kind != IMPASSABLE}


def _floor(grid: Raw) -> set[Tile]:
    def steps(edges: list[Raw]) -> set[floors.Step]:
        return {Edge(edge["x"], edge["y"], edge["side"]).tiles for edge in edges}

    return floors.floor(floors.Layout(_ground(grid), steps(grid["walls"] + grid["windows"]), steps(grid["doors"])))


def _nearest(tiles: set[Tile], place: tuple[float, float], count: int) -> list[Tile]:
    return nsmallest(count, tiles, key=lambda tile: (dist(tile, place), tile))


def _edges(grid: Grid) -> tuple[tuple[str, tuple[Edge, ...]], ...]:
    return ("wall", grid.walls), ("door", grid.doors), ("window", grid.windows)


def _crossed(grid: Grid, segment: Segment) -> Iterator[Edge]:
    for before, after in floors.crossed(segment.a, segment.b):
        if before in grid and after in grid:
            yield Edge(*after, "west" if before[1] == after[1] else "north")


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
