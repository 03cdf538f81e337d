"""Cells, snapping and distances, on squares, on hexes and with no grid."""

from collections.abc import Iterator
from itertools import count
from math import dist, floor, hypot, sqrt

from engine.api import Place, Words
from engine.open.messages.terms import Terms
from engine.open.model.ground import Grid, Ground

# Tokens can wait this many cells beyond each edge of the map.
MARGIN = 3
# Between two rows of hexes, as a share of the cell size.
_ROW_STEP = sqrt(3) / 2

Cell = tuple[int, int]


def cell_at(grid: Grid, place: Place) -> Cell:
    """Hexes have axial coordinates. With no grid, there are squares that nobody sees."""
    x, y = ((place[axis] - grid.origin[axis]) / grid.size for axis in (0, 1))
    if grid.kind == "hex_rows":
        return _nearest_hex(x - y / _ROW_STEP / 2, y / _ROW_STEP)
    if grid.kind == "hex_columns":
        return _nearest_hex(y - x / _ROW_STEP / 2, x / _ROW_STEP)
    return floor(x), floor(y)


def centre(grid: Grid, cell: Cell) -> Place:
    along, across = cell
    offset = (along + 0.5, across + 0.5)
    if grid.kind == "hex_rows":
        offset = (along + across / 2, across * _ROW_STEP)
    elif grid.kind == "hex_columns":
        offset = (across * _ROW_STEP, along + across / 2)
    return rounded((grid.origin[0] + offset[0] * grid.size, grid.origin[1] + offset[1] * grid.size))


def snapped(grid: Grid, place: Place, size: float) -> Place:
    """Where a token of this size stands. On squares, one of an even size has its centre on a corner."""
    if grid.kind == "none":
        return rounded(place)
    if grid.kind == "square" and size >= 2 and round(size) % 2 == 0:
        half = grid.size / 2
        x, y = centre(grid, cell_at(grid, (place[0] + half, place[1] + half)))
        return rounded((x - half, y - half))
    return centre(grid, cell_at(grid, place))


def cells_apart(grid: Grid, a: Place, b: Place) -> float:
    if grid.kind == "none":
        return dist(a, b) / grid.size
    start, end = cell_at(grid, a), cell_at(grid, b)
    dx, dy = end[0] - start[0], end[1] - start[1]
    if grid.kind != "square":
        return max(abs(dx), abs(dy), abs(dx + dy))
    diagonal, longer = sorted((abs(dx), abs(dy)))
    return {
        "one": longer,
        "alternating": longer + diagonal // 2,
        "two": longer + diagonal,
        "exact": hypot(dx, dy),
    }[grid.diagonals]


def in_words(grid: Grid, cells: float) -> Words:
    length = round(cells * grid.scale, 1 if cells * grid.scale >= 10 else 2)
    return Terms.distance(int(length) if length == int(length) else length, grid.unit)


def map_length(grid: Grid, length: float) -> float:
    """From the scene's units to the map's own."""
    return length / grid.scale * grid.size


def cells_round(grid: Grid, place: Place) -> Iterator[Place]:
    """The centre of every cell, in rings from the one at this place."""
    x, y = cell_at(grid, place)
    yield centre(grid, (x, y))
    for ring in count(1):
        sides = [(dx, dy) for dx in (ring, -ring) for dy in range(-ring, ring + 1)]
        sides += [(dx, dy) for dy in (ring, -ring) for dx in range(1 - ring, ring)]
        for dx, dy in sorted(sides, key=lambda step: hypot(*step)):
            yield centre(grid, (x + dx, y + dy))


def is_on(ground: Ground, place: Place) -> bool:
    return 0 <= place[0] <= ground.width and 0 <= place[1] <= ground.height


def kept_near(ground: Ground, place: Place, margin: float) -> Place:
    """The nearest place within this margin of the map."""
    x, y = place
    return rounded((min(max(x, -margin), ground.width + margin), min(max(y, -margin), ground.height + margin)))


def rounded(place: Place) -> Place:
    # Adding zero turns -0.0 into 0.0, and a whole number into a float, so that equal places are the same bytes.
    return round(place[0], 3) + 0.0, round(place[1], 3) + 0.0


def _nearest_hex(q: float, r: float) -> Cell:
    s = -q - r
    near_q, near_r, near_s = round(q), round(r), round(s)
    off_q, off_r, off_s = abs(near_q - q), abs(near_r - r), abs(near_s - s)
    if off_q > off_r and off_q > off_s:
        return -near_r - near_s, near_r
    return (near_q, -near_q - near_s) if off_r > off_s else (near_q, near_r)
