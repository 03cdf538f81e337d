"""Range, areas, and whom a technique affects."""

from collections.abc import Iterator

from engine.api import FogRefused, Refusal, Words
from engine.tactics.messages.refusals import BadTarget
from engine.tactics.model.content import Technique
from engine.tactics.model.grid import STEPS, Tile, centre_of, distance, step
from engine.tactics.model.hooks import Value
from engine.tactics.model.state import Battle, Unit
from engine.tactics.rules import facing, sight
from engine.tactics.rules.unit_traits import Use, may_have_traits, traits_of

MAX_MELEE_RISE = 1

_BLOCKED = {"wall": BadTarget.behind_wall, "hill": BadTarget.behind_hill}
_AFFECTED = {
    "enemies": BadTarget.enemies,
    "allies": BadTarget.allies,
    "everyone": BadTarget.everyone,
    "fallen": BadTarget.fallen,
}


def aimed_tile(battle: Battle, target: str) -> Tile:
    """`target` is a unit's id or a tile's name."""
    unit = battle.find(target)
    return unit.tile if unit else battle.grid.tile(target)


def longest_range(battle: Battle, user: Unit, technique: Technique) -> int:
    """No trait takes it below the shortest range, or gives one to what is used only on oneself."""
    if not (may_have_traits(battle, user) and technique.most):
        return technique.most
    return max(1, technique.least, traits_of(battle, user, Use(user, technique)).value(Value.RANGE, technique.most))


def why_out_of_reach(battle: Battle, user: Unit, technique: Technique, tile: Tile) -> Words:
    """Nothing, if the technique can be aimed at this tile."""
    away, least, most = distance(user.tile, tile), technique.least, longest_range(battle, user, technique)
    if not least <= away <= most:
        return BadTarget.out_of_range(away, technique.name, BadTarget.span(least, most) if least < most else str(most))
    return _why_obstructed(battle, user, technique, tile)


def _why_obstructed(battle: Battle, user: Unit, technique: Technique, tile: Tile) -> Words:
    if technique.area == "line" and not _in_line(user.tile, tile):
        return BadTarget.not_in_line(technique.name)
    if not side_sees(battle, user, tile):
        return FogRefused.unseen_ground
    rise = battle.grid.rise(user.tile, tile)
    if technique.melee and abs(rise) > MAX_MELEE_RISE:
        return BadTarget.too_high(rise) if rise > 0 else BadTarget.too_low(-rise)
    blocked = sight.obstacle(battle, user.tile, tile)
    return _BLOCKED[blocked] if blocked else ""


def side_sees(battle: Battle, user: Unit, tile: Tile) -> bool:
    """Whether a unit's team sees a tile or whoever stands on it, by a view's battle."""
    if battle.share is None:
        return True
    for seen in battle.sights:
        if seen.team == battle.clan(user.clan).team and tile not in seen.ground:
            return (occupant := battle.occupant(tile)) is not None and occupant.id in seen.units
    return battle.share.sees(centre_of(tile)) or battle.occupant(tile) is not None


def in_reach(battle: Battle, user: Unit, technique: Technique, tile: Tile) -> bool:
    in_range = technique.least <= distance(user.tile, tile) <= longest_range(battle, user, technique)
    return in_range and not _why_obstructed(battle, user, technique, tile)


def tiles_in_reach(battle: Battle, user: Unit, technique: Technique) -> list[Tile]:
    near = battle.grid.around(user.tile, longest_range(battle, user, technique))
    in_range = (tile for tile in near if distance(user.tile, tile) >= technique.least)
    return [tile for tile in in_range if not _why_obstructed(battle, user, technique, tile)]


def units_in_reach(battle: Battle, user: Unit, technique: Technique) -> Iterator[Unit]:
    """Those whom it would affect, enemies first."""
    most = longest_range(battle, user, technique)
    near = [unit for unit in battle.fielded() if technique.least <= distance(unit.tile, user.tile) <= most]
    for unit in sorted(near, key=lambda unit: not battle.hostile(user, unit)):
        if affects(battle, user, technique, unit) and not _why_obstructed(battle, user, technique, unit.tile):
            yield unit


def area(battle: Battle, user: Unit, technique: Technique, centre: Tile) -> list[Tile]:
    if technique.spreads:
        near = battle.grid.around(centre, technique.size)
        return [tile for tile in near if _spreads_to(battle, user, technique, centre, tile)]
    if technique.area == "line":
        dx, dy = STEPS[facing.toward(user.tile, centre, user.facing)]
        length = longest_range(battle, user, technique)
        along = (step(user.tile, (dx * n, dy * n)) for n in range(1, length + 1))
        return [tile for tile in along if tile in battle.grid and in_reach(battle, user, technique, tile)]
    return [centre]


def in_shape(technique: Technique, centre: Tile, tile: Tile) -> bool:
    """For a cross or a burst, as if nothing sheltered the tile."""
    return distance(centre, tile) <= technique.size and (technique.area == "burst" or _in_line(centre, tile))


def _in_line(a: Tile, b: Tile) -> bool:
    return a[0] == b[0] or a[1] == b[1]


def _spreads_to(battle: Battle, user: Unit, technique: Technique, centre: Tile, tile: Tile) -> bool:
    if not in_shape(technique, centre, tile):
        return False
    if technique.melee and abs(battle.grid.rise(user.tile, tile)) > MAX_MELEE_RISE:
        return False
    return not sight.obstacle(battle, centre, tile)


def affects(battle: Battle, user: Unit, technique: Technique, unit: Unit) -> bool:
    if technique.affects == "fallen":
        return not unit.standing and not battle.hostile(user, unit) and not battle.occupant(unit.tile)
    if technique.affects == "everyone":
        return unit.standing
    return unit.standing and battle.hostile(user, unit) == (technique.affects == "enemies")


def affected(battle: Battle, user: Unit, technique: Technique, target: str) -> Iterator[Unit]:
    """In the order of the area's tiles. A line of sight is followed only to a tile that has someone on it."""
    centre = aimed_tile(battle, target)
    if technique.spreads:
        columns = range(centre[0] - technique.size, centre[0] + technique.size + 1)
        near = [unit for unit in battle.fielded() if unit.tile[0] in columns and in_shape(technique, centre, unit.tile)]
        tiles = sorted({unit.tile for unit in near}, key=lambda tile: (tile[1], tile[0]))
    else:
        tiles = area(battle, user, technique, centre)
        near = [unit for unit in battle.fielded() if unit.tile in tiles]
    # Several may have fallen on one tile, and only one can rise there: the one that was named, if any.
    named_last = sorted(near, key=lambda unit: unit.id == target)
    found = {unit.tile: unit for unit in named_last if affects(battle, user, technique, unit)}
    for tile in tiles:
        if tile in found and (not technique.spreads or _spreads_to(battle, user, technique, centre, tile)):
            yield found[tile]


def check_affects_someone(battle: Battle, user: Unit, technique: Technique, target: str) -> None:
    if any(affected(battle, user, technique, target)):
        return
    unit, whom = battle.find(target), _AFFECTED[technique.affects]
    if technique.affects == "fallen" and unit and not unit.standing and battle.occupant(unit.tile):
        raise Refusal(BadTarget.stood_on(unit.name))
    if unit and technique.area == "one":
        raise Refusal(BadTarget.unaffected(technique.name, whom, unit.name))
    raise Refusal(BadTarget.none_affected(technique.name, whom))
