"""Moving tokens. Nothing is in the way, except that under fog walls stop a player's token, and so does a sighting."""

from functools import lru_cache
from itertools import pairwise
from math import ceil, dist

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from engine.api import Layout, Place, check_exploring, event, joints, require, share_of, walk
from engine.open.messages.refusals import Refused
from engine.open.model import events
from engine.open.model.commands.tokens import MoveTokens
from engine.open.model.state import Board
from engine.open.model.tokens import Token
from engine.open.rules import grid as grids
from engine.open.rules import naming, placing, sight, tokens
from engine.open.rules.play import Play

# How many places one command looks from, among all of its tokens.
_MAX_LOOKS = 24
# In the map's units: how far short of a wall a token stops.
_CLEARANCE = 0.15
_TOUCHING = 1e-9

Segments = NDArray[np.float64]


def move(play: Play, command: MoveTokens) -> None:
    board, moving = play.state, play.selected(command.tokens)
    tokens.check_unlocked(moving)
    first = moving[0].at
    to = placing.at(board, command.to, moving[0].size, snap=command.snap)
    routes = [[_shifted(place, first, token.at) for place in (*command.via, to)] for token in moving]
    if play.by_gm or not board.fog.on:
        ends = (
            placing.at(board, route[-1], t.size, snap=command.snap) for t, route in zip(moving, routes, strict=True)
        )
        play.put(replace(token, at=end) for token, end in zip(moving, ends, strict=True))
    else:
        check_may_move(play, moving)
        for token, route in zip(moving, routes, strict=True):
            _walk(play, token, route, looks=max(1, _MAX_LOOKS // len(moving)), snap=command.snap)
    moved = [token.id for token in moving if play.state.by_id[token.id].at != token.at]
    play.tell(naming.meet(play, moved), events.TokensMoved)


def check_may_move(play: Play, moving: list[Token]) -> None:
    """For a player under fog."""
    board = play.state
    if board.fog.exploring:
        check_exploring(share_of(sight.map_state(board), play.viewer))
    for token in moving:
        require(grids.is_on(board.ground, token.at), Refused.off_the_map(token.name))


def _walk(play: Play, token: Token, route: list[Place], looks: int, snap: bool) -> None:
    board = play.state
    route = [grids.kept_near(board.ground, place, 0) for place in route]
    end = grids.snapped(board.grid, route[-1], token.size) if snap else route[-1]
    route[-1] = end if grids.is_on(board.ground, end) else route[-1]
    # Which way to go is chosen from the walls that the players know.
    share = share_of(sight.map_state(board), play.viewer)
    known = _barriers(Layout(share.lattice, share.walls), frozenset(share.open_doors))
    if _free_share(known, token.at, route[-1]) == 1:
        route = route[-1:]

    barriers = _barriers(sight.layout_of(board.ground), frozenset(board.open_doors))
    reached = _as_far_as_free(barriers, token.at, route)
    path = _looks(board, [token.at, *reached], looks)
    walked = walk(sight.map_state(board), token.id, path)
    end = path[walked.steps - 1]
    if end != route[-1]:
        cell = grids.snapped(board.grid, end, token.size)
        if snap and grids.is_on(board.ground, cell) and _free_share(barriers, end, cell) == 1:
            end = cell
        stopped = events.Stopped(token.name, "sighting" if walked.sighted else "wall")
        play.log(event(stopped).kept_for(sight.audience(board, token)))
    play.set(fog=walked.fog)
    play.put([replace(token, at=end)])


def _as_far_as_free(barriers: Segments, start: Place, route: list[Place]) -> list[Place]:
    reached: list[Place] = []
    for a, b in pairwise([start, *route]):
        free = _free_share(barriers, a, b)
        if free < 1:
            stop = grids.rounded(_between(a, b, max(0, free - _CLEARANCE / dist(a, b))))
            # Along a wall, even rounding could carry it through.
            return [*reached, stop if _free_share(barriers, a, stop) == 1 else a]
        reached.append(b)
    return reached


def _looks(board: Board, corners: list[Place], most: int) -> list[Place]:
    """Places along the way, a cell apart unless that would be too many. The last is the end."""
    lengths = [dist(a, b) for a, b in pairwise(corners)]
    total = sum(lengths)
    count = min(most, max(1, ceil(total / board.grid.size - 0.01)))
    marks = np.cumsum([0, *lengths])
    along = np.arange(1, count) * total / count
    xs, ys = (np.interp(along, marks, [corner[axis] for corner in corners]) for axis in (0, 1))
    return [*(grids.rounded(place) for place in zip(xs.tolist(), ys.tolist(), strict=True)), corners[-1]]


@lru_cache(maxsize=32)
def _barriers(layout: Layout, open_doors: frozenset[int]) -> Segments:
    return np.concatenate([np.delete(layout.ends, sorted(open_doors), axis=0), joints(layout)])


def _free_share(barriers: Segments, a: Place, b: Place) -> float:
    """How much of the way from a to b is clear, from 0 to 1. A token that was put on a wall can step off it."""
    run_x, run_y = b[0] - a[0], b[1] - a[1]
    x, y = barriers[:, 0] - a[0], barriers[:, 1] - a[1]
    wall_x, wall_y = barriers[:, 2] - barriers[:, 0], barriers[:, 3] - barriers[:, 1]
    cross = run_x * wall_y - run_y * wall_x
    with np.errstate(divide="ignore", invalid="ignore"):
        way, wall = (x * wall_y - y * wall_x) / cross, (x * run_y - y * run_x) / cross
    hits = way[(way > _TOUCHING) & (way <= 1 + _TOUCHING) & (wall >= -_TOUCHING) & (wall <= 1 + _TOUCHING)]
    return min(float(hits.min()), 1 - _TOUCHING) if len(hits) else 1.0


def _between(a: Place, b: Place, share: float) -> Place:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def _shifted(place: Place, leader: Place, follower: Place) -> Place:
    return place[0] + follower[0] - leader[0], place[1] + follower[1] - leader[1]
