"""Spreads over cells as far as walls allow: to find a room, and to find where to search for an enemy."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from random import Random

from engine.core.content.floors import Cell, CellStep, steps_from
from engine.core.errors import require
from engine.core.game.ui import Place
from engine.core.vision.joints import joints
from engine.core.vision.layout import Layout, MapWall
from engine.core.vision.masks import Lattice, Mask
from engine.core.vision.refusals import FogRefused
from engine.core.vision.shares import Share

# Ground that reaches the map's edge is outdoors if it is more than this share of the map.
_MAX_ROOM_AT_EDGE = 0.5
_PLACES_TRIED = 50


def room_at(layout: Layout, place: Place) -> Mask:
    """The cells that walls, windows and doors, open or closed, enclose with this place."""
    lattice = layout.lattice
    gaps = (MapWall((x, y), (end_x, end_y)) for x, y, end_x, end_y in joints(layout).tolist())
    barred = _barred((*layout.walls, *gaps), lattice.cell)
    room = [cell for cell, _ in _reached(lattice, lattice.cell_at(place), barred, lambda _a, _b: True)]
    at_edge = any(x in (0, lattice.columns - 1) or y in (0, lattice.rows - 1) for x, y in room)
    require(not at_edge or len(room) <= _MAX_ROOM_AT_EDGE * lattice.columns * lattice.rows, FogRefused.not_enclosed)
    return lattice.mask(room)


def search_route(share: Share, at: Place, patrol: int, can_step: Callable[[Cell, Cell], bool]) -> list[Place]:
    """For a bot that sees no enemy: the centres of the cells on its way, through any door not known to be locked.

    It leads to the nearest unknown cell. With none in reach, it leads to a cell out of sight that `patrol` picks,
    so keep that number for several turns. `can_step` is asked only about known cells. The route may be empty.
    """
    lattice = share.lattice
    barred = _barred(tuple(wall for wall in share.walls if wall.kind != "door" or wall.locked), lattice.cell)
    came_from: dict[Cell, Cell] = {}
    start, goal = lattice.cell_at(at), None
    for cell, before in _reached(lattice, start, barred, lambda a, b: b not in share.known or can_step(a, b)):
        came_from[cell] = before
        if cell not in share.known:
            goal = cell
            break
    if goal is None:
        cells, rng = sorted(came_from), Random(patrol)
        tried = (rng.choice(cells) for _ in range(_PLACES_TRIED))
        goal = next((cell for cell in tried if cell not in share.seen), start)
    route = []
    while goal != start:
        route.append(lattice.centre(goal))
        goal = came_from[goal]
    return route[::-1]


@lru_cache(maxsize=8)
def _barred(walls: tuple[MapWall, ...], cell: float) -> frozenset[CellStep]:
    return frozenset(step for wall in walls for step in wall.steps(cell))


def _reached(
    lattice: Lattice, start: Cell, barred: frozenset[CellStep], can_step: Callable[[Cell, Cell], bool]
) -> Iterator[tuple[Cell, Cell]]:
    """Each cell with the one before it, the nearest first."""
    queue, found = [start], {start}
    yield start, start
    for cell in queue:
        for onward, step in steps_from(cell):
            on_map = 0 <= onward[0] < lattice.columns and 0 <= onward[1] < lattice.rows
            if on_map and onward not in found and step not in barred and can_step(cell, onward):
                found.add(onward)
                queue.append(onward)
                yield onward, cell
