"""The tile that a Move suggests."""

from functools import lru_cache
from heapq import nsmallest

from msgspec.structs import replace

from engine.tactics.model.grid import Tile, distance
from engine.tactics.model.state import Battle, Unit
from engine.tactics.rules import actions, searching, targeting, to_hit
from engine.tactics.rules.paths import Pathfinder, Routes
from engine.tactics.rules.unit_traits import Use

# Further off than this, the straight distance is guide enough.
_HORIZON = 30
# A unit sets out for the tiles to be held this many rounds before they count.
_ROUNDS_TO_GET_THERE = 2
# With no enemy in sight and no ground unknown, a unit heads for one place for this many rounds.
_ROUNDS_PER_PATROL = 4
# These bound the work in a large battle. No sample reaches them.
_MAX_ENEMIES_WEIGHED = 10
_MAX_FRIENDS_WEIGHED = 3
_MAX_TILES_WEIGHED = 120


def best_tile(battle: Battle, unit: Unit, tiles: list[Tile]) -> Tile:
    """A tile to heal from, or the one with the best attack, or the nearest to the fight or to the tiles to hold."""
    holding = False
    goals = frozenset(enemy.tile for enemy in battle.enemies(unit))
    if battle.hold and battle.hold.tiles and battle.round + _ROUNDS_TO_GET_THERE >= battle.hold.round:
        holding, goals = True, frozenset(battle.hold.tiles)
    if battle.share and (battle.phase == "explore" or not goals):
        route = searching.route(battle, unit, battle.round // _ROUNDS_PER_PATROL)
        goals = frozenset(route[:_HORIZON][-1:])
    nearest_goals = nsmallest(_MAX_ENEMIES_WEIGHED, goals, key=lambda goal: distance(unit.tile, goal))
    walks = _walks(searching.through_doors(battle, unit), goals)
    attacks = {} if battle.phase == "explore" else _best_attacks(battle, unit, tiles)
    aid = _tiles_to_give_aid(battle, unit, tiles)

    def steps_to_goal(tile: Tile) -> int:
        if tile in walks:
            return walks[tile][0]
        return _HORIZON + min((distance(tile, goal) for goal in nearest_goals), default=0)

    def worth(tile: Tile) -> tuple[bool, bool, int, int, int]:
        attack, steps = attacks.get(tile, 0), steps_to_goal(tile)
        # Of two tiles with the same attack, the one further from the enemy is safer.
        keeps_away = (attack or tile in aid) and not holding
        return holding and tile in goals, tile in aid, attack, steps if keeps_away else -steps, battle.grid.height(tile)

    return max(tiles, key=worth)


def nearest_tile(battle: Battle, unit: Unit, tiles: list[Tile], goal: Tile) -> Tile:
    """The first of those with the shortest walk to the goal."""
    walks = _walks(searching.through_doors(battle, unit), frozenset((goal,)))
    return min(tiles, key=lambda tile: walks[tile][0] if tile in walks else _HORIZON + distance(tile, goal))


def _tiles_to_give_aid(battle: Battle, unit: Unit, tiles: list[Tile]) -> set[Tile]:
    """From which it could still, this turn, revive a friend or heal one that is down to half.

    Only in a campaign: the one-off samples are balanced for healers that keep up with the fight.
    """
    if not battle.stakes or (battle.turn and battle.turn.acted):
        return set()
    found = set()
    for ability in unit.sheet.abilities:
        if ability.does != "healing" or ability.id not in unit.abilities or actions.uses_left(unit, ability) == 0:
            continue
        needy = [other for other in battle.fielded() if other is not unit and 2 * other.hp <= other.sheet.hp]
        needy = [other for other in needy if targeting.affects(battle, unit, ability, other) and not other.blank]
        for other in needy[:_MAX_FRIENDS_WEIGHED]:
            near = [tile for tile in tiles if 0 < distance(tile, other.tile) <= ability.most][:_MAX_TILES_WEIGHED]
            found |= {
                tile for tile in near if targeting.in_reach(battle, replace(unit, tile=tile), ability, other.tile)
            }
        if found:
            break
    return found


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
