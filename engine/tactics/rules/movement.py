"""Move and Rush: where a unit can go, taking a move back, and doors."""

from collections.abc import Iterator

from engine.core.errors import Refusal, require
from engine.core.rules import takebacks
from engine.core.words import counted
from engine.tactics.model.commands import Move, Rush, TakeBack, UseDoor
from engine.tactics.model.grid import IMPASSABLE, Tile, distance, facing_toward
from engine.tactics.model.state import Battle, Play, Stride, Turn, Unit
from engine.tactics.rules import conditions, hiding
from engine.tactics.rules.paths import Routes, legs
from engine.tactics.rules.targeting import aimed_tile

HASTE_MOVE = 2
# How much further than a Move to search, just to say how far a refused tile is.
_LOOK_BEYOND = 12


def allowance(unit: Unit) -> int:
    if unit.has("immobile"):
        return 0
    move = unit.sheet.move + HASTE_MOVE * unit.has("haste")
    return move // 2 if unit.has("slow") else move


def routes(battle: Battle, unit: Unit, most: int | None = None) -> Routes:
    return dict(_search(battle, unit, most))


def destinations(battle: Battle, unit: Unit) -> Iterator[Tile]:
    """The nearest first."""
    taken = {other.tile for other in battle.standing()}
    return (tile for tile, _ in _search(battle, unit) if tile not in taken)


def _search(battle: Battle, unit: Unit, most: int | None = None) -> Iterator[tuple[Tile, tuple[int, Tile]]]:
    enemies = frozenset(enemy.tile for enemy in battle.enemies(unit))
    walker = legs(battle.grid, battle.open_doors, unit.sheet.jump, battle.options.diagonals)
    return walker.search([unit.tile], allowance(unit) if most is None else most, enemies)


def check_move(battle: Battle, command: Move) -> None:
    unit, turn = battle.unit(command.unit), battle.turn or Turn(command.unit)
    if isinstance(command, Rush):
        require(not turn.acted, f"{unit.name} has used its Action, so it cannot Rush.")
        require(turn.moved, f"A Rush is a second Move, and {unit.name} has not made its first.")
    else:
        require(
            not turn.moved, f"{unit.name} has moved.{'' if turn.acted else ' Rush spends its Action to move again.'}"
        )
    require(not unit.has("immobile"), f"{unit.name} is Immobile.")
    require(command.to, f"{unit.name} has nowhere to go.")
    tile = aimed_tile(battle, command.to)
    if occupant := battle.occupant(tile):
        raise Refusal(f"{occupant.name} is standing there.")
    require(battle.grid.kind(tile) != IMPASSABLE, "That tile is impassable.")
    if tile not in destinations(battle, unit):
        raise Refusal(_why_out_of_reach(battle, unit, tile))


def _why_out_of_reach(battle: Battle, unit: Unit, tile: Tile) -> str:
    grid, move = battle.grid, allowance(unit)
    rise = grid.height(tile) - grid.height(unit.tile)
    if distance(unit.tile, tile) == 1 and abs(rise) > unit.sheet.jump:
        return f"{counted(abs(rise), 'level')} {'up' if rise > 0 else 'down'}: {unit.name}’s Jump is {unit.sheet.jump}."
    if far := routes(battle, unit, move + _LOOK_BEYOND).get(tile):
        return f"The way there costs {far[0]}, and {unit.name}’s Move is {move}."
    if distance(unit.tile, tile) > move:
        return f"That is {counted(distance(unit.tile, tile), 'tile')} away, and {unit.name}’s Move is {move}."
    return f"Walls, enemies or steps higher than a Jump of {unit.sheet.jump} bar the way there."


def move(play: Play, command: Move) -> None:
    unit, rush = play[command.unit], isinstance(command, Rush)
    ways, path = routes(play.state, unit), [aimed_tile(play.state, command.to)]
    while path[0] != unit.tile:
        path.insert(0, ways[path[0]][1])
    path, found = hiding.cut_short(play, path)
    strides = (*play.turn.strides, Stride(unit.tile, unit.facing, rush, unit.channel))
    play.update_turn(moved=True, acted=play.turn.acted or rush, strides=strides)
    facing = (
        facing_toward(path[-1], found.tile, unit.facing) if found else facing_toward(path[-2], path[-1], unit.facing)
    )
    play.update(unit.id, tile=path[-1], facing=facing, path=tuple(path))
    play.tell("moved", "rush" if rush else "move", unit.id, tiles=len(path) - 1, rush=rush)
    if found:
        hiding.reveal(play, found)
    if rush:
        conditions.break_channel(play, unit.id)


def check_take_back(battle: Battle, command: TakeBack) -> None:
    strides = battle.turn.strides if battle.turn else ()
    require(strides, "There is no move to take back. One stands after an Action, a door or a change by the GM.")
    takebacks.check(battle.unit(command.unit), battle.taken_back)
    require(not battle.occupant(strides[-1].tile), "Someone now stands where that move began.")


def take_back(play: Play, command: TakeBack) -> None:
    turn = play.turn
    stride = turn.strides[-1]
    play.update(turn.unit, tile=stride.tile, facing=stride.facing, channel=stride.channel, path=())
    play.update_turn(strides=turn.strides[:-1], **{"acted" if stride.rush else "moved": False})
    play.set(taken_back=(*play.state.taken_back, turn.unit))
    play.tell("taken_back", "move", turn.unit, once=True)
    if not (play.turn.strides or turn.committed):
        play.set(turn=None)


def doors_beside(battle: Battle, unit: Unit) -> list[int]:
    return battle.grid.doors_beside(unit.tile)


def check_door(battle: Battle, command: UseDoor) -> None:
    unit = battle.unit(command.unit)
    require(command.door in doors_beside(battle, unit), f"{unit.name} is not at that door.")


def use_door(play: Play, command: UseDoor) -> None:
    play.set(open_doors=tuple(sorted(set(play.state.open_doors) ^ {command.door})))
    play.update_turn(committed=True, strides=())
    play.tell("door", "doors", command.unit, opened=command.door in play.state.open_doors)
