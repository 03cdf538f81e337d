"""Range, areas, and whom a technique affects."""

from collections.abc import Iterator

from engine.core.errors import require
from engine.core.game.offers import why_not
from engine.core.words import counted
from engine.tactics.model.content import Technique
from engine.tactics.model.grid import STEPS, Tile, distance, facing_toward, step
from engine.tactics.model.state import Battle, Unit
from engine.tactics.rules import sight

MELEE_HEIGHT_LIMIT = 2

_AFFECTED = {"enemies": "enemies", "allies": "allies", "everyone": "standing units", "fallen": "knocked-out allies"}


def aimed_tile(battle: Battle, target: str) -> Tile:
    unit = battle.find(target)
    return unit.tile if unit else battle.grid.tile(target)


def check_reach(battle: Battle, user: Unit, technique: Technique, tile: Tile) -> None:
    away, least, most = distance(user.tile, tile), technique.least, technique.most
    if not least <= away <= most:
        span = f"{least} to {most}" if least < most else str(most)
        require(False, f"{counted(away, 'tile')} away: the range of {technique.name} is {span}.")
    if technique.area == "line":
        require(user.tile[0] == tile[0] or user.tile[1] == tile[1], f"{technique.name} runs along a row or a column.")
    rise = battle.grid.height(tile) - battle.grid.height(user.tile)
    if technique.melee and abs(rise) >= MELEE_HEIGHT_LIMIT:
        require(False, f"{abs(rise)} levels {'up' if rise > 0 else 'down'}: melee cannot reach.")
    blocked = sight.obstacle(battle, user.tile, tile)
    require(not blocked, f"The line is blocked by {blocked}.")


def in_reach(battle: Battle, user: Unit, technique: Technique, tile: Tile) -> bool:
    near = technique.least <= distance(user.tile, tile) <= technique.most
    return near and not why_not(check_reach, battle, user, technique, tile)


def tiles_in_reach(battle: Battle, user: Unit, technique: Technique) -> list[Tile]:
    return [tile for tile in battle.grid.around(user.tile, technique.most) if in_reach(battle, user, technique, tile)]


def area(battle: Battle, user: Unit, technique: Technique, centre: Tile) -> list[Tile]:
    grid = battle.grid
    if technique.area == "one":
        return [centre]
    if technique.area == "line":
        dx, dy = STEPS[facing_toward(user.tile, centre, user.facing)]
        along = (step(user.tile, (dx * n, dy * n)) for n in range(1, technique.most + 1))
        return [tile for tile in along if tile in grid and in_reach(battle, user, technique, tile)]
    return [tile for tile in grid.around(centre, technique.size) if _spreads_to(battle, user, technique, centre, tile)]


def in_shape(technique: Technique, centre: Tile, tile: Tile) -> bool:
    """For a cross or a burst, as if nothing sheltered the tile."""
    in_line = technique.area == "burst" or tile[0] == centre[0] or tile[1] == centre[1]
    return in_line and distance(centre, tile) <= technique.size


def _spreads_to(battle: Battle, user: Unit, technique: Technique, centre: Tile, tile: Tile) -> bool:
    if not in_shape(technique, centre, tile):
        return False
    rise = battle.grid.height(tile) - battle.grid.height(user.tile)
    return not (technique.melee and abs(rise) >= MELEE_HEIGHT_LIMIT) and not sight.obstacle(battle, centre, tile)


def affects(battle: Battle, user: Unit, technique: Technique, unit: Unit) -> bool:
    if technique.affects == "fallen":
        return not unit.standing and not battle.hostile(user, unit) and not battle.occupant(unit.tile)
    return unit.standing and technique.affects in ("everyone", "enemies" if battle.hostile(user, unit) else "allies")


def affected(battle: Battle, user: Unit, technique: Technique, target: str) -> Iterator[Unit]:
    """In the order of the area's tiles. A line of sight is followed only to a tile that has someone on it."""
    centre, spreads = aimed_tile(battle, target), technique.area in ("cross", "burst")
    if spreads:
        near = [unit for unit in battle.fielded() if in_shape(technique, centre, unit.tile)]
        tiles = sorted({unit.tile for unit in near}, key=lambda tile: (tile[1], tile[0]))
    else:
        tiles = area(battle, user, technique, centre)
        near = [unit for unit in battle.fielded() if unit.tile in tiles]
    # Several may have fallen on one tile, and only one can rise there: the one that was named, if any.
    named_last = sorted(near, key=lambda unit: unit.id == target)
    found = {unit.tile: unit for unit in named_last if affects(battle, user, technique, unit)}
    for tile in tiles:
        if tile in found and (not spreads or _spreads_to(battle, user, technique, centre, tile)):
            yield found[tile]


def check_affects_someone(battle: Battle, user: Unit, technique: Technique, target: str) -> None:
    if any(affected(battle, user, technique, target)):
        return
    unit = battle.find(target)
    if technique.affects == "fallen" and unit and not unit.standing:
        require(not battle.occupant(unit.tile), f"Someone is standing where {unit.name} fell.")
    if unit and technique.area == "one":
        require(False, f"{technique.name} affects {_AFFECTED[technique.affects]}, and so not {unit.name}.")
    require(False, f"{technique.name} affects {_AFFECTED[technique.affects]}, and there are none there.")
