"""Opening and closing doors, which may be locked or secret."""

from engine.api import FogRefused, LockTried, Refusal, require, with_exposed, with_lock_tried
from engine.confrontation.messages.refusals import RefusedMove
from engine.confrontation.model import events
from engine.confrontation.model.commands import UseDoor
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Permission
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import traits
from engine.confrontation.rules.activation import actions
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.space.ground import indexed_ground
from engine.confrontation.rules.vision import maps

REACH = 1


def in_reach(battle: Battle, figure: Figure) -> list[int]:
    doors = [] if figure.altitude else indexed_ground(battle).doors.under(figure.footprint, -REACH)
    return [door.wall for door in doors if door.wall is not None and not battle.ground.walls[door.wall].secret]


def name_of(battle: Battle, index: int) -> str:
    return maps.map_wall(battle.ground.walls[index]).name


def _meant(battle: Battle, command: UseDoor) -> int:
    figure = battle.figure(command.figure)
    for door in in_reach(battle, figure):
        if name_of(battle, door) == command.at if command.at else door == command.door:
            return door
    raise Refusal(RefusedMove.no_door(figure.name, REACH))


def check(battle: Battle, command: UseDoor) -> None:
    figure = battle.figure(command.figure)
    actions.check_active(battle, figure)
    traits.check_may(battle, figure, Permission.USE_DOORS)
    door = _meant(battle, command)
    require(door in battle.open_doors or not battle.ground.walls[door].locked, FogRefused.locked)
    check_doorway(battle, door)


def check_doorway(battle: Battle, index: int) -> None:
    if other := _in_doorway(battle, index):
        raise Refusal(RefusedMove.in_doorway(other.name))


def _in_doorway(battle: Battle, index: int) -> Figure | None:
    door = battle.ground.walls[index]
    figures = battle.figures if index in battle.open_doors else ()
    on_the_ground = (other for other in figures if other.fate in ("standing", "placing") and not other.altitude)
    return next((other for other in on_the_ground if other.footprint.passes_within(door.a, door.b, 0)), None)


def use(play: Play, command: UseDoor) -> None:
    battle, figure, door = play.state, play[command.figure], _meant(play.known, command)
    if play.known.ground is not battle.ground:
        door = maps.layout_of(battle.ground).door(name_of(play.known, door))
    if battle.ground.walls[door].locked and door not in battle.open_doors:
        play.set(fog=with_lock_tried(maps.map_state(battle), figure.army, door))
        play.log(LockTried(figure.name))
    elif unseen := _in_doorway(battle, door):
        play.set(fog=with_exposed(battle.fog, unseen.id, figure.army))
    else:
        swing(play, door)
        play.log(events.DoorUsed(figure.name, opened=door in play.state.open_doors))


def swing(play: Play, index: int) -> None:
    play.set(open_doors=tuple(sorted(set(play.state.open_doors) ^ {index})))
