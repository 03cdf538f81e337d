"""Moving tokens. Nothing is in the way, except that under fog walls stop a player's token, and so does a sighting."""

from itertools import pairwise
from math import ceil, dist, inf

from msgspec.structs import replace

from engine.api import MapState, Place, check_exploring, event, first_sighting, require, share_of, sight_of, walk
from engine.open.messages.refusals import Refused
from engine.open.model import events
from engine.open.model.commands.tokens import MoveTokens
from engine.open.model.state import Board
from engine.open.model.tokens import Token
from engine.open.rules import grid as grids
from engine.open.rules import naming, placing, sight, tokens, walls
from engine.open.rules.play import Play

# For one command, among all of its tokens: how many places it takes in the ground from,
# and for how many pairs of a straight leg and an enemy it works out exactly where one comes into view.
_MAX_LOOKS, _MAX_WATCHES = 24, 96
# In the map's units: how far short of a wall a token stops.
_CLEARANCE = 0.15


def move(play: Play, command: MoveTokens) -> None:
    board, moving = play.state, play.selected(command.tokens)
    tokens.check_unlocked(moving)
    first = moving[0].at
    to = placing.at(board, command.to, moving[0].size, snap=command.snap)
    routes = [[_shifted(place, first, token.at) for place in (*command.via, to)] for token in moving]
    if play.by_gm or not board.fog.on:
        play.put(_dropped(board, t, route[-1], command.snap) for t, route in zip(moving, routes, strict=True))
    else:
        check_may_move(play, moving)
        most = inf
        for token, route in zip(moving, routes, strict=True):
            most = _walk(play, token, route, most, among=len(moving), snap=command.snap)
    moved = [token.id for token in moving if play.state.by_id[token.id].at != token.at]
    play.tell(naming.meet(play, moved), events.TokensMoved)


def check_may_move(play: Play, moving: list[Token]) -> None:
    """For a player under fog."""
    board = play.state
    if board.fog.exploring:
        check_exploring(share_of(sight.map_state(board), play.viewer))
    for token in moving:
        require(grids.is_on(board.ground, token.at), Refused.off_the_map(token.name))


def _dropped(board: Board, token: Token, place: Place, snap: bool) -> Token:
    return walls.stepped_off(board, replace(token, at=placing.at(board, place, token.size, snap=snap)), token.at)


def _walk(play: Play, token: Token, route: list[Place], most: float, *, among: int, snap: bool) -> float:
    """It goes no further than `most`, and gives the same for the next token: a sighting stops them all."""
    board, state = play.state, sight.map_state(play.state)
    route = _planned(play, token, route, snap)
    path = _as_far_as_free(walls.of(board), token.at, route)
    sighting = first_sighting(_watching(state, path, _MAX_WATCHES // among), token.id, path)
    most = min(most, sighting.distance if sighting else inf)
    length = min(most, sum(map(dist, path, path[1:])))
    count = max(1, min(_MAX_LOOKS // among, ceil(length / board.grid.size - 0.01)))
    looks = [_along(path, length * n / count) for n in range(1, count + 1)]
    walked = walk(state, token.id, looks)
    end, gone = looks[walked.steps - 1], length * (walked.steps / count)
    if walked.sighted:
        most = gone
    if end != route[-1]:
        if snap:
            end = _cell_to_stop_on(board, token, end, _along(path, gone + board.grid.size / 2))
        stopped = events.Stopped(token.name, "sighting" if gone >= most else "wall")
        play.log(event(stopped).kept_for(sight.audience(board, token)))
    play.set(fog=walked.fog)
    play.put([replace(token, at=end)])
    return most


def _planned(play: Play, token: Token, route: list[Place], snap: bool) -> list[Place]:
    """Which way to go is chosen from the walls that the players know."""
    board = play.state
    route = [grids.kept_near(board.ground, place, 0) for place in route]
    end = grids.snapped(board.grid, route[-1], token.size) if snap else route[-1]
    route[-1] = end if grids.is_on(board.ground, end) else route[-1]
    known = walls.known(share_of(sight.map_state(board), play.viewer))
    return route[-1:] if known.are_clear(token.at, route[-1]) else route


def _as_far_as_free(barriers: walls.Barriers, start: Place, route: list[Place]) -> list[Place]:
    """With the start."""
    reached = [start]
    for a, b in pairwise([start, *route]):
        if (free := barriers.free_length(a, b)) is not None:
            stop = _along([a, b], max(0, free - _CLEARANCE))
            return [*reached, stop if barriers.are_clear(a, stop) else a]
        reached.append(b)
    return reached


def _watching(state: MapState, path: list[Place], watches: int) -> MapState:
    """If there are too many enemies to watch for all the way, the furthest are left to the looks at intervals."""
    seen, middle = sight_of(state, state.team(sight.PARTY)).pieces, path[len(path) // 2]
    enemies = [piece for piece in state.pieces if piece.active and piece.id not in seen]
    enemies.sort(key=lambda piece: min(dist(piece.at, place) for place in (path[0], middle, path[-1])))
    far = {piece.id for piece in enemies[watches // max(1, len(path) - 1) :]}
    if not far:
        return state
    return replace(state, pieces=tuple(replace(p, active=False) if p.id in far else p for p in state.pieces))


def _cell_to_stop_on(board: Board, token: Token, end: Place, onward: Place) -> Place:
    """The one that it is on or the next, unless a wall is in the way or it would lose sight of someone."""
    state = sight.map_state(board)

    def seen_from(place: Place) -> frozenset[str]:
        pieces = tuple(replace(piece, at=place) if piece.id == token.id else piece for piece in state.pieces)
        return sight_of(replace(state, pieces=pieces), state.team(sight.PARTY)).pieces

    sighted = seen_from(end) - seen_from(token.at)
    for cell in (grids.snapped(board.grid, place, token.size) for place in (end, onward)):
        if grids.is_on(board.ground, cell) and walls.of(board).are_clear(end, cell) and sighted <= seen_from(cell):
            return cell
    return end


def _along(path: list[Place], length: float) -> Place:
    for a, b in pairwise(path):
        if length < dist(a, b):
            share = length / dist(a, b)
            return grids.rounded((a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share))
        length -= dist(a, b)
    return path[-1]


def _shifted(place: Place, leader: Place, follower: Place) -> Place:
    return place[0] + follower[0] - leader[0], place[1] + follower[1] - leader[1]
