"""The target that an Action suggests: a unit's id, a tile's name, or nothing if it could do no good."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from heapq import nsmallest
from itertools import islice

from engine.tactics.data import house_rules
from engine.tactics.model.content import Technique
from engine.tactics.model.grid import Tile, distance, name_of
from engine.tactics.model.hooks import Kind
from engine.tactics.model.state import Battle, Unit
from engine.tactics.rules import targeting
from engine.tactics.rules.unit_traits import full_hp

# Hurting a friend is worse than hurting an enemy is good.
FRIENDLY_FIRE = -1.5
_CENTRES_TRIED = 4
# These bound the work in a large battle. No sample reaches them.
_MAX_UNITS_AS_CENTRES = 12
_MAX_TILES_MARKED = 4000


# Each of a team's units asks it.
@lru_cache(maxsize=8)
def needs_healing(battle: Battle, team: int) -> bool:
    """Whether any of a team's units is hurt, or has a condition that might be cured."""
    clans = {clan.id for clan in battle.clans if clan.team == team}
    return any(unit.conditions or unit.hp < full_hp(battle, unit) for unit in battle.fielded() if unit.clan in clans)


def best_aim(battle: Battle, user: Unit, technique: Technique) -> str:
    aims = _worthwhile_aims(battle, user, technique)
    good = {aim: good_done(battle, user, technique, units) for aim, units in aims}
    return max(good, key=lambda aim: good[aim], default="")


def any_aim(battle: Battle, user: Unit, technique: Technique) -> str:
    return next((aim for aim, _units in _worthwhile_aims(battle, user, technique)), "")


def _worthwhile_aims(battle: Battle, user: Unit, technique: Technique) -> Iterator[tuple[str, list[Unit]]]:
    """Each with those whom it affects. One that would only harm friends is left out, for a player to pick by hand."""
    for aim in _aims(battle, user, technique):
        units = list(targeting.affected(battle, user, technique, aim))
        if any(not technique.harmful or battle.hostile(user, unit) for unit in units):
            yield aim, units


def _aims(battle: Battle, user: Unit, technique: Technique) -> Iterator[str]:
    if not technique.most:
        # Named by its user rather than by the tile, a charged one comes along when the user moves.
        yield user.id
        return
    units = (unit.id for unit in targeting.units_in_reach(battle, user, technique))
    if technique.spreads:
        yield from islice(units, _MAX_UNITS_AS_CENTRES)
        yield from islice(_promising_centres(battle, user, technique), _CENTRES_TRIED)
    else:
        yield from units


def _promising_centres(battle: Battle, user: Unit, technique: Technique) -> Iterator[str]:
    """Tiles in reach, the best first, judged as if nothing sheltered anyone."""
    promise: defaultdict[Tile, float] = defaultdict(float)
    for unit in _units_near(battle, user, technique):
        good = _good(battle, user, technique, unit)
        for tile in battle.grid.around(unit.tile, technique.size):
            if targeting.in_shape(technique, unit.tile, tile):
                promise[tile] += good
    promising = [tile for tile, good in promise.items() if good > 0]
    for tile in sorted(promising, key=lambda tile: -promise[tile]):
        if targeting.in_reach(battle, user, technique, tile):
            yield name_of(tile)


def _units_near(battle: Battle, user: Unit, technique: Technique) -> list[Unit]:
    """Those whom the area could affect. For a wide one in a crowd, only the nearest of those whom it is meant for."""

    def priority(unit: Unit) -> tuple[bool, int]:
        return _good(battle, user, technique, unit) <= 0, distance(unit.tile, user.tile)

    reach = targeting.longest_range(battle, user, technique) + technique.size
    near = (unit for unit in battle.fielded() if distance(unit.tile, user.tile) <= reach)
    units = [unit for unit in near if targeting.affects(battle, user, technique, unit)]
    most = _MAX_TILES_MARKED // (2 * technique.size + 1) ** 2
    return nsmallest(most, units, key=priority) if len(units) > most else units


def good_done(battle: Battle, user: Unit, technique: Technique, units: Iterable[Unit]) -> float:
    """About 1 for each unit on which the technique is well spent, and less than 0 for hurting a friend."""
    return sum(_good(battle, user, technique, unit) for unit in units)


def _good(battle: Battle, user: Unit, technique: Technique, unit: Unit) -> float:
    share_lost = 1 - unit.hp / full_hp(battle, unit)
    if not technique.harmful:
        healed = 2 * share_lost if technique.does == "healing" else 0
        cured = technique.cures and any(map(unit.has, house_rules.of_kind(battle.house_rules, Kind.BANE)))
        gains_boon = technique.boon is not None and not unit.has(technique.boon)
        return healed + cured + gains_boon
    if not battle.hostile(user, unit):
        return FRIENDLY_FIRE
    if technique.does == "damage":
        return 1 + share_lost / 2
    return 0 if technique.bane and unit.has(technique.bane) else 1
