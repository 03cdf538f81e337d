"""Which steps the ground allows, and the cheapest ways across it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from heapq import heappop, heappush

from engine.tactics.model.grid import ROUGH, STEPS, UNKNOWN, Grid, Tile, step

ROUGH_COST = 2
# More than any two tiles differ in height.
ANY_JUMP = 36
_DIAGONALS = ((1, 1), (1, -1), (-1, 1), (-1, -1))

# Each tile reached, with its cost and the tile before it.
Routes = dict[Tile, tuple[int, Tile]]
# Where a step leads, its cost, and the tiles on which an enemy would stop it.
_Step = tuple[Tile, int, tuple[Tile, ...]]


class Pathfinder:
    """The steps open to a given Jump. Each tile's are worked out once, when a search first comes to it."""

    def __init__(self, grid: Grid, open_doors: tuple[int, ...], jump: int, diagonals: bool) -> None:
        self._grid = grid
        self._open_doors = frozenset(open_doors)
        self._jump = jump
        self._diagonals = _DIAGONALS if diagonals else ()
        self._known: dict[Tile, list[_Step]] = {}

    def search(
        self, starts: Iterable[Tile], most: int, enemies: frozenset[Tile] = frozenset()
    ) -> Iterator[tuple[Tile, tuple[int, Tile]]]:
        """The entries of `Routes`, the cheapest first, since a caller may need only a few."""
        found: set[Tile] = set()
        frontier = sorted((0, start, start) for start in starts)
        while frontier:
            cost, tile, before = heappop(frontier)
            if tile in found:
                continue
            found.add(tile)
            yield tile, (cost, before)
            if tile not in self._known:
                self._known[tile] = list(self._steps(tile))
            for onward, price, touched in self._known[tile]:
                if cost + price <= most and onward not in found and enemies.isdisjoint(touched):
                    heappush(frontier, (cost + price, onward, tile))

    def price(self, tile: Tile, onward: Tile) -> int | None:
        """Of one step, or None if the ground does not allow it."""
        return next((price for to, price, _touched in self._steps(tile) if to == onward), None)

    def _steps(self, tile: Tile) -> Iterator[_Step]:
        for onward in (step(tile, by) for by in STEPS.values()):
            if self.is_open(tile, onward):
                yield onward, self._cost(onward), (onward,)
        for onward in (step(tile, by) for by in self._diagonals):
            # A diagonal step cuts no corner: both ways round it must be open.
            corners = ((onward[0], tile[1]), (tile[0], onward[1]))
            both_open = all(self.is_open(tile, corner) and self.is_open(corner, onward) for corner in corners)
            if both_open and self._within_jump(tile, onward):
                yield onward, self._cost(onward), (onward, *corners)

    def is_open(self, tile: Tile, onward: Tile) -> bool:
        if not (self._grid.passable(onward) and self._within_jump(tile, onward)):
            return False
        return not self._grid.barred(tile, onward, self._open_doors)

    def _within_jump(self, tile: Tile, onward: Tile) -> bool:
        """Ground that has not been seen is taken for level."""
        grid = self._grid
        return abs(grid.rise(tile, onward)) <= self._jump or UNKNOWN in (grid.kind(tile), grid.kind(onward))

    def _cost(self, tile: Tile) -> int:
        return ROUGH_COST if self._grid.kind(tile) == ROUGH else 1


pathfinder = lru_cache(maxsize=32)(Pathfinder)
