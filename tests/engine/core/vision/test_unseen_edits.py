"""The hero has seen both rooms, and stands in the west one with the door shut."""

from msgspec.structs import replace

from engine.api import GM, Lattice, Layout, Light, MapWall, edit_fog, share_of, with_lock_tried
from engine.core.vision.changes import DrawWall, EraseWall, PutLight, RemoveLight, SetDoor, ShowGround
from tests.engine.core.vision.kit import ANN, DOOR, WALLS, centre, hero, looked, rooms

SCREEN, LAMP = MapWall((6, 0), (6, 1)), Light(centre(7, 2), 1.0)


def explored(*walls, **setting):
    state = rooms(hero(5, 1), **setting)
    return looked(state, pieces=(hero(),), layout=replace(state.layout, walls=(DOOR, *WALLS, *walls)))


def edited(state, *changes):
    for change in changes:
        edit = edit_fog(state, change)
        walls = state.layout.walls if edit.walls is None else edit.walls
        state = looked(state, fog=edit.fog, layout=replace(state.layout, walls=walls))
    return state


def back_in_the_east(state):
    return share_of(looked(state, pieces=(hero(5, 0),)), ANN)


def test_a_wall_drawn_on_remembered_ground_shows_when_it_is_next_seen():
    state = edited(explored(), DrawWall(SCREEN.a, SCREEN.b))
    assert share_of(state, ANN) == share_of(explored(), ANN)
    assert SCREEN in share_of(state, GM).walls
    assert SCREEN in back_in_the_east(state).walls


def test_an_erased_wall_and_a_removed_light_are_remembered():
    before = explored(SCREEN, lights=(LAMP,))
    state = edited(before, EraseWall((6, 0.5)), RemoveLight(LAMP.at))
    assert share_of(state, ANN) == share_of(before, ANN)
    assert (SCREEN in back_in_the_east(state).walls, back_in_the_east(state).lights) == (False, ())


def test_only_the_part_of_a_long_wall_that_is_in_sight_shows():
    state = edited(explored(), DrawWall((3, 2), (6, 2)))
    assert [wall.name for wall in share_of(state, ANN).walls if wall.a[1] == wall.b[1]] == ["3.5,2"]


def test_nothing_is_stored_for_edits_that_cancel_or_are_on_unknown_ground():
    there_and_back = DrawWall(SCREEN.a, SCREEN.b), PutLight(LAMP), EraseWall((6, 0.5)), RemoveLight(LAMP.at)
    assert edited(explored(), *there_and_back).fog == explored().fog
    assert edited(rooms(hero()), DrawWall(SCREEN.a, SCREEN.b)).fog == rooms(hero()).fog


def test_uncovering_ground_shows_it_as_it_is_now():
    state = edited(explored(), PutLight(LAMP))
    assert share_of(state, ANN).lights == ()
    assert share_of(edited(state, ShowGround("room", (LAMP.at,))), ANN).lights == (LAMP,)


def test_a_door_that_is_unlocked_out_of_sight_is_remembered_as_locked():
    state = rooms(hero(3, 1), door=replace(DOOR, locked=True), dark=True)
    state = looked(state, fog=with_lock_tried(state, "red", 0), pieces=(hero(),))
    state = edited(state, SetDoor(DOOR.name, locked=False))
    assert share_of(state, ANN).walls[0].locked
    assert not share_of(looked(state, pieces=(hero(3, 1),)), ANN).walls[0].locked


def test_without_tiles_a_wall_stays_whole_until_the_door_cut_into_it_is_seen():
    layout = Layout(Lattice(8, 3), (MapWall((7, 0), (7, 3)),), joint=0.3)
    state = looked(rooms(hero(6, 1), dark=True), layout=layout)
    before = looked(state, pieces=(hero(),))
    state = edited(before, DrawWall((7, 1), (7, 2), "door"))
    assert share_of(state, ANN) == share_of(before, ANN)
    walls = share_of(looked(state, pieces=(hero(6, 1),)), ANN).walls
    assert [wall.kind for wall in walls] == ["door", "wall", "wall"]
