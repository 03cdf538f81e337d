"""Move and Rush: where a unit can go, and taking a move back."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from engine.api import Audience, Refusal, Words, check_takeback, event, require, sight_of, walk, with_exposed
from engine.tactics.messages.refusals import BadMove
from engine.tactics.model.commands import Move, Rush, TakeBack
from engine.tactics.model.events import Moved, MoveTakenBack, Obstructed
from engine.tactics.model.grid import Tile, centre_of, distance
from engine.tactics.model.hooks import Permission, Value
from engine.tactics.model.state import Battle, PastMove, Turn, Unit
from engine.tactics.rules import conditions, facing, fog_map, hiding, sighting
from engine.tactics.rules.paths import Pathfinder, Routes, pathfinder
from engine.tactics.rules.play import Play
from engine.tactics.rules.targeting import aimed_tile
from engine.tactics.rules.unit_traits import check_allowed, traits_of

# How much further than a Move to search, just to say how far a refused tile is.
_LOOK_BEYOND = 12
# How far one move goes while exploring.
FREE_MOVE = 12


def allowance(battle: Battle, unit: Unit) -> int:
    """Its Move as it is now."""
    traits = traits_of(battle, unit)
    return 0 if traits.forbids(Permission.MOVE) else traits.value(Value.MOVE, unit.sheet.move)


def _left(battle: Battle, unit: Unit) -> int:
    """How far its next move may go."""
    its_move = allowance(battle, unit)
    if battle.phase == "explore":
        return FREE_MOVE if its_move else 0
    return max(0, its_move - battle.turn.walked) if battle.turn and battle.turn.unit == unit.id else its_move


def jump(battle: Battle, unit: Unit) -> int:
    return traits_of(battle, unit).value(Value.JUMP, unit.sheet.jump)


def routes(battle: Battle, unit: Unit) -> Routes:
    return dict(_search(battle, unit, _left(battle, unit)))


def destinations(battle: Battle, unit: Unit) -> Iterator[Tile]:
    """The nearest first."""
    taken = _tiles_taken(battle)
    return (tile for tile, _route in _search(battle, unit, _left(battle, unit)) if tile not in taken)


def _search(battle: Battle, unit: Unit, most: int) -> Iterator[tuple[Tile, tuple[int, Tile]]]:
    return _finder(battle, unit).search([unit.tile], most, _tiles_taken(battle, battle.clan(unit.clan).team))


# While exploring, every unit is offered a move after every step.
@lru_cache(maxsize=16)
def _tiles_taken(battle: Battle, but_for_team: int | None = None) -> frozenset[Tile]:
    clans = {clan.id for clan in battle.clans if clan.team != but_for_team}
    return frozenset(unit.tile for unit in battle.standing() if unit.clan in clans)


def _finder(battle: Battle, unit: Unit) -> Pathfinder:
    return pathfinder(battle.grid, battle.open_doors, jump(battle, unit), battle.options.diagonals)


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
    its_move, its_jump = _left(battle, unit), jump(battle, unit)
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


def move(play: Play, known: Battle, command: Move) -> None:
    """The way is planned on the view's battle. One that is stopped under fog keeps the rest of its allowance."""
    unit, rush = play[command.unit], isinstance(command, Rush)
    planned = _planned(known, known.unit(unit.id), aimed_tile(known, command.to))
    if play.state.phase == "explore":
        go(play, unit.id, planned)
        return
    turn, left = play.turn, _left(play.state, unit)
    past_move = PastMove(unit.tile, unit.facing, rush, unit.channel)
    play.update_turn(moved=True, acted=turn.acted or rush, strides=(*turn.strides, past_move), walked=0)
    cost = go(play, unit.id, planned, rush)
    if cost is not None or turn.walked:
        play.commit_turn()
    # A move that gets nowhere is spent, or it could be tried for ever.
    if cost and cost < left:
        play.update_turn(moved=False, walked=turn.walked + cost)
    if rush:
        conditions.break_channel(play, play.turn.unit)


def _planned(known: Battle, unit: Unit, destination: Tile) -> list[Tile]:
    ways: Routes = {}
    for tile, way in _search(known, unit, _left(known, unit)):
        ways[tile] = way
        if tile == destination:
            break
    return traced(ways, destination)


