"""Changing the map, and lining up its grid."""

from math import dist

from msgspec.structs import replace

from engine.api import (
    GM_ONLY,
    MAX_LIGHTS,
    MAX_SEGMENTS,
    MAX_SQUARES,
    Backdrop,
    Fog,
    FogMode,
    FogRefused,
    FogSetting,
    MapWall,
    Plan,
    event,
    require,
)
from engine.open.messages.refusals import Refused
from engine.open.model import events
from engine.open.model.commands import ground as commands
from engine.open.model.ground import MAX_CELLS_ACROSS, Grid, Ground
from engine.open.model.tokens import GM_SEAT
from engine.open.rules import grid as grids
from engine.open.rules import placing
from engine.open.rules.play import Play, edited, tidy


def set_map(play: Play, change: commands.SetMap) -> None:
    """Tokens stay, and areas go. What the players had seen is forgotten."""
    board, plan = play.state, change.plan
    ground, open_doors = ground_of(plan)
    mode = "sight" if ground.walls and not board.fog.on else board.fog.setting.mode
    play.set(
        ground=ground,
        open_doors=open_doors,
        # A plan with walls has its squares, and its picture nearly always shows them.
        grid=replace(board.grid, size=1.0, origin=(0.0, 0.0), kind="square" if ground.walls else board.grid.kind),
        fog=Fog(fog_of(plan, mode)),
        marks=(),
    )
    play.put(replace(token, at=placing.at(play.state, token.at, token.size)) for token in board.tokens)
    play.log(events.MapSet())
    park_party(play)


def fog_of(plan: Plan, mode: FogMode) -> FogSetting:
    return FogSetting(mode, plan.dark, plan.lights)


def park_party(play: Play) -> None:
    """On a new map with fog, the players' tokens would see whatever happens to be round them."""
    party = [token for token in play.state.tokens if token.owner != GM_SEAT]
    if party and play.state.fog.on:
        play.put(placing.beside_the_map(play.state, party))
        play.log(event(events.PartyWaits()).kept_for(GM_ONLY))


def ground_of(plan: Plan) -> tuple[Ground, tuple[int, ...]]:
    """With the indexes of its open doors."""
    require(1 <= plan.width <= MAX_SQUARES and 1 <= plan.height <= MAX_SQUARES, Refused.map_size(MAX_SQUARES))
    require(len(plan.segments) <= MAX_SEGMENTS, FogRefused.too_many_walls(MAX_SEGMENTS))
    require(len(plan.lights) <= MAX_LIGHTS, FogRefused.too_many_lights(MAX_LIGHTS))
    ends = (end for segment in plan.segments for end in (segment.a, segment.b))
    require(all(-1 <= x <= plan.width + 1 and -1 <= y <= plan.height + 1 for x, y in ends), FogRefused.off_the_map)
    segments = sorted(plan.segments, key=lambda segment: "door" not in segment.kind)
    walls = tuple(
        MapWall(grids.rounded(each.a), grids.rounded(each.b), "door" if each.kind == "open door" else each.kind)
        for each in segments
    )
    backdrop = Backdrop(plan.picture, 0.0, 0.0, plan.width, plan.height) if plan.picture else None
    open_doors = tuple(index for index, each in enumerate(segments) if each.kind == "open door")
    return Ground(plan.width, plan.height, backdrop, walls), open_doors


def set_grid(play: Play, change: commands.SetGrid) -> None:
    grid = edited(play.state.grid, change)
    _put_grid(play, replace(grid, unit=tidy(grid.unit)))


def align_grid(play: Play, change: commands.AlignGrid) -> None:
    """On squares, the two corners may be in a row, in a column or on a diagonal."""
    grid, a, b = play.state.grid, change.a, change.b
    length = max(abs(b[0] - a[0]), abs(b[1] - a[1])) if grid.kind == "square" else dist(a, b)
    _put_grid(play, replace(grid, size=round(length / change.cells, 5), origin=grids.rounded(a)))


def _put_grid(play: Play, grid: Grid) -> None:
    board, old = play.state, play.state.grid
    longer = max(board.ground.width, board.ground.height)
    require(grid.size >= max(longer / MAX_CELLS_ACROSS, 0.01), Refused.cells_too_small(MAX_CELLS_ACROSS))
    require(grid.size <= longer, Refused.cells_too_large)
    play.set(grid=grid)
    # Under fog, the new cell's centre could be on the other side of a wall.
    if (grid.kind, grid.size, grid.origin) != (old.kind, old.size, old.origin) and not board.fog.on:
        play.put(replace(t, at=placing.at(play.state, t.at, t.size)) for t in board.tokens if not t.locked)
    play.log(events.GridSet())
