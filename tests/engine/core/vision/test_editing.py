import pytest
from msgspec.structs import replace

from engine.api import (
    GM,
    Lattice,
    Layout,
    Light,
    MapWall,
    Refusal,
    check_exploring,
    edit_fog,
    look,
    resume_exploring,
    share_of,
)
from engine.core.vision.changes import (
    DrawWall,
    EraseWall,
    LetPass,
    PauseExploring,
    PutLight,
    RemoveLight,
    SetDoor,
    SetFog,
    ShowGround,
    StartFight,
)
from engine.core.vision.rooms import room_at
from tests.engine.core.vision.kit import ANN, DOOR, EAST, WALLS, WEST, centre, hero, looked, rat, rooms


def edited(state, *changes):
    for change in changes:
        edit = edit_fog(state, change)
        if edit.walls is not None:
            layout = replace(state.layout, walls=edit.walls)
            state = replace(state, layout=layout, open_doors=frozenset(edit.open_doors))
        state = looked(state, fog=edit.fog)
    return state


def test_players_see_what_the_gm_uncovers_and_where_they_stand():
    state = edited(rooms(hero(), rat(), mode="revealed"), ShowGround("rectangle", (centre(7, 1), centre(6, 0))))
    share = share_of(state, ANN)
    assert (set(share.seen.cells()), share.pieces) == ({(0, 0), (6, 0), (7, 0), (6, 1), (7, 1)}, ("hero", "rat"))
    share = share_of(edited(state, ShowGround("brush", (centre(0, 1), centre(7, 1)), False, 0.5)), ANN)
    assert (set(share.known.cells()), share.pieces) == ({(0, 0), (6, 0), (7, 0)}, ("hero",))


def test_by_sight_uncovered_ground_is_remembered_and_covered_ground_is_unseen():
    state = edited(rooms(hero(), rat()), ShowGround("room", (centre(5, 0),)))
    assert (set(share_of(state, ANN).known.cells()), share_of(state, ANN).pieces) == (WEST | EAST, ("hero",))
    state = edited(state, ShowGround("room", (centre(1, 1),), uncover=False))
    assert set(share_of(state, ANN).known.cells()) == EAST | {(0, 0)}


def test_open_country_is_no_room():
    with pytest.raises(Refusal, match="Walls do not enclose"):
        room_at(Layout(Lattice(9, 9), (MapWall((4, 0), (4, 3)),)), (1, 1))


def test_on_tiles_a_drawn_wall_replaces_the_edges_that_it_runs_along():
    state = edited(rooms(hero(), is_open=True), DrawWall((4, 2), (4, 3), "door"), EraseWall((4.2, 0.5)))
    assert (state.layout.walls, state.open_doors) == ((DOOR, MapWall((4, 2), (4, 3), "door")), {0})


def test_a_door_drawn_along_a_long_wall_cuts_a_doorway():
    state = replace(rooms(), layout=Layout(Lattice(8, 3), (MapWall((0, 1), (8, 1)),), joint=0.3))
    walls = edit_fog(state, DrawWall((5, 1), (3, 1), "door")).walls
    assert walls == (MapWall((5, 1), (3, 1), "door"), MapWall((0, 1), (3, 1)), MapWall((5, 1), (8, 1)))


def test_a_door_made_secret_closes_and_is_gone_until_it_is_revealed():
    state = edited(rooms(hero(), is_open=True), SetDoor("4,1.5", secret=True))
    assert share_of(state, ANN).walls == (WALLS[0], replace(DOOR, kind="wall"), WALLS[1])
    with pytest.raises(Refusal, match="no such door"):
        state.layout.door("4,1.5")
    share = share_of(edited(state, SetDoor("4,1.5", secret=False)), ANN)
    assert (share.walls[0], share.open_doors) == (DOOR, ())


def test_lights_are_added_moved_and_removed():
    state = edited(rooms(hero()), SetFog(dark=True), PutLight(Light((1, 1), 2)), PutLight(Light((3, 1), 2)))
    state = edited(state, PutLight(Light((7, 1), 3), replaces=(1, 1)), RemoveLight((3.2, 1)))
    assert (state.fog.setting.lights, state.fog.setting.mode) == ((Light((7, 1), 3),), "sight")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (DrawWall((1, 1), (1, 1)), "two different ends"),
        (DrawWall((1, 1), (99, 1)), "off the map"),
        (EraseWall((0, 0)), "no wall"),
        (RemoveLight((0, 0)), "no light"),
        (PauseExploring(), "Nobody is exploring"),
        (StartFight(("bats",)), "No such group"),
        (LetPass(), "No enemy"),
    ],
)
def test_a_change_that_cannot_be_made_says_why(change, reason):
    with pytest.raises(Refusal, match=reason):
        edit_fog(rooms(hero()), change)


def exploring():
    bat = rat(4, 0, id="bat", group="bats")
    return rooms(hero(0, 1), rat(), bat, explores=True, waiting=("rats", "bats"))


def test_sighting_a_group_halts_exploring_until_the_gm_lets_it_pass():
    state = exploring()
    with pytest.raises(Refusal, match="paused"):
        check_exploring(share_of(edited(state, PauseExploring()), ANN))
    state = looked(state, open_doors=frozenset([0]))
    assert (share_of(state, GM).sighted, share_of(state, ANN).sighted) == (("rats",), ())
    with pytest.raises(Refusal, match="An enemy is in sight"):
        check_exploring(share_of(state, ANN))
    state = edited(state, LetPass())
    check_exploring(share_of(state, ANN))
    assert looked(looked(state, open_doors=frozenset()), open_doors=frozenset([0])).fog.sighted == ("rats",)


def test_groups_join_a_fight_when_sighted_and_exploring_goes_on_after_it():
    state = edited(looked(exploring(), open_doors=frozenset([0])), StartFight())
    assert (state.fog.exploring, state.fog.waiting, resume_exploring(state)) == (False, ("bats",), None)
    _, the_rat, bat = state.pieces
    assert look(replace(state, pieces=(hero(4, 1), the_rat, bat))).joined == ("bats",)
    assert resume_exploring(replace(state, pieces=(hero(0, 1), rat(active=False), bat))).fog.exploring
