from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from engine.api import (
    GM,
    PUBLIC,
    WITHHELD_PICTURE,
    Audience,
    Backdrop,
    Fog,
    FogSetting,
    Lattice,
    Layout,
    Light,
    MapPiece,
    MapState,
    MapTeam,
    MapWall,
    Viewer,
    look,
    search_route,
    share_of,
    walk,
    with_exposed,
    with_lock_tried,
    without_exposed,
    witnesses,
)
from tests.engine.core.vision.kit import ANN, DOOR, EAST, TEAMS, WEST, centre, hero, looked, rat, rooms


def test_a_closed_door_hides_the_next_room_and_what_is_in_it():
    state = rooms(hero(), rat(), lights=(Light(centre(7, 0), 2),))
    share = share_of(state, ANN)
    assert (set(share.seen.cells()), share.pieces, share.lights) == (WEST, ("hero",), ())
    assert share.rows(["abcdefgh"] * 3, "?") == ("abcd????",) * 3
    assert share.backdrop(Backdrop("a" * 64, 0, 0, 8, 3)).picture == WITHHELD_PICTURE
    assert share.trail([centre(3, 1), centre(4, 1), centre(3, 1), centre(2, 1)]) == (centre(3, 1), centre(2, 1))
    whole = share_of(state, GM)
    assert (whole.pieces, whole.known, whole.hides) == (("hero", "rat"), share.known, False)
    assert (witnesses(state, "hero"), witnesses(state, "rat")) == (None, Audience(("gm",)))


def test_remembered_ground_has_doors_as_last_seen_and_no_pieces():
    state = rooms(hero(3, 1), rat(), is_open=True, dark=True)
    state = looked(state, pieces=(hero(0, 1), rat(3, 1)), open_doors=frozenset())
    share = share_of(state, ANN)
    assert (share.knows(centre(3, 1)), share.sees(centre(3, 1))) == (True, False)
    assert (share.open_doors, share.pieces) == ((0,), ("hero",))
    assert share_of(looked(state, pieces=(hero(2, 1),)), ANN).open_doors == ()


def test_in_the_dark_a_piece_sees_what_it_touches_and_what_is_lit():
    touched = {(0, 0), (1, 0), (0, 1), (1, 1)}

    def seen(*pieces, **setting):
        return set(share_of(rooms(*pieces, dark=True, **setting), ANN).seen.cells())

    assert seen(hero()) == touched
    assert seen(hero(dark_sight=2)) == seen(hero(light=2)) == touched | {(2, 0), (0, 2)}
    assert seen(hero(), lights=(Light(centre(3, 2), 1),)) == touched | {(3, 2), (2, 2), (3, 1)}
    assert seen(hero(), lights=(Light(centre(4, 1), 9),)) == touched
    assert share_of(rooms(hero(), rat(3, 2), dark=True), ANN).pieces == ("hero",)
    assert share_of(rooms(hero(), rat(3, 2, light=1), dark=True), ANN).pieces == ("hero", "rat")


def test_a_window_lets_sight_through():
    assert "rat" in share_of(rooms(hero(0, 1), rat(), door=replace(DOOR, kind="window")), ANN).pieces


def test_the_display_sees_what_the_teams_have_in_common_and_two_seats_see_both():
    state = rooms(hero(), hero(7, 0, id="rival", team="blue"), teams=(*TEAMS, MapTeam("blue", ("cat",))))
    assert (share_of(state, PUBLIC).known.cells(), share_of(state, PUBLIC).pieces) == ([], ())
    assert set(share_of(state, Viewer(("bob", "cat"))).seen.cells()) == WEST | EAST


def test_a_lock_is_known_once_it_is_tried():
    state = rooms(hero(), door=replace(DOOR, locked=True))
    assert share_of(state, ANN).walls[0] == DOOR
    assert share_of(looked(state, fog=with_lock_tried(state, "red", 0)), ANN).walls[0].locked


def test_an_attacker_is_seen_until_its_next_turn():
    state = rooms(hero(), rat())
    state = looked(state, fog=with_exposed(state.fog, "rat", "red"))
    assert share_of(state, ANN).pieces == ("hero", "rat")
    assert share_of(looked(state, fog=without_exposed(state.fog, "rat")), ANN).pieces == ("hero",)


