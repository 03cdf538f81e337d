"""The line from the centre of one tile to the centre of another."""

from itertools import pairwise

from engine.tactics.grid import Tile
from engine.tactics.state import Battle

BLOCKING_RISE = 2


def obstacle(battle: Battle, origin: Tile, target: Tile) -> str:
    """What blocks the line, or nothing. Through an exact corner, it is enough that one side is clear."""
    grid = battle.grid
    ceiling = max(grid.height(origin), grid.height(target)) + BLOCKING_RISE

    def blocking(*way: Tile) -> str:
        if any(grid.barred(a, b, battle.open_doors, to_sight=True) for a, b in pairwise(way)):
            return "a wall or a closed door"
        return "higher ground" if any(grid.height(tile) >= ceiling for tile in way[1:]) else ""

    (x, y), wide, tall = origin, abs(target[0] - origin[0]), abs(target[1] - origin[1])
    sx, sy = (1 if target[0] > x else -1), (1 if target[1] > y else -1)
    while (x, y) != target:
        # Which the line meets first: the next vertical edge (below 0), the next horizontal one, or their corner.
        race = (1 + 2 * abs(x - origin[0])) * tall - (1 + 2 * abs(y - origin[1])) * wide
        onward = (x + sx * (race <= 0), y + sy * (race >= 0))
        if race:
            found = blocking((x, y), onward)
        else:
            found = blocking((x, y), (x + sx, y), onward) and blocking((x, y), (x, y + sy), onward)
        if found:
            return found
        x, y = onward
    return ""
