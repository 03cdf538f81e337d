"""The board in words. Columns and rows count from 1, at the north-west corner."""

from collections.abc import Iterator

from engine.core.game.ui import Sighting
from engine.core.words import counted, listed, sentences
from engine.tactics.model.grid import Tile, distance
from engine.tactics.model.state import Battle, Unit
from engine.tactics.ui import board


def sightings(battle: Battle) -> Iterator[Sighting]:
    for unit in board.on_show(battle):
        clan = battle.clan(unit.clan)
        yield Sighting(unit.id, f"{clan.name}, with {clan.swagger} Swagger", _in_words(battle, unit))
    if battle.hold:
        yield Sighting("", "The map", f"Tiles to hold: {'; '.join(map(_named, battle.hold.tiles))}.")
    columns, rows = len(battle.grid.heights[0]), len(battle.grid.heights)
    yield Sighting("", "The map", f"{columns} columns from west to east, and {rows} rows from north to south.")


def _named(tile: Tile) -> str:
    return f"column {tile[0] + 1}, row {tile[1] + 1}"


def _in_words(battle: Battle, unit: Unit) -> str:
    where = f"{_named(unit.tile)}, height {battle.grid.height(unit.tile)}"
    if not unit.standing:
        return f"{unit.name}: knocked out, at {where}."
    enemy = min(battle.enemies(unit), key=lambda other: distance(unit.tile, other.tile), default=None)
    return sentences(
        f"{unit.name}: {where}, facing {unit.facing}",
        "Its numbers are hidden" if unit.blank else f"{unit.hp} of {unit.sheet.hp} HP",
        *(affliction.condition for affliction in unit.conditions),
        f"Channeling {unit.channel.ability.name}" if unit.channel else "",
        "Hidden" if unit in battle.lurkers else "Has acted" if unit.acted else "",
        f"Nearest enemy: {enemy.name}, {_way(unit.tile, enemy.tile)}" if enemy else "",
    )


def _way(origin: Tile, target: Tile) -> str:
    east, south = target[0] - origin[0], target[1] - origin[1]
    legs = ((east, "east" if east > 0 else "west"), (south, "south" if south > 0 else "north"))
    return listed(f"{counted(abs(steps), 'tile')} {way}" for steps, way in legs if steps) or "on the same tile"
