"""The dungeon of e2e.bench.fog, grown to the limits of an import, with the largest picture that is kept."""

import io
from itertools import islice, product

import numpy as np
from msgspec.structs import replace
from PIL import Image

from e2e.bench import fog
from engine.core.content.floor_plans import MAX_LIGHTS, MAX_SEGMENTS, MAX_SQUARES, Light, Plan, Segment
from engine.registry import installed_games
from webapp.pictures.limits import SIDES


def picture():
    """Flat patches of colour, few enough for its lossless copy to be kept."""
    patches = np.random.default_rng(1).integers(0, 256, (500, 500, 3), np.uint8)
    file = io.BytesIO()
    Image.fromarray(patches).resize((SIDES["map"],) * 2, Image.Resampling.NEAREST).save(file, "PNG", compress_level=1)
    return file.getvalue()


def plan(picture_name):
    """The walls that are left over from the rooms go in their corners, away from the pieces and the mover's row."""
    segments = []
    for line, along in product(range(fog.ROOM, MAX_SQUARES, fog.ROOM), range(MAX_SQUARES)):
        if abs(along % fog.ROOM - fog.ROW) > 1:
            segments.append(Segment((line, along), (line, along + 1), "wall"))
            segments.append(Segment((along, line), (along + 1, line), "wall"))
    squares = product(range(fog.ROOM, MAX_SQUARES), range(MAX_SQUARES))
    stubs = (Segment((x, y), (x + 1, y), "wall") for y, x in squares if min(x % fog.ROOM, y % fog.ROOM) >= 3)
    segments += islice(stubs, MAX_SEGMENTS - len(segments))
    assert len(segments) == MAX_SEGMENTS
    return Plan("Dungeon", MAX_SQUARES, MAX_SQUARES, tuple(segments), picture_name)


def dungeon(ruleset, picture_name):
    """The scenario, and a function that gives the command for a move along the first row of rooms."""
    game = installed_games()[ruleset]
    scenario, move = getattr(fog, ruleset)(game, "sight")
    field, square = ("grid", 1) if ruleset == "tactics" else ("ground", fog.SQUARE)
    ground = replace(game.content.from_plan(plan(picture_name), square), fog=None)
    places = islice(product(range(2, MAX_SQUARES, fog.ROOM), repeat=2), MAX_LIGHTS)
    lights = tuple(Light(((x + 0.5) * square, (y + 0.5) * square), 6 * square) for y, x in places)
    return replace(scenario, **{field: ground}, fog=replace(scenario.fog, lights=lights)), move
