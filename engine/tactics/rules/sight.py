"""The line from the centre of one tile to the centre of another. Fog uses the same one."""

from functools import lru_cache, partial

from engine.api import TileObstacle, line_obstacle
from engine.tactics.model.grid import Grid, Tile
from engine.tactics.model.state import Battle


def obstacle(battle: Battle, origin: Tile, target: Tile) -> TileObstacle | None:
    return _obstacle(battle.grid, battle.open_doors, origin, target)


# Each technique of a unit looks along the same lines.
@lru_cache(maxsize=2048)
def _obstacle(grid: Grid, open_doors: tuple[int, ...], origin: Tile, target: Tile) -> TileObstacle | None:
    return line_obstacle(grid.levels, partial(grid.barred, open_doors=open_doors, to_sight=True), origin, target)
