"""Sensible defaults: where a unit would go, and where it would aim."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache, partial
from heapq import nsmallest
from itertools import islice

from msgspec.structs import replace

from engine.tactics.model.content import BANES, Technique
from engine.tactics.model.grid import Tile, distance, name_of
from engine.tactics.model.state import Battle, Unit
from engine.tactics.rules import targeting, to_hit
from engine.tactics.rules.paths import Legs, Routes, legs

# Further off than this, the straight distance is guide enough.
_HORIZON = 30
_CENTRES_TRIED = 4
# These bound the work in a large battle. No sample reaches them.
_MAX_ENEMIES_WEIGHED, _MAX_TILES_WEIGHED, _MAX_UNITS_AS_CENTRES = 10, 120, 12
_MAX_TILES_MARKED = 4000


def best_tile(battle: Battle, unit: Unit, tiles: list[Tile]) -> Tile:
    """The tile with the best attack, or else the one nearest to the fight or to the tiles to be held."""
    enemies, hold = battle.enemies(unit), battle.hold
    holding = hold is not None and battle.round + 2 >= hold.round
    goals = frozenset(hold.tiles if hold and holding else (enemy.tile for enemy in enemies))
    nearest_goals = nsmallest(_MAX_ENEMIES_WEIGHED, goals, key=partial(distance, unit.tile))
    walks = _walks(legs(battle.grid, tuple(range(len(battle.grid.doors))), unit.sheet.jump, False), goals)
    chances = _best_chances(battle, unit, tiles)

    def worth(tile: Tile) -> tuple[bool, int, int, int]:
        best = chances.get(tile, 0)
        if tile in walks:
            walk = walks[tile][0]
        else:
            walk = _HORIZON + min((distance(tile, goal) for goal in nearest_goals), default=0)
        return holding and tile in goals, best, walk if best and not holding else -walk, battle.grid.height(tile)

    return max(tiles, key=worth)


def _best_chances(battle: Battle, unit: Unit, tiles: list[Tile]) -> dict[Tile, int]:
    """To hit one of the nearest enemies with its weapon. Of very many tiles, an even spread is tried."""
    weapon = unit.sheet.weapon
    enemies = nsmallest(_MAX_ENEMIES_WEIGHED, battle.enemies(unit), key=lambda enemy: distance(enemy.tile, unit.tile))
    in_range = [tile for tile in tiles if any(distance(tile, enemy.tile) <= weapon.most for enemy in enemies)]

    def best_chance(there: Unit) -> int:
        chances = (
            sum(m.amount for m in to_hit.modifiers(battle, there, enemy, risky=False, boost=0, guard=0))
            for enemy in enemies
            if targeting.in_reach(battle, there, weapon, enemy.tile)
        )
        return max(chances, default=0)

    tried = in_range[:: 1 + len(in_range) // _MAX_TILES_WEIGHED]
    return {tile: best_chance(replace(unit, tile=tile)) for tile in tried}


@lru_cache(maxsize=32)
def _walks(walker: Legs, goals: frozenset[Tile]) -> Routes:
    return walker.routes(goals, _HORIZON)


def units_in_reach(battle: Battle, user: Unit, technique: Technique) -> Iterator[Unit]:
    """Enemies first."""
    near = (unit for unit in battle.fielded() if distance(unit.tile, user.tile) <= technique.most)
    return (
        u
        for u in sorted(near, key=lambda unit: not battle.hostile(user, unit))
        if targeting.affects(battle, user, technique, u) and targeting.in_reach(battle, user, technique, u.tile)
    )


def best_aim(battle: Battle, user: Unit, technique: Technique) -> str:
    """A unit's id or a tile's name, or nothing if the technique could affect nobody whom it is meant for."""

    def good(aim: str) -> float:
        return good_done(battle, user, technique, list(targeting.affected(battle, user, technique, aim)))

    aims = [aim for aim in _aims(battle, user, technique) if _worth_aiming(battle, user, technique, aim)]
    return max(aims, key=good, default="")


def any_aim(battle: Battle, user: Unit, technique: Technique) -> str:
    return next((aim for aim in _aims(battle, user, technique) if _worth_aiming(battle, user, technique, aim)), "")


def _worth_aiming(battle: Battle, user: Unit, technique: Technique, aim: str) -> bool:
    """Not if it would only harm friends. A player can still aim it there by hand."""
    units = targeting.affected(battle, user, technique, aim)
    return any(not technique.harmful or battle.hostile(user, unit) for unit in units)


def _aims(battle: Battle, user: Unit, technique: Technique) -> Iterator[str]:
    if not technique.most:
        # Named by its user rather than by the tile, a charged one comes along when the user moves.
        yield user.id
        return
    units = (unit.id for unit in units_in_reach(battle, user, technique))
    if technique.area in ("cross", "burst"):
        yield from islice(units, _MAX_UNITS_AS_CENTRES)
        yield from islice(_promising_centres(battle, user, technique), _CENTRES_TRIED)
    else:
        yield from units


def _promising_centres(battle: Battle, user: Unit, technique: Technique) -> Iterator[str]:
    """Tiles in reach, the best first, judged as if nothing sheltered anyone.

    For a wide area in a crowd, only the nearest of those whom it is meant for are counted.
    """

    def away(unit: Unit) -> int:
        return distance(unit.tile, user.tile)

    promise: defaultdict[Tile, float] = defaultdict(float)
    near = (unit for unit in battle.fielded() if away(unit) <= technique.most + technique.size)
    units = [unit for unit in near if targeting.affects(battle, user, technique, unit)]
    most = _MAX_TILES_MARKED // (2 * technique.size + 1) ** 2
    if len(units) > most:
        units = nsmallest(most, units, key=lambda unit: (_good(battle, user, technique, unit) <= 0, away(unit)))
    for unit in units:
        good = _good(battle, user, technique, unit)
        for tile in battle.grid.around(unit.tile, technique.size):
            if targeting.in_shape(technique, unit.tile, tile):
                promise[tile] += good
    for tile in sorted((tile for tile in promise if promise[tile] > 0), key=lambda tile: -promise[tile]):
        if targeting.in_reach(battle, user, technique, tile):
            yield name_of(tile)


def good_done(battle: Battle, user: Unit, technique: Technique, units: list[Unit]) -> float:
    """About 1 for each unit on which the technique is well spent, and less than 0 for hurting a friend."""
    return sum(_good(battle, user, technique, unit) for unit in units)


def _good(battle: Battle, user: Unit, technique: Technique, unit: Unit) -> float:
    hurt = 1 - unit.hp / unit.sheet.hp
    if technique.harmful:
        if not battle.hostile(user, unit):
            return -1.5
        return 1 + hurt / 2 if technique.does == "damage" else float(not (technique.bane and unit.has(technique.bane)))
    cured = technique.cures and any(map(unit.has, BANES))
    return 2 * hurt * (technique.does == "healing") + cured + bool(technique.boon and not unit.has(technique.boon))
