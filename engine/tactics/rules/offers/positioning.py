"""The tile that a Move suggests."""

from functools import lru_cache
from heapq import nsmallest

from msgspec.structs import replace

from engine.tactics.model.grid import Tile, distance
from engine.tactics.model.state import Battle, Unit
from engine.tactics.rules import movement, targeting, to_hit
from engine.tactics.rules.paths import Pathfinder, Routes, pathfinder
from engine.tactics.rules.unit_traits import Use

# Further off than this, the straight distance is guide enough.
_HORIZON = 30
# A unit sets out for the tiles to be held this many rounds before they count.
_ROUNDS_TO_GET_THERE = 2
# These bound the work in a large battle. No sample reaches them.
_MAX_ENEMIES_WEIGHED = 10
_MAX_TILES_WEIGHED = 120


def best_tile(battle: Battle, unit: Unit, tiles: list[Tile]) -> Tile:
    """The tile with the best attack, or else the one nearest to the fight or to the tiles to be held."""
    holding = False
    goals = frozenset(enemy.tile for enemy in battle.enemies(unit))
    if battle.hold and battle.round + _ROUNDS_TO_GET_THERE >= battle.hold.round:
        holding, goals = True, frozenset(battle.hold.tiles)
    nearest_goals = nsmallest(_MAX_ENEMIES_WEIGHED, goals, key=lambda goal: distance(unit.tile, goal))
    every_door = tuple(range(len(battle.grid.doors)))
    walks = _walks(pathfinder(battle.grid, every_door, movement.jump(battle, unit), False), goals)
    attacks = _best_attacks(battle, unit, tiles)

    def steps_to_goal(tile: Tile) -> int:
        if tile in walks:
            return walks[tile][0]
        return _HORIZON + min((distance(tile, goal) for goal in nearest_goals), default=0)

    def worth(tile: Tile) -> tuple[bool, int, int, int]:
        attack, steps = attacks.get(tile, 0), steps_to_goal(tile)
        # Of two tiles with the same attack, the one further from the enemy is safer.
        keeps_away = attack and not holding
        return holding and tile in goals, attack, steps if keeps_away else -steps, battle.grid.height(tile)

    return max(tiles, key=worth)


def _best_attacks(battle: Battle, unit: Unit, tiles: list[Tile]) -> dict[Tile, int]:
    """The best To Hit of its weapon against one of the nearest enemies. Of very many tiles, an even spread is tried."""
    reach = targeting.longest_range(battle, unit, unit.sheet.weapon)
    enemies = nsmallest(_MAX_ENEMIES_WEIGHED, battle.enemies(unit), key=lambda enemy: distance(enemy.tile, unit.tile))
    furthest = max(distance(unit.tile, tile) for tile in tiles)
    reachable = [enemy for enemy in enemies if distance(unit.tile, enemy.tile) <= furthest + reach]
    in_range = {}
    for tile in tiles:
        if near := [enemy for enemy in reachable if distance(tile, enemy.tile) <= reach]:
            in_range[tile] = tuple(near)
    spacing = 1 + len(in_range) // _MAX_TILES_WEIGHED
    return {tile: _best_attack(battle, unit, tile, in_range[tile]) for tile in list(in_range)[::spacing]}


# The bot weighs again the tiles that its offers were chosen from.
@lru_cache(maxsize=512)
def _best_attack(battle: Battle, unit: Unit, tile: Tile, enemies: tuple[Unit, ...]) -> int:
    use = Use(replace(unit, tile=tile), unit.sheet.weapon)
    reached = [enemy for enemy in enemies if targeting.in_reach(battle, use.user, use.technique, enemy.tile)]
    return max((to_hit.roll(battle, use, enemy).bonus for enemy in reached), default=0)


@lru_cache(maxsize=32)
def _walks(finder: Pathfinder, goals: frozenset[Tile]) -> Routes:
    return dict(finder.search(goals, _HORIZON))
