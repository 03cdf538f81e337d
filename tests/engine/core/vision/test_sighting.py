"""Where a path first sights an enemy, against a look from every twentieth of a cell along it."""

from math import dist
from random import Random

import pytest
from msgspec.structs import replace

from engine.api import Fog, FogSetting, Lattice, Layout, Light, MapPiece, MapState, MapTeam, MapWall, first_sighting
from engine.core.vision.sight import sight_of

TEAMS = (MapTeam("us", ("us",)), MapTeam("them", ("them",)))
STEP = 0.05


def state_of(walls, me, *enemies, opaque=(), **setting):
    layout = Layout(Lattice(40, 40), tuple(MapWall(*wall) for wall in walls), opaque=opaque)
    return MapState(Fog(FogSetting("sight", **setting)), layout, frozenset(), TEAMS, (me, *enemies))


def sees_from(state, place):
    me, *others = state.pieces
    return len(sight_of(replace(state, pieces=(replace(me, at=place), *others)), TEAMS[0]).pieces) > 1


def test_an_enemy_is_sighted_through_a_slit_that_the_path_passes_in_under_a_cell():
    walls = [((0, 10), (22.3, 10)), ((22.7, 10), (40, 10))]
    state = state_of(walls, MapPiece("me", "", "us", (2, 5)), MapPiece("rat", "", "them", (22.5, 30)))
    # The slit is 20 from the rat and the path 25, so it shows the rat from 22.25 to 22.75.
    sighting = first_sighting(state, "me", [(2, 5), (38, 5)])
    assert (2 + sighting.distance, sighting.pieces) == (pytest.approx(22.35), {"rat"})
    assert first_sighting(state, "me", [(2, 5), (22, 5), (22, 2)]) is None


@pytest.mark.parametrize("seed", range(12))
def test_it_is_where_looking_at_every_step_finds_it(seed):
    rng = Random(seed)

    def place():
        return rng.uniform(1, 39), rng.uniform(1, 39)

    while True:
        starts = [place() for _ in range(25)]
        walls = [((x, y), (x + rng.uniform(-9, 9), y + rng.uniform(-9, 9))) for x, y in starts]
        x, y = place()
        wood = ((x, y), (x + 9, y), (x + 7, y + 8), (x - 1, y + 6))
        me = MapPiece("me", "", "us", place(), 1.25, dark_sight=rng.choice((0, 7)), light=rng.choice((0, 10)))
        enemies = [MapPiece(f"e{n}", "", "them", place(), 1.25) for n in range(3)]
        state = state_of(walls, me, *enemies, opaque=(wood,), dark=seed % 2 == 1, lights=(Light(place(), 12),))
        if not sees_from(state, me.at):
            break
    (x, y), end = me.at, place()
    length = dist(me.at, end)
    gone = (n * STEP for n in range(1, int(length / STEP)))
    seen = (at for at in gone if sees_from(state, (x + (end[0] - x) * at / length, y + (end[1] - y) * at / length)))
    expected, sighting = next(seen, None), first_sighting(state, "me", [me.at, end])
    assert (sighting and sighting.distance) == pytest.approx(expected, abs=0.55)
