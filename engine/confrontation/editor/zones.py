"""Deployment zones to start with: a strip at each end of the table, or of the floor within its walls."""

from heapq import heappop, heappush
from math import floor

import shapely

from engine.api import Cell, FloorLayout, find_floor, long_call, steps_crossed, steps_from
from engine.confrontation.model.content import Ground, Position

_ZONE_SHARE = 0.25
_MAX_ZONE_SHARE = 0.48
_MAX_CORNERS = 200
# The floor is found on a grid. Half of the smallest base is fine enough, and a very large table gets a coarser one.
_MIN_CELL = 1.25
_MAX_CELLS_ACROSS = 160


class Floor:
    """The part of a table on which to fight."""

    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._cell = max(_MIN_CELL, max(ground.width, ground.depth) / _MAX_CELLS_ACROSS)
        columns, rows = (max(1, floor(length / self._cell)) for length in (ground.width, ground.depth))
        self._layout = FloorLayout({(x, y) for x in range(columns) for y in range(rows)}, set(), set())
        for wall in ground.walls:
            line = shapely.LineString([self._in_cells(wall.a), self._in_cells(wall.b)])
            # A draft's wall may run far off the table, and every cell of its length would be kept.
            if ends := shapely.get_coordinates(shapely.clip_by_rect(line, -1, -1, columns + 2, rows + 2)).tolist():
                (self._layout.doors if wall.door else self._layout.walls).update(steps_crossed(ends[0], ends[-1]))
        self._cells = find_floor(self._layout)

    def holds(self, place: Position) -> bool:
        x, y = self._in_cells(place)
        cell = floor(x), floor(y)
        return cell in self._cells or cell not in self._layout.cells

    def holds_zone(self, zone: list[Position]) -> bool:
        shape = shapely.Polygon(zone) if len(zone) >= 3 else shapely.Polygon()
        outside = [self._centre(cell) for cell in self._layout.cells - self._cells]
        return not (outside and shapely.intersects_xy(shape, outside).any())

    def middle(self) -> Position:
        if self._cells == self._layout.cells:
            return self._ground.width / 2, self._ground.depth / 2
        x, y = (sum(cell[axis] for cell in self._cells) / len(self._cells) for axis in (0, 1))
        return self._centre(min(self._cells, key=lambda cell: (abs(cell[0] - x) + abs(cell[1] - y), cell)))

    def zone(self, side: int, area: float) -> list[Position]:
        """The first side's is in the west. Within walls it grows to `area`, as far as the floor allows."""
        if self._cells == self._layout.cells:
            return _strip(self._ground, side)
        share = min(max(_ZONE_SHARE, area / (len(self._cells) * self._cell**2)), _MAX_ZONE_SHARE)
        return self._outline(self._from_end(side, round(share * len(self._cells))))

    def _from_end(self, side: int, count: int) -> list[Cell]:
        """Fills the floor from one end, as water would if the table were tipped that way."""
        sign = -1 if side else 1
        first = min((sign * x, sign * y) for x, y in self._cells)
        waiting, seen, filled = [first], {first}, list[Cell]()
        while waiting and len(filled) < count:
            x, y = heappop(waiting)
            filled.append((sign * x, sign * y))
            for onward, step in steps_from(filled[-1]):
                order = sign * onward[0], sign * onward[1]
                if onward in self._cells and step not in self._layout.walls and order not in seen:
                    seen.add(order)
                    heappush(waiting, order)
        return filled

    @long_call
    def _outline(self, cells: list[Cell]) -> list[Position]:
        """A wall may run through the outer half of a cell, so the outline goes through the cells' centres."""
        squares = shapely.coverage_union_all([shapely.box(x, y, x + 1, y + 1) for x, y in cells])
        parts = shapely.get_parts(squares.buffer(-0.501, join_style="mitre"))
        if not len(parts):
            return []
        shape, tolerance = shapely.Polygon(max(parts, key=lambda part: part.area).exterior), 0.01
        while len(corners := shapely.get_coordinates(shape.simplify(tolerance)).tolist()) > _MAX_CORNERS:
            tolerance *= 2
        return [(round(x * self._cell, 2), round(y * self._cell, 2)) for x, y in corners[:-1]]

    def _in_cells(self, place: Position) -> Position:
        return place[0] / self._cell, place[1] / self._cell

    def _centre(self, cell: Cell) -> Position:
        return round((cell[0] + 0.5) * self._cell, 2), round((cell[1] + 0.5) * self._cell, 2)


def _strip(ground: Ground, side: int) -> list[Position]:
    edge, inner = ground.width * side, ground.width * abs(side - _ZONE_SHARE)
    return [(edge, 0), (inner, 0), (inner, ground.depth), (edge, ground.depth)]
