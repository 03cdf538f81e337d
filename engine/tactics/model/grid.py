"""The map: tiles with a height and a kind, walls and doors on their edges, and the four directions."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator
from functools import cached_property, lru_cache
from typing import Literal

from engine.api import Backdrop, Data, FogSetting, Large, Name, Place, Refusal, _, stock_name
from engine.tactics.messages.refusals import Refused

Tile = tuple[int, int]
Facing = Literal["north", "east", "south", "west"]
# Of a unit, as its attacker sees it.
Side = Literal["front", "side", "behind"]
STEPS: dict[Facing, Tile] = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}

OPEN, ROUGH, IMPASSABLE = ".", "~", "#"
# In a view under fog.
UNKNOWN = "?"
_WALL, _WINDOW = -1, -2


class Edge(Data, frozen=True):
    """The north or west edge of a tile."""

    x: int
    y: int
    side: Literal["north", "west"]

    @property
    def tiles(self) -> tuple[Tile, Tile]:
        x, y = self.x, self.y
        return (x - 1, y) if self.side == "west" else (x, y - 1), (x, y)

    @property
    def name(self) -> str:
        """Its middle, as the fog names doors."""
        return f"{self.x},{self.y}.5" if self.side == "west" else f"{self.x}.5,{self.y}"


class Door(Edge, frozen=True):
    # At the start.
    open: bool = False
    locked: bool = False
    # A wall to the players, until the GM reveals it.
    secret: bool = False


class Grid(Large, frozen=True):
    """A string for each row, north to south, and a character for each tile. Heights are digits in base 36."""

    heights: tuple[str, ...]
    kinds: tuple[str, ...]
    walls: tuple[Edge, ...] = ()
    doors: tuple[Door, ...] = ()
    # These stop a step, but not a line of sight.
    windows: tuple[Edge, ...] = ()
    backdrop: Backdrop | None = None
    overhead: bool = False
    name: Name = stock_name(_("Map"))
    # An imported map brings this to a scenario that is made on it.
    fog: FogSetting | None = None
    # It is drawn as stone, and not as grass and water.
    underground: bool = False

    def __contains__(self, tile: Tile) -> bool:
        x, y = tile
        return 0 <= y < len(self.heights) and 0 <= x < len(self.heights[0])

    def passable(self, tile: Tile) -> bool:
        return tile in self and self.kind(tile) != IMPASSABLE

    def passable_tiles(self) -> list[Tile]:
        """Row by row, from the north-west corner."""
        return [(x, y) for y, row in enumerate(self.kinds) for x, kind in enumerate(row) if kind != IMPASSABLE]

    def height(self, tile: Tile) -> int:
        return self.levels[tile[1]][tile[0]]

    def kind(self, tile: Tile) -> str:
        return self.kinds[tile[1]][tile[0]]

    def rise(self, origin: Tile, target: Tile) -> int:
        """In levels. It is below 0 for a drop."""
        levels = self.levels
        return levels[target[1]][target[0]] - levels[origin[1]][origin[0]]

    def barred(self, a: Tile, b: Tile, open_doors: Container[int], *, to_sight: bool = False) -> bool:
        """Whether a wall, a closed door or a window stands between two neighbouring tiles."""
        barrier = self._barriers.get((a, b) if a < b else (b, a))
        if barrier is None or (to_sight and barrier == _WINDOW):
            return False
        return barrier in (_WALL, _WINDOW) or barrier not in open_doors

    def doors_beside(self, tile: Tile) -> list[int]:
        return self._doors_by_tile.get(tile, [])

    def around(self, centre: Tile, radius: int) -> Iterator[Tile]:
        for dy in range(-radius, radius + 1):
            for dx in range(abs(dy) - radius, radius - abs(dy) + 1):
                if (tile := step(centre, (dx, dy))) in self:
                    yield tile

    def tile(self, name: str) -> Tile:
        found = re.fullmatch(r"([0-9]{1,4}),([0-9]{1,4})", name)
        if not found or (tile := (int(found[1]), int(found[2]))) not in self:
            raise Refusal(Refused.no_such_tile)
        return tile

    @cached_property
    def levels(self) -> list[tuple[int, ...]]:
        return list(map(_row_levels, self.heights))

    @cached_property
    def barred_doors(self) -> frozenset[int]:
        """Those that no unit can open."""
        return frozenset(number for number, door in enumerate(self.doors) if door.locked or door.secret)

    @cached_property
    def _doors_by_tile(self) -> dict[Tile, list[int]]:
        found = defaultdict(list)
        for number, door in enumerate(self.doors):
            for tile in door.tiles:
                found[tile].append(number)
        return found

    @cached_property
    def _barriers(self) -> dict[tuple[Tile, Tile], int]:
        """A door's number, `_WALL` or `_WINDOW`."""
        fixed = {window.tiles: _WINDOW for window in self.windows} | {wall.tiles: _WALL for wall in self.walls}
        return {door.tiles: n for n, door in enumerate(self.doors)} | fixed


# Under fog, each move makes a new map that has most of the last one's rows.
@lru_cache(maxsize=1024)
def _row_levels(row: str) -> tuple[int, ...]:
    return tuple(int(digit, 36) for digit in row)


def name_of(tile: Tile) -> str:
    return f"{tile[0]},{tile[1]}"


def centre_of(tile: Tile) -> Place:
    return tile[0] + 0.5, tile[1] + 0.5


def step(tile: Tile, by: Tile) -> Tile:
    return tile[0] + by[0], tile[1] + by[1]


def distance(a: Tile, b: Tile) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])
