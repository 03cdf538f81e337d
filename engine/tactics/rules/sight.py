"""The line from the centre of one tile to the centre of another."""

from functools import lru_cache

from engine.tactics.model.grid import Grid, Tile
from engine.tactics.model.state import Battle

BLOCKING_RISE = 2
_WALL, _HILL = "a wall or a closed door", "higher ground"


def obstacle(battle: Battle, origin: Tile, target: Tile) -> str:
    """What blocks the line, or nothing. Through an exact corner, it is enough that one side is clear."""
    return _obstacle(battle.grid, battle.open_doors, origin, target)


# Each technique of a unit looks along the same lines.
@lru_cache(maxsize=2048)
def _obstacle(grid: Grid, open_doors: tuple[int, ...], origin: Tile, target: Tile) -> str:
    ceiling = max(grid.height(origin), grid.height(target)) + BLOCKING_RISE

    def blocking(here: Tile, onward: Tile) -> str:
        if grid.barred(here, onward, open_doors, to_sight=True):
            return _WALL
        return _HILL if grid.height(onward) >= ceiling else ""

    def blocking_by_way_of(side: Tile, here: Tile, onward: Tile) -> str:
        both = blocking(here, side), blocking(side, onward)
        return _WALL if _WALL in both else both[0] or both[1]

    (x, y), wide, tall = origin, abs(target[0] - origin[0]), abs(target[1] - origin[1])
    sx, sy = (1 if target[0] > x else -1), (1 if target[1] > y else -1)
    while (x, y) != target:
        # Which the line meets first: the next vertical edge (below 0), the next horizontal one, or their corner.
        race = (1 + 2 * abs(x - origin[0])) * tall - (1 + 2 * abs(y - origin[1])) * wide
        onward = (x + sx * (race <= 0), y + sy * (race >= 0))
        if race:
            found = blocking((x, y), onward)
        else:
            found = blocking_by_way_of((x + sx, y), (x, y), onward) and blocking_by_way_of((x, y + sy), (x, y), onward)
        if found:
            return found
        x, y = onward
    return ""
