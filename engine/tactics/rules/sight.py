"""The line from the centre of one tile to the centre of another."""

from functools import lru_cache
from typing import Literal

from engine.tactics.model.grid import Grid, Tile
from engine.tactics.model.state import Battle

BLOCKING_RISE = 2

# A closed door counts as a wall.
Obstacle = Literal["wall", "hill"]


def obstacle(battle: Battle, origin: Tile, target: Tile) -> Obstacle | None:
    """What blocks the line. Through an exact corner, it is enough that one side is clear."""
    return _obstacle(battle.grid, battle.open_doors, origin, target)


# Each technique of a unit looks along the same lines.
@lru_cache(maxsize=2048)
def _obstacle(grid: Grid, open_doors: tuple[int, ...], origin: Tile, target: Tile) -> Obstacle | None:
    ceiling = max(grid.height(origin), grid.height(target)) + BLOCKING_RISE

    def between(here: Tile, onward: Tile) -> Obstacle | None:
        if grid.barred(here, onward, open_doors, to_sight=True):
            return "wall"
        return "hill" if grid.height(onward) >= ceiling else None

    def by_way_of(side: Tile, here: Tile, onward: Tile) -> Obstacle | None:
        first, second = between(here, side), between(side, onward)
        return "wall" if second == "wall" else first or second

    x, y = origin
    wide, tall = abs(target[0] - x), abs(target[1] - y)
    step_x = 1 if target[0] > x else -1
    step_y = 1 if target[1] > y else -1
    while (here := (x, y)) != target:
        # How far along the line the next edge of each kind lies, scaled to whole numbers.
        to_vertical_edge = (1 + 2 * abs(x - origin[0])) * tall
        to_horizontal_edge = (1 + 2 * abs(y - origin[1])) * wide
        if to_vertical_edge <= to_horizontal_edge:
            x += step_x
        if to_horizontal_edge <= to_vertical_edge:
            y += step_y
        if to_vertical_edge == to_horizontal_edge:
            found = by_way_of((x, here[1]), here, (x, y)) and by_way_of((here[0], y), here, (x, y))
        else:
            found = between(here, (x, y))
        if found:
            return found
    return None