def test_a_move_stops_where_it_first_sights_an_enemy():
    state = rooms(hero(3, 0), rat(7, 1), is_open=True)
    walked = walk(state, "hero", [centre(3, 1), centre(4, 1), centre(5, 1)])
    assert (walked.steps, walked.sighted, walked.learned) == (1, True, True)
    after = look(replace(state, fog=walked.fog, pieces=(hero(3, 1), rat(7, 1))))
    assert [(each.kind, each.facts) for each in after.events] == [("fog_sighted", {"names": ["Rat"]})]


def test_ground_seen_only_on_the_way_is_remembered_and_a_second_pass_is_no_news():
    state, path = rooms(hero(), dark=True), [centre(1, 0), centre(0, 0)]
    walked = walk(state, "hero", path)
    assert (walked.steps, walked.learned, (2, 1) in walked.fog.memory("red").ground) == (2, True, True)
    assert not walk(replace(state, fog=walked.fog), "hero", path).learned


def test_on_tiles_a_secret_door_is_a_wall():
    secret, solid = (rooms(hero(), door=door) for door in (replace(DOOR, secret=True), replace(DOOR, kind="wall")))
    assert msgspec.json.encode(share_of(secret, ANN)) == msgspec.json.encode(share_of(solid, ANN))


def free_share(walls):
    layout = Layout(Lattice(40, 20), tuple(walls), joint=0.3)
    piece = MapPiece("hero", "Hero", "red", (5, 9))
    return share_of(looked(MapState(Fog(FogSetting("sight")), layout, frozenset(), TEAMS, (piece,))), ANN)


@pytest.mark.parametrize("seed", range(10))
def test_a_secret_door_and_the_walls_behind_it_leave_no_trace(seed):
    rng = Random(seed)
    lean, top = rng.choice([0, 0.1]), rng.uniform(2, 14)
    a, b, c, d = ((20 + lean * y, y) for y in (0, top, top + 2.5, 20))
    off = rng.choice([0, 0.02])
    door = MapWall((c[0] + off, c[1]), (b[0] + off, b[1]), "door", secret=True)
    behind = [MapWall((rng.uniform(25, 40), rng.uniform(0, 20)), (30, 5), kind) for kind in ("wall", "door", "window")]
    walls = [MapWall(a, b), door, MapWall(d, c), *behind]
    rng.shuffle(walls)
    assert msgspec.json.encode(free_share(walls)) == msgspec.json.encode(free_share([MapWall(a, d)]))


def test_a_wall_is_cut_where_known_ground_ends():
    walls = free_share([MapWall((0, 3), (40, 3)), MapWall((20, 0), (20, 20))]).walls
    assert walls == (MapWall((0, 3), (20, 3)), MapWall((20, 3), (20, 20)))


def test_a_bot_searches_the_nearest_unknown_ground_and_then_what_is_out_of_sight():
    def route(state):
        return search_route(share_of(state, ANN), centre(2, 1), 0, lambda a, b: True)

    state = rooms(hero(2, 1), door=replace(DOOR, locked=True))
    assert route(state) == [centre(3, 1), centre(4, 1)]
    assert route(looked(state, fog=with_lock_tried(state, "red", 0))) == []
    assert route(looked(rooms(hero(7, 1)), pieces=(hero(2, 1),)))[-1][0] > 4


def test_a_move_stops_when_the_movers_light_falls_on_an_enemy():
    scout = hero(0, 1, id="scout")
    state = rooms(hero(1, 0, light=5), scout, rat(7, 1), is_open=True, dark=True)
    assert share_of(state, ANN).pieces == ("hero", "scout")
    walked = walk(state, "hero", [centre(1, 1), centre(2, 1), centre(3, 1)])
    assert (walked.steps, walked.sighted) == (2, True)


def test_ground_that_a_scenario_uncovers_is_known_from_the_start_and_then_is_no_part_of_the_setting():
    state = rooms(hero(), mode="revealed", uncovered=((centre(5, 0), centre(6, 1)), (centre(0, 0), centre(1, 0))))
    assert set(share_of(state, ANN).known.cells()) >= {(5, 0), (6, 0), (5, 1), (6, 1), (1, 0)}
    assert set(state.fog.uncovered.cells()) == {(5, 0), (6, 0), (5, 1), (6, 1), (0, 0), (1, 0)}
    assert state.fog.setting == FogSetting("revealed")
