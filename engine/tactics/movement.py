"""Move and Rush: where a unit can go, taking a move back, and doors."""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import heappop, heappush

from engine.core.errors import Refusal, require
from engine.core.words import counted
from engine.tactics import conditions
from engine.tactics.commands import Move, Rush, TakeBack, UseDoor
from engine.tactics.grid import IMPASSABLE, ROUGH, STEPS, Grid, Tile, distance, facing_toward, step
from engine.tactics.state import Battle, Play, Stride, Turn, Unit
from engine.tactics.targeting import aimed_tile

ROUGH_COST = 2
HASTE_MOVE = 2
_DIAGONALS = ((1, 1), (1, -1), (-1, 1), (-1, -1))
# How much further than a Move to search, just to say how far a refused tile is.
_LOOK_BEYOND = 12


@dataclass(frozen=True)
class Legs:
    """All that decides which steps a unit can take."""

    grid: Grid
    open_doors: tuple[int, ...]
    jump: int
    diagonals: bool
    enemies: frozenset[Tile] = frozenset()

    def steps(self, tile: Tile) -> Iterator[tuple[Tile, int]]:
        for by in (*STEPS.values(), *(_DIAGONALS if self.diagonals else ())):
            onward = step(tile, by)
            corners = [(onward[0], tile[1]), (tile[0], onward[1])] if all(by) else []
            # A diagonal step cuts no corner: both ways round it must be open.
            if corners:
                possible = all(self._open(tile, c) and self._open(c, onward) for c in corners)
                possible = possible and abs(self.grid.height(onward) - self.grid.height(tile)) <= self.jump
            else:
                possible = self._open(tile, onward)
            if possible:
                yield onward, ROUGH_COST if self.grid.kind(onward) == ROUGH else 1

    def routes(self, starts: frozenset[Tile], most: int) -> dict[Tile, tuple[int, Tile]]:
        """Each tile within `most`, with its cost and the tile before it."""
        found: dict[Tile, tuple[int, Tile]] = {}
        frontier = sorted((0, start, start) for start in starts)
        while frontier:
            cost, tile, before = heappop(frontier)
            if tile not in found:
                found[tile] = cost, before
                for onward, price in self.steps(tile):
                    if cost + price <= most and onward not in found:
                        heappush(frontier, (cost + price, onward, tile))
        return found

    def _open(self, tile: Tile, onward: Tile) -> bool:
        grid = self.grid
        return (
            onward in grid
            and onward not in self.enemies
            and grid.kind(onward) != IMPASSABLE
            and abs(grid.height(onward) - grid.height(tile)) <= self.jump
            and not grid.barred(tile, onward, self.open_doors)
        )


def allowance(unit: Unit) -> int:
    if unit.has("immobile"):
        return 0
    move = unit.sheet.move + HASTE_MOVE * unit.has("haste")
    return move // 2 if unit.has("slow") else move


def routes(battle: Battle, unit: Unit, most: int | None = None) -> dict[Tile, tuple[int, Tile]]:
    enemies = frozenset(enemy.tile for enemy in battle.enemies(unit))
    legs = Legs(battle.grid, battle.open_doors, unit.sheet.jump, battle.options.diagonals, enemies)
    return legs.routes(frozenset([unit.tile]), allowance(unit) if most is None else most)


def destinations(battle: Battle, unit: Unit) -> list[Tile]:
    taken = {other.tile for other in battle.standing()}
    return [tile for tile in routes(battle, unit) if tile not in taken]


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
    if tile not in routes(battle, unit):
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
    strides = (*play.turn.strides, Stride(unit.tile, unit.facing, rush, unit.channel))
    play.update_turn(moved=True, acted=play.turn.acted or rush, strides=strides)
    play.update(unit.id, tile=path[-1], facing=facing_toward(path[-2], path[-1], unit.facing), path=tuple(path))
    play.tell("moved", "rush" if rush else "move", unit.id, tiles=len(path) - 1, rush=rush)
    if rush:
        conditions.break_channel(play, unit.id)


def check_take_back(battle: Battle, command: TakeBack) -> None:
    strides = battle.turn.strides if battle.turn else ()
    require(strides, "There is no move to take back. One stands after an Action, a door or a change by the GM.")
    require(not battle.occupant(strides[-1].tile), "Someone now stands where that move began.")


def take_back(play: Play, command: TakeBack) -> None:
    turn = play.turn
    stride = turn.strides[-1]
    play.update(turn.unit, tile=stride.tile, facing=stride.facing, channel=stride.channel, path=())
    play.update_turn(strides=turn.strides[:-1], **{"acted" if stride.rush else "moved": False})
    play.tell("taken_back", "move", turn.unit)
    if not (play.turn.strides or turn.committed):
        play.set(turn=None)


def doors_beside(battle: Battle, unit: Unit) -> list[int]:
    return [number for number, door in enumerate(battle.grid.doors) if unit.tile in door.tiles]


def check_door(battle: Battle, command: UseDoor) -> None:
    unit = battle.unit(command.unit)
    require(command.door in doors_beside(battle, unit), f"{unit.name} is not at that door.")


def use_door(play: Play, command: UseDoor) -> None:
    play.set(open_doors=tuple(sorted(set(play.state.open_doors) ^ {command.door})))
    play.update_turn(committed=True, strides=())
    play.tell("door", "doors", command.unit, opened=command.door in play.state.open_doors)
