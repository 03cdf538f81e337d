"""The board in words. Columns and rows count from 1, at the north-west corner."""

from collections.abc import Iterator

from engine.api import Sighting, Words, _, joined, listed, n_, p_, sentences
from engine.tactics.data import house_rules
from engine.tactics.model.grid import Tile
from engine.tactics.model.state import Battle, Unit
from engine.tactics.rules import facing, hiding
from engine.tactics.rules.unit_traits import full_hp

_FACINGS = {"north": _("facing north"), "east": _("facing east"), "south": _("facing south"), "west": _("facing west")}


def sightings(battle: Battle) -> Iterator[Sighting]:
    for unit in hiding.on_board(battle):
        clan = battle.clan(unit.clan)
        heading = _("{clan}, with {swagger} Swagger", clan=clan.name, swagger=clan.swagger)
        yield Sighting(unit.id, heading, _in_words(battle, unit))
    if battle.hold and battle.hold.tiles:
        tiles = joined("; ", map(_named, battle.hold.tiles))
        yield Sighting("", _("The map"), _("Tiles to hold: {tiles}.", tiles=tiles))
    if battle.share:
        yield from (Sighting("", _("Doors"), _door(battle, number)) for number in range(len(battle.grid.doors)))
    columns, rows = len(battle.grid.heights[0]), len(battle.grid.heights)
    size = _("{columns} columns from west to east, and {rows} rows from north to south.", columns=columns, rows=rows)
    yield Sighting("", _("The map"), size)


def _door(battle: Battle, number: int) -> Words:
    door = battle.grid.doors[number]
    first, second = map(_named, door.tiles)
    state = (
        p_("state of a door", "Open") if number in battle.open_doors else _("Locked") if door.locked else _("Closed")
    )
    where = _("A door between {first} and {second}", first=first, second=second)
    return sentences(where, state, _("Secret")) if door.secret else sentences(where, state)


def _named(tile: Tile) -> Words:
    return _("column {column}, row {row}", column=tile[0] + 1, row=tile[1] + 1)


def _in_words(battle: Battle, unit: Unit) -> Words:
    where = _("{tile}, height {height}", tile=_named(unit.tile), height=battle.grid.height(unit.tile))
    if not unit.standing:
        return _("{who}: knocked out, at {where}.", who=unit.name, where=where)
    parts: list[Words] = [_("{who}: {where}, {facing}", who=unit.name, where=where, facing=_FACINGS[unit.facing])]
    if unit.blank:
        parts.append(_("Its numbers are hidden"))
    else:
        parts.append(_("{hp} of {full} HP", hp=unit.hp, full=full_hp(battle, unit)))
    parts += [house_rules.name(battle.house_rules, timed.condition) for timed in unit.conditions]
    if unit.channel:
        parts.append(_("Channeling {ability}", ability=unit.channel.ability.name))
    if unit in battle.lurkers:
        parts.append(_("Hidden"))
    elif unit.acted:
        parts.append(_("Has acted"))
    if enemy := facing.nearest_enemy(battle, unit):
        parts.append(_("Nearest enemy: {who}, {way}", who=enemy.name, way=_way(unit.tile, enemy.tile)))
    return sentences(*parts)


def _way(origin: Tile, target: Tile) -> Words:
    east, south = target[0] - origin[0], target[1] - origin[1]
    legs = []
    if east > 0:
        legs.append(n_("{n} tile east", "{n} tiles east", east))
    if east < 0:
        legs.append(n_("{n} tile west", "{n} tiles west", -east))
    if south > 0:
        legs.append(n_("{n} tile south", "{n} tiles south", south))
    if south < 0:
        legs.append(n_("{n} tile north", "{n} tiles north", -south))
    return listed(legs) if legs else _("on the same tile")
