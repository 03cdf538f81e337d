"""The bot under fog: it explores, opens doors, and looks for an enemy that it cannot see."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import dist

import numpy as np
import shapely
from msgspec.structs import replace

from engine.api import Cell, Command, Lattice, Mask, Offer, Share, long_call, search_route, why_not
from engine.confrontation.model import commands
from engine.confrontation.model.content import Ground
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import TOUCH, Point, heading, name_of, onward
from engine.confrontation.model.state import Battle
from engine.confrontation.rules.activation import movement
from engine.confrontation.rules.pathfinding.paths import Pathfinder
from engine.confrontation.rules.space import contact
from engine.confrontation.rules.space.ground import indexed_ground, polygon

# Each is a flood of the known ground.
_MAX_SCOUTS = 3
_ROUNDS_A_PATROL = 8
# Besides one for each figure.
_MAX_IDLE_MOVES = 100
# In centimetres: how far a figure may lag behind the scout, and how far the scout goes on into the dark.
_LAG, _INTO_THE_DARK = 12, 8
# The share of a base's radius that a route keeps from walls. It is less than a base needs, since cells are coarse.
_CLEARANCE = 0.55


def explore(battle: Battle, share: Share, offers: Sequence[Offer]) -> Command:
    """The figure nearest to unknown ground leads, and the others keep up. With nothing left to find, it stops."""
    by_kind = {type(offer.command): offer.command for offer in reversed(offers)}
    if meeting := by_kind.get(commands.MeetExplorers):
        return meeting
    for offer in offers:
        if isinstance(offer.command, commands.UseDoor) and offer.command.door not in battle.open_doors:
            return offer.command
    walks = [offer.command for offer in offers if isinstance(offer.command, commands.Move)]
    scouts = walks[:_MAX_SCOUTS] if share.mode == "sight" and battle.idle_moves < _MAX_IDLE_MOVES + len(walks) else []
    routes = [(_route(battle, share, battle.figure(walk.figure)), walk) for walk in scouts]
    for route, walk in sorted(routes, key=lambda each: len(each[0])):
        if route and not share.knows(route[-1]) and (move := _along(battle, share, walk, route)):
            scout = battle.figure(walk.figure)
            following = (_keeping_up(battle, other, scout, route) for other in walks if other is not walk)
            return next(filter(None, following), move)
    return by_kind.get(commands.StopExploring, offers[0].command)


def search(battle: Battle, share: Share, offers: Sequence[Offer]) -> Command | None:
    """In a fight, for a figure that sees no enemy and has no objective to go to."""
    for walk in (offer.command for offer in offers if isinstance(offer.command, commands.Move)):
        me = battle.figure(walk.figure)
        if battle.objectives or battle.fighters(battle.other(me.army).id) or contact.opponents(battle, me):
            continue
        if not why_not(movement.check_able, battle, me, "run"):
            walk = replace(walk, pace="run")
        if move := _along(battle, share, walk, _route(battle, share, me)):
            return move
    return None


def _route(battle: Battle, share: Share, me: Figure) -> list[Point]:
    barred = _barred_cells(battle.ground, share.lattice, share.known, _CLEARANCE * me.radius)
    patrol = battle.round // _ROUNDS_A_PATROL
    return search_route(share, me.at, patrol, lambda _before, cell: cell not in barred)


@lru_cache(maxsize=8)
@long_call
def _barred_cells(ground: Ground, lattice: Lattice, known: Mask, clearance: float) -> frozenset[Cell]:
    """The known cells that are too near to a wall, to solid terrain or to the table's edge."""
    cells = np.argwhere(known.array(lattice))[:, ::-1]
    centres = (cells + 0.5) * lattice.cell
    shapes: list[shapely.Geometry] = [shapely.LineString((wall.a, wall.b)) for wall in ground.walls if not wall.door]
    shapes += [polygon(piece.outline) for piece in ground.terrain if piece.blocks_movement]
    is_at_edge = (centres < clearance) | (centres > (ground.width - clearance, ground.depth - clearance))
    is_barred = is_at_edge[:, 0] | is_at_edge[:, 1]
    is_barred[shapely.STRtree(shapes).query(shapely.points(centres), "dwithin", clearance)[0]] = True
    return frozenset(map(tuple, cells[is_barred].tolist()))


def _along(battle: Battle, share: Share, walk: commands.Move, route: list[Point]) -> commands.Move | None:
    me = battle.figure(walk.figure)
    places = _stops(battle, share, me, walk.pace, route)
    moves = (replace(walk, to=name_of(place)) for place in places if dist(place, me.at) > TOUCH)
    return next((move for move in moves if not why_not(movement.check_move, battle, move)), None)


def _stops(battle: Battle, share: Share, me: Figure, pace: commands.Pace, route: list[Point]) -> Iterator[Point]:
    """The furthest first. None is past a closed door."""
    walls, most = indexed_ground(battle).walls, movement.limit(battle, me, pace)
    way = [me.at]
    for place in route[: int(most / share.lattice.cell)]:
        if walls.near(way[-1], place):
            break
        way.append(place)
    finder = Pathfinder(battle, me)
    if way[1:] and not share.knows(way[-1]):
        beyond = onward(way[-1], heading(way[-2], way[-1]), _INTO_THE_DARK)
        if not (share.knows(beyond) or walls.near(way[-1], beyond)) and finder.is_clear((me.at, beyond)):
            yield beyond
    last = len(way) - 1
    for index in dict.fromkeys((*range(last, last - 4, -1), last * 2 // 3, last // 3)):
        if index > 0 and (stop := next(finder.nearest_free(way[index], within=1), None)):
            is_onward = dist(stop, way[-1]) < dist(me.at, way[-1]) - share.lattice.cell / 2 or index > 3
            if is_onward and not walls.near(way[index], stop):
                yield stop


def _keeping_up(battle: Battle, walk: commands.Move, scout: Figure, route: list[Point]) -> commands.Move | None:
    me = battle.figure(walk.figure)
    if me.gap(scout) <= _LAG:
        return None
    finder, clear = Pathfinder(battle, me), me.shape.reach + scout.shape.reach
    walls = indexed_ground(battle).walls

    def is_beside_the_way(place: Point) -> bool:
        return all(dist(place, ahead) > clear for ahead in route[:_LAG]) and not walls.near(scout.at, place)

    place = next(finder.nearest_free(scout.at, is_beside_the_way, _LAG), None)
    path = place and finder.route([place], most=movement.EXPLORING_MOVE * 3)
    if not path:
        return None
    move = replace(walk, to=name_of(finder.follow(path, movement.EXPLORING_MOVE - 1)[-1]))
    return None if move.to == name_of(me.at) or why_not(movement.check_move, battle, move) else move
