"""Move and Rush: where a unit can go, and taking a move back."""

from collections.abc import Iterator

from engine.api import Refusal, Words, check_takeback, require
from engine.tactics.messages.refusals import BadMove
from engine.tactics.model.commands import Move, Rush, TakeBack
from engine.tactics.model.events import Moved, MoveTakenBack
from engine.tactics.model.grid import Tile, distance
from engine.tactics.model.hooks import Permission, Value
from engine.tactics.model.state import Battle, PastMove, Turn, Unit
from engine.tactics.rules import conditions, facing, hiding
from engine.tactics.rules.paths import Routes, pathfinder
from engine.tactics.rules.play import Play
from engine.tactics.rules.targeting import aimed_tile
from engine.tactics.rules.unit_traits import check_allowed, traits_of

# How much further than a Move to search, just to say how far a refused tile is.
_LOOK_BEYOND = 12


def allowance(battle: Battle, unit: Unit) -> int:
    """Its Move as it is now."""
    traits = traits_of(battle, unit)
    return 0 if traits.forbids(Permission.MOVE) else traits.value(Value.MOVE, unit.sheet.move)


def jump(battle: Battle, unit: Unit) -> int:
    return traits_of(battle, unit).value(Value.JUMP, unit.sheet.jump)


def routes(battle: Battle, unit: Unit) -> Routes:
    return dict(_search(battle, unit, allowance(battle, unit)))


def destinations(battle: Battle, unit: Unit) -> Iterator[Tile]:
    """The nearest first."""
    taken = {other.tile for other in battle.standing()}
    return (tile for tile, _route in _search(battle, unit, allowance(battle, unit)) if tile not in taken)


def _search(battle: Battle, unit: Unit, most: int) -> Iterator[tuple[Tile, tuple[int, Tile]]]:
    enemies = frozenset(enemy.tile for enemy in battle.enemies(unit))
    finder = pathfinder(battle.grid, battle.open_doors, jump(battle, unit), battle.options.diagonals)
    return finder.search([unit.tile], most, enemies)


def check_move(battle: Battle, command: Move) -> None:
    unit, turn = battle.unit(command.unit), battle.turn or Turn(command.unit)
    if isinstance(command, Rush):
        require(not turn.acted, BadMove.rush_after_action(unit.name))
        require(turn.moved, BadMove.rush_before_move(unit.name))
    elif turn.moved:
        raise Refusal(BadMove.has_moved(unit.name) if turn.acted else BadMove.may_only_rush(unit.name))
    check_allowed(battle, unit, Permission.MOVE)
    require(command.to, BadMove.nowhere(unit.name))
    tile = aimed_tile(battle, command.to)
    if occupant := battle.occupant(tile):
        raise Refusal(BadMove.occupied(occupant.name))
    require(battle.grid.passable(tile), BadMove.impassable)
    if tile not in destinations(battle, unit):
        raise Refusal(_why_out_of_reach(battle, unit, tile))


def _why_out_of_reach(battle: Battle, unit: Unit, tile: Tile) -> Words:
    its_move, its_jump = allowance(battle, unit), jump(battle, unit)
    away, rise = distance(unit.tile, tile), battle.grid.rise(unit.tile, tile)
    if away == 1 and rise > its_jump:
        return BadMove.too_high(rise, unit.name, its_jump)
    if away == 1 and -rise > its_jump:
        return BadMove.too_low(-rise, unit.name, its_jump)
    further = dict(_search(battle, unit, its_move + _LOOK_BEYOND))
    if tile in further:
        cost, _before = further[tile]
        return BadMove.too_costly(cost, unit.name, its_move)
    if away > its_move:
        return BadMove.too_far(away, unit.name, its_move)
    return BadMove.barred(its_jump)


def move(play: Play, command: Move) -> None:
    """A hidden unit in the way stops it short, and is revealed."""
    unit, rush = play[command.unit], isinstance(command, Rush)
    path, found = hiding.cut_short(play.state, _path(play.state, unit, aimed_tile(play.state, command.to)))
    past_move = PastMove(unit.tile, unit.facing, rush, unit.channel)
    play.update_turn(moved=True, acted=play.turn.acted or rush, strides=(*play.turn.strides, past_move))
    last_step = (path[-1], found.tile) if found else (path[-2], path[-1])
    play.update(unit.id, tile=path[-1], facing=facing.toward(*last_step, unit.facing), path=tuple(path))
    play.log_about(unit.id, Moved(unit.name, len(path) - 1, rush), rule="rush" if rush else None)
    if found:
        hiding.reveal(play, found)
    if rush:
        conditions.break_channel(play, unit.id)


def _path(battle: Battle, unit: Unit, destination: Tile) -> list[Tile]:
    """From the tile on which it stands."""
    ways, path = routes(battle, unit), [destination]
    while path[-1] != unit.tile:
        _cost, before = ways[path[-1]]
        path.append(before)
    return path[::-1]


def check_take_back(battle: Battle, command: TakeBack) -> None:
    strides = battle.turn.strides if battle.turn else ()
    require(strides, BadMove.nothing_to_take_back)
    check_takeback(battle.unit(command.unit), battle.taken_back)
    require(not battle.occupant(strides[-1].tile), BadMove.start_occupied)


def take_back(play: Play, command: TakeBack) -> None:
    turn = play.turn
    past_move, earlier = turn.strides[-1], turn.strides[:-1]
    play.update(turn.unit, tile=past_move.tile, facing=past_move.facing, channel=past_move.channel, path=())
    if past_move.rush:
        play.update_turn(strides=earlier, acted=False)
    else:
        play.update_turn(strides=earlier, moved=False)
    play.set(taken_back=(*play.state.taken_back, turn.unit))
    play.log(MoveTakenBack(play[turn.unit].name, once=True))
    if not (earlier or turn.committed):
        play.set(turn=None)
