"""The map's regions. Under fog a player learns the ground bit by bit, so it comes in parts, and a move sends few."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from engine.api import Large, Region
from engine.tactics.model.grid import UNKNOWN, Edge, Grid
from engine.tactics.model.state import Battle

_SIDE = 16


class _Part(Large, frozen=True):
    x: int
    y: int
    heights: tuple[str, ...]
    kinds: tuple[str, ...]
    walls: tuple[Edge, ...]
    windows: tuple[Edge, ...]


def regions(battle: Battle) -> Mapping[str, Region]:
    if battle.share and battle.share.hides:
        return _in_parts(battle.grid)
    return {"terrain": _data("terrain", battle.grid), "terrain-parts": Region("tactics/terrain_parts.html", [])}


def _data(name: str, value: object) -> Region:
    return Region("table/data.html", (name, value))


@lru_cache(maxsize=32)
def _in_parts(grid: Grid) -> Mapping[str, Region]:
    columns, rows = len(grid.heights[0]), len(grid.heights)
    walls, windows = _by_band(grid.walls), _by_band(grid.windows)
    parts: dict[str, Region] = {}
    for y in range(0, rows, _SIDE):
        band = slice(y, y + _SIDE)
        parts |= _band(y, grid.heights[band], grid.kinds[band], tuple(walls[y]), tuple(windows[y]))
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


@lru_cache(maxsize=128)
def _band(
    y: int, heights: tuple[str, ...], kinds: tuple[str, ...], walls: tuple[Edge, ...], windows: tuple[Edge, ...]
) -> Mapping[str, Region]:
    """One row of parts. A move leaves most of the rows as they were."""
    parts = {}
    for x in range(0, len(heights[0]), _SIDE):
        after = x + _SIDE
        part = _Part(
            x,
            y,
            heights=tuple(row[x:after] for row in heights),
            kinds=tuple(row[x:after] for row in kinds),
            walls=tuple(edge for edge in walls if x <= edge.x < after),
            windows=tuple(edge for edge in windows if x <= edge.x < after),
        )
        is_known = part.walls or part.windows or "".join(part.kinds).strip(UNKNOWN)
        parts[f"terrain-{x}-{y}"] = _data(f"terrain-{x}-{y}", part if is_known else None)
    return parts


def _by_band(edges: tuple[Edge, ...]) -> Mapping[int, list[Edge]]:
    found = defaultdict(list)
    for edge in edges:
        found[edge.y - edge.y % _SIDE].append(edge)
    return found
