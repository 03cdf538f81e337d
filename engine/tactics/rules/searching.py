"""Ways across the ground that a view knows, for units that see no enemy."""

from collections.abc import Container
from functools import lru_cache

from engine.api import search_route
from engine.tactics.model.grid import Tile, centre_of
from engine.tactics.model.state import Battle, Unit
from engine.tactics.rules import movement
from engine.tactics.rules.paths import Pathfinder, pathfinder

_LONGEST_WAY = 60


def through_doors(battle: Battle, unit: Unit) -> Pathfinder:
    """As if every door that can be opened were open."""
    grid = battle.grid
    doors = tuple(door for door in range(len(grid.doors)) if door not in grid.barred_doors)
    return pathfinder(grid, doors, movement.jump(battle, unit), False)


@lru_cache(maxsize=32)
def route(battle: Battle, unit: Unit, patrol: int) -> list[Tile]:
    """From its own tile to the nearest unknown one, or else to one out of sight that `patrol` picks."""
    assert battle.share is not None
    places = search_route(battle.share, centre_of(unit.tile), patrol, through_doors(battle, unit).is_open)
    return [unit.tile, *((int(x), int(y)) for x, y in places)]


def way_to(battle: Battle, unit: Unit, goals: Container[Tile]) -> list[Tile]:
    """From its own tile to the nearest goal, through open doors only. It is empty if there is none."""
    finder = pathfinder(battle.grid, battle.open_doors, movement.jump(battle, unit), battle.options.diagonals)
    ways, enemies = {}, frozenset(enemy.tile for enemy in battle.enemies(unit))
    for tile, way in finder.search([unit.tile], _LONGEST_WAY, enemies):
        ways[tile] = way
        if tile in goals:
            return movement.traced(ways, tile)
    return []
