"""The GM's enemies wait in groups."""

from msgspec.structs import replace

from engine.api import NAMES
from engine.tactics.model.state import Battle, Unit
from engine.tactics.rules import fog_map
from engine.tactics.rules.paths import ANY_JUMP, pathfinder
from engine.tactics.rules.play import Play

# Enemies with no group form one if they are this few steps apart, with no door between them.
NEAR = 6


def make_wait(play: Play) -> None:
    """The groups that are named wait. While the players explore, so does every other enemy."""
    battle, fog = play.state, play.state.fog
    enemies = fog_map.enemy_clans(battle)
    for unit in (*battle.units, *battle.lurkers):
        if unit.sheet.group and unit.clan not in enemies:
            play.update(unit.id, sheet=replace(unit.sheet, group=""))
    while fog.exploring and (loose := [unit for unit in _enemies(play.state, enemies) if not unit.sheet.group]):
        name = NAMES.free(loose[0].name, {unit.sheet.group for unit in _enemies(play.state, enemies)})
        for unit in _gathered(battle, loose):
            play.update(unit.id, sheet=replace(unit.sheet, group=name))
    waiting = tuple(dict.fromkeys(unit.sheet.group for unit in _enemies(play.state, enemies) if unit.sheet.group))
    if waiting != fog.waiting:
        play.set(fog=replace(fog, waiting=waiting))


def _enemies(battle: Battle, clans: list[str]) -> list[Unit]:
    return [unit for unit in (*battle.units, *battle.lurkers) if unit.clan in clans and unit.standing]


def _gathered(battle: Battle, loose: list[Unit]) -> list[Unit]:
    """The first, with all that are near it or near those."""
    finder, group = pathfinder(battle.grid, (), ANY_JUMP, False), loose[:1]
    for member in group:
        near = dict(finder.search([member.tile], NEAR))
        group += [unit for unit in loose if unit.tile in near and unit not in group]
    return group
