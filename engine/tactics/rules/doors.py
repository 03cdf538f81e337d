"""A unit at a door opens or closes it for free. It finds out that one is locked by trying it."""

from engine.api import FogRefused, LockTried, Refusal, require, with_lock_tried
from engine.tactics.messages.refusals import BadMove
from engine.tactics.model.commands import UseDoor
from engine.tactics.model.events import DoorUsed
from engine.tactics.model.state import Battle
from engine.tactics.rules import fog_map
from engine.tactics.rules.play import Play


def check(battle: Battle, command: UseDoor) -> None:
    require(not battle.grid.doors[number(battle, command)].locked, FogRefused.locked)


def number(battle: Battle, command: UseDoor) -> int:
    for door in within_reach(battle, command.unit):
        if command.door in (door, battle.grid.doors[door].name):
            return door
    raise Refusal(BadMove.not_at_door(battle.unit(command.unit).name))


def within_reach(battle: Battle, unit_id: str) -> list[int]:
    """The GM's view has the secret doors, which no unit can use."""
    grid = battle.grid
    return [door for door in grid.doors_beside(battle.unit(unit_id).tile) if not grid.doors[door].secret]


def use(play: Play, known: Battle, command: UseDoor) -> None:
    """`known` is the battle as whoever gave the command sees it."""
    battle, unit = play.state, play[command.unit]
    door = number(known, command)
    if known.grid is not battle.grid:
        door = number(battle, UseDoor(unit=unit.id, door=known.grid.doors[door].name))
    if battle.grid.doors[door].locked:
        play.set(fog=with_lock_tried(fog_map.map_state(battle), fog_map.team_of(battle, unit.clan), door))
        play.log_about(unit.id, LockTried(unit.name))
        play.commit_turn()
        return
    opens = door not in battle.open_doors
    play.log_about(unit.id, DoorUsed(unit.name, opens))
    swing(play, {door}, opens)


def swing(play: Play, doors: set[int], opens: bool) -> None:
    were_open = set(play.state.open_doors)
    play.set(open_doors=tuple(sorted(were_open | doors if opens else were_open - doors)))
    play.commit_turn()