def go(play: Play, unit_id: str, planned: list[Tile], rush: bool = False) -> int | None:
    """Walks as far along a path as it can. If fog stopped it, the result is what the walk cost.

    A hidden unit in the way stops it short too, and is revealed.
    """
    unit, fogged = play[unit_id], play.state.fog.on
    clear = _clear_part(play, unit, planned) if fogged else planned
    path, found = hiding.cut_short(play.state, clear)
    sighted = False
    if fogged:
        seen = walk(fog_map.map_state(play.state), unit.id, [centre_of(tile) for tile in path[1:]])
        play.set(fog=seen.fog)
        if seen.learned:
            play.commit_turn()
        if seen.steps < len(path) - 1:
            path, found = hiding.cut_short(play.state, _to_free_tile(play.state, path, seen.steps))
        sighted = seen.sighted
    last_step = (path[-1], found.tile) if found else (path[-2:] if path[1:] else planned[:2])
    play.update(unit.id, tile=path[-1], facing=facing.toward(last_step[0], last_step[1], unit.facing), path=tuple(path))
    obstructed = len(clear) < len(planned) and not (sighted or found)
    _log_move(play, unit, path, rush, obstructed)
    sighting.look_around(play)
    if found:
        hiding.reveal(play, next(each for each in play.state.lurkers if each.tile == found.tile))
    finder = _finder(play.state, unit)
    return sum(finder.price(*each) or 0 for each in pairwise(path)) if sighted or obstructed else None


def _clear_part(play: Play, unit: Unit, planned: list[Tile]) -> list[Tile]:
    """As far as the true ground, the enemies and its allowance let it go. It finds an enemy that it runs into."""
    battle, finder = play.state, _finder(play.state, unit)
    enemies, left = {enemy.tile: enemy for enemy in battle.enemies(unit)}, _left(battle, unit)
    for taken, (here, onward) in enumerate(pairwise(planned), 1):
        price = finder.price(here, onward)
        if price is None or onward in enemies or (price > left and battle.phase != "explore"):
            if price and onward in enemies and battle.fog.setting.mode == "revealed":
                play.set(fog=with_exposed(battle.fog, enemies[onward].id, fog_map.team_of(battle, unit.clan)))
            return planned[:taken]
        left -= price
    return planned


def _to_free_tile(battle: Battle, path: list[Tile], steps: int) -> list[Tile]:
    """It cannot stop on a friend, and goes on past."""
    stop = next(n for n in range(steps, len(path)) if not battle.occupant(path[n]))
    return path[: stop + 1]


def _log_move(play: Play, unit: Unit, path: list[Tile], rush: bool, obstructed: bool) -> None:
    """Free moves are too many to log."""
    battle = play.state
    if battle.phase != "explore" and (path[1:] or not obstructed):
        moved = event(Moved(unit.name, len(path) - 1, rush), rule="rush" if rush else None)
        play.log(moved.kept_for(_onlookers(battle, unit, path)))
    if obstructed:
        play.log(event(Obstructed(unit.name)).kept_for(_onlookers(battle, unit, path)))


def _onlookers(battle: Battle, unit: Unit, path: list[Tile]) -> Audience | None:
    """Its team, and those that saw all of the move. To the others, its length would tell where it began."""
    if not battle.fog.on:
        return None
    state, own = fog_map.map_state(battle), fog_map.team_of(battle, unit.clan)
    watched = [team for team in state.players if all(tile in sight_of(state, team).ground for tile in path)]
    told = [team for team in state.teams if team.id == own or (team in watched and unit.id in battle.met)]
    if all(team in told for team in state.players):
        return None
    return Audience(tuple(seat for team in told for seat in team.seats))


def traced(ways: Routes, destination: Tile) -> list[Tile]:
    """From the tile at which the search began."""
    path = [destination]
    while (before := ways[path[-1]][1]) != path[-1]:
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
    play.log_about(turn.unit, MoveTakenBack(play[turn.unit].name, once=True))
    if not (earlier or turn.committed):
        play.set(turn=None)
