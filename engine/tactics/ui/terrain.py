"""The map's regions. Under fog a player learns the ground bit by bit, so it comes in parts, and a move sends few."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from itertools import product

from engine.api import Region
from engine.tactics.model.grid import UNKNOWN, Edge, Grid, Tile
from engine.tactics.model.state import Battle

_SIDE = 16


def regions(battle: Battle) -> Mapping[str, Region]:
    if battle.share and battle.share.hides:
        return _in_parts(battle.grid)
    return {"terrain": _data("terrain", battle.grid), "terrain-parts": Region("tactics/terrain_parts.html", [])}


def _data(name: str, value: object) -> Region:
    return Region("table/data.html", (name, value))


@lru_cache(maxsize=32)
def _in_parts(grid: Grid) -> Mapping[str, Region]:
    columns, rows = len(grid.heights[0]), len(grid.heights)
    walls, windows = _by_part(grid.walls), _by_part(grid.windows)
    parts = {}
    for y, x in product(range(0, rows, _SIDE), range(0, columns, _SIDE)):
        heights, kinds = ([row[x : x + _SIDE] for row in lines[y : y + _SIDE]] for lines in (grid.heights, grid.kinds))
        part = {"x": x, "y": y, "heights": heights, "kinds": kinds, "walls": walls[x, y], "windows": windows[x, y]}
        is_known = walls[x, y] or windows[x, y] or "".join(kinds).strip(UNKNOWN)
        parts[f"terrain-{x}-{y}"] = _data(f"terrain-{x}-{y}", part if is_known else None)
    outline = {
        **dict.fromkeys(("heights", "kinds", "walls", "windows"), ()),
        "columns": columns,
        "rows": rows,
        "doors": grid.doors,
        "backdrop": grid.backdrop,
        "overhead": grid.overhead,
        "underground": grid.underground,
    }
    listing = Region("tactics/terrain_parts.html", list(parts))
    return {"terrain": _data("terrain", outline), "terrain-parts": listing, **parts}


def _by_part(edges: tuple[Edge, ...]) -> Mapping[Tile, list[Edge]]:
    found = defaultdict(list)
    for edge in edges:
        found[edge.x - edge.x % _SIDE, edge.y - edge.y % _SIDE].append(edge)
    return found
