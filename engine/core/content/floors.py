"""Finds the floor of a map among its walls, so that sides start inside a building and not round it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import ceil

Cell = tuple[int, int]
"""A square of a map, by its column and row."""
CellStep = tuple[Cell, Cell]
"""The step between two neighbouring cells, with the western or northern one first."""

# A step goes between points just off the cells' centres, so that a wall through a centre leaves the cell on one side.
_MIDDLE = (0.5013, 0.5007)
# Of a room's outline, how much may lie open, as at an archway.
_MAX_OPEN_SHARE = 0.15
# A building smaller than this is a feature of an outdoor map.
_MIN_SHARE_OF_MAP = 0.05
_MIN_CELLS = 12
_MIN_SHARE_OF_LARGEST = 0.25


@dataclass(frozen=True)
class FloorLayout:
    """A map as cells, with the steps between them that walls and doors block."""

    # Those that can be stood on.
    cells: set[Cell]
    # Windows count as walls.
    walls: set[CellStep]
    doors: set[CellStep]


def steps_crossed(a: tuple[float, float], b: tuple[float, float]) -> Iterator[CellStep]:
    """The steps that a line crosses. They run along the middle of each row and each column."""
    for along, across in ((0, 1), (1, 0)):
        start, end = sorted((a, b), key=lambda point: point[across])
        for line in range(ceil(start[across] - _MIDDLE[across]), ceil(end[across] - _MIDDLE[across])):
            share = (line + _MIDDLE[across] - start[across]) / (end[across] - start[across])
            beyond = ceil(start[along] + share * (end[along] - start[along]) - _MIDDLE[along])
            yield ((line, beyond - 1), (line, beyond)) if along else ((beyond - 1, line), (beyond, line))


def find_floor(layout: FloorLayout) -> set[Cell]:
    """The largest set of rooms that doors join, or on an outdoor map the largest stretch of ground."""
    if not layout.walls:
        return max(_regions(layout.cells, set()), key=len, default=set())
    barriers = layout.walls | layout.doors
    rooms = _regions(_between_barriers(layout.cells, barriers), barriers)
    indoors = {cell for room in rooms if _is_closed(room, layout.cells, barriers) for cell in room}
    least = max(_MIN_CELLS, _MIN_SHARE_OF_MAP * len(layout.cells))
    buildings = [region for region in _regions(indoors, layout.walls) if len(region) >= least]
    # Solid rock between corridors is walled all round too, but has no door.
    doorsteps = {cell for door in layout.doors for cell in door}
    with_doors = [building for building in buildings if building & doorsteps]
    return max(with_doors or buildings or _open_ground(layout), key=len, default=set())


def steps_from(cell: Cell) -> Iterable[tuple[Cell, CellStep]]:
    """Each neighbour, with the step to it."""
    x, y = cell
    west, north, east, south = (x - 1, y), (x, y - 1), (x + 1, y), (x, y + 1)
    return (west, (west, cell)), (north, (north, cell)), (east, (cell, east)), (south, (cell, south))


def _open_ground(layout: FloorLayout) -> list[set[Cell]]:
    """Without the scraps behind doors: a hut, or the corners of lawn round a hall that fills the map."""
    parts = _regions(layout.cells, layout.walls | layout.doors)
    least = _MIN_SHARE_OF_LARGEST * max(map(len, parts), default=0)
    return _regions({cell for part in parts if len(part) >= least for cell in part}, layout.walls)


def _regions(cells: set[Cell], barriers: set[CellStep]) -> list[set[Cell]]:
    left, regions = set(cells), []
    for first in sorted(cells):
        if first not in left:
            continue
        left.remove(first)
        region = [first]
        for cell in region:
            for onward, step in steps_from(cell):
                if onward in left and step not in barriers:
                    left.remove(onward)
                    region.append(onward)
        regions.append(set(region))
    return regions


def _between_barriers(cells: set[Cell], barriers: set[CellStep]) -> set[Cell]:
    """Those with a barrier, however far, in at least three of the four directions. The fourth may be an archway."""
    # For each row and each column, the first and the last place that has a barrier just before it.
    spans: dict[tuple[int, int], tuple[int, int]] = {}
    for before, after in barriers:
        axis = 0 if before[1] == after[1] else 1
        line, place = (axis, after[1 - axis]), after[axis]
        first, last = spans.get(line, (place, place))
        spans[line] = min(first, place), max(last, place)

    def directions(cell: Cell, axis: int) -> int:
        span = spans.get((axis, cell[1 - axis]))
        return (span[0] <= cell[axis]) + (cell[axis] < span[1]) if span else 0

    return {cell for cell in cells if directions(cell, 0) + directions(cell, 1) >= 3}


def _is_closed(room: set[Cell], cells: set[Cell], barriers: set[CellStep]) -> bool:
    outline = [(onward, step) for cell in room for onward, step in steps_from(cell) if onward not in room]
    open_steps = sum(onward in cells and step not in barriers for onward, step in outline)
    return open_steps <= _MAX_OPEN_SHARE * len(outline)
