from math import hypot

import pytest

from engine.confrontation.model import commands
from engine.core.errors import Malformed
from tests.engine.confrontation.kit import BOW, Game, blue, red, terrain
from tests.engine.scripted import refused

WALL = {
    "walls": [
        {"a": (55, 0), "b": (55, 47)},
        {"a": (55, 47), "b": (55, 53), "door": True},
        {"a": (55, 53), "b": (55, 200)},
    ]
}


def game(*others, **more):
    return Game(red("a", 50, 50, **BOW), blue("b", 68, 50), *others, **more).turn("a")


@pytest.mark.parametrize(
    ("pace", "most", "called"), [("walk", 10, "a walk"), ("run", 20, "a run"), ("cover", 10, "a move under cover")]
)
def test_how_far_each_pace_goes(pace, most, called):
    with refused(f"^{most + 1.4} cm; {called} is {most}.$"):
        game().move("a", 50, 51.4 + most, pace)
    with refused(f"^{most + 0.1} cm"):
        game().move("a", 50, 50.01 + most, pace)
    assert game().move("a", 50, 50 + most, pace)["a"].at == (50, 50 + most)


ACTS = {
    "walk": lambda g: g.move("a", g["a"].at[0] + 1, 50),
    "run": lambda g: g.move("a", g["a"].at[0] + 1, 50, "run"),
    "cover": lambda g: g.move("a", g["a"].at[0] + 1, 50, "cover"),
    "fire": lambda g: g.fire("a", "b", 1),
    "charge": lambda g: g.assault("a", "b"),
    "engage": lambda g: g.assault("a", "b", how="engage"),
}


@pytest.mark.parametrize("first", ACTS)
@pytest.mark.parametrize("second", ACTS)
def test_only_a_walk_and_a_shot_combine(first, second):
    played = ACTS[first](game(red("idle", 10, 10, card="a")))
    if {first, second} == {"walk", "fire"}:
        assert ACTS[second](played)["a"].deeds == (first, second)
    else:
        with refused("^a has "):
            ACTS[second](played)


def test_a_path_goes_round_a_base_and_is_measured_that_way():
    # Two tangents of 4.33 and an arc of 60° at 2.5 make 11.28.
    with refused(r"^11\.[345] cm; a walk is 10"):
        game(red("friend", 55, 50)).move("a", 60, 50)


def test_waypoints_are_followed_and_measured():
    played = game().move("a", 53, 54, "walk", "53,50")
    assert (played["a"].trail, played.last("moved")["cm"]) == (((50, 50), (53, 50), (53, 54)), "7")


def test_rough_ground_costs_double_unless_it_is_quicker_to_go_round():
    with refused("^14 cm with the rough ground; a walk is 10"):
        game(ground=terrain(53, 0, 57, 200, rough=True)).move("a", 60, 50)
    played = game(ground=terrain(53, 49, 57, 51, rough=True)).move("a", 60, 50, "run")
    assert float(played.last("moved")["cm"]) == pytest.approx(4 + 2 * hypot(3, 1), abs=0.15)


@pytest.mark.parametrize(
    ("to", "why"),
    [
        ((66, 50), "b is in the way"),
        ((65.5, 50), "Only a charge, an engagement or a pursuit"),
        ((50, 41), "the thing is in the way"),
    ],
)
def test_where_a_move_cannot_end(to, why):
    with refused(why):
        game(ground=terrain(45, 35, 55, 40, blocks_movement=True)).move("a", *to, "run")


def test_a_base_stays_on_the_table_and_a_place_is_two_numbers():
    with refused("wholly on the table"):
        Game(red("a", 3, 50)).turn("a").move("a", 1, 50)
    for place in ("nan,1", "1", "1e99,2", "here"):
        with refused("two numbers", Malformed):
            game().do(commands.Move(figure="a", to=place))


def test_a_closed_door_stops_movement_and_sight_until_it_is_opened():
    played = Game(red("a", 53, 50, **BOW), red("far", 40, 50, card="a"), blue("b", 68, 50), ground=WALL).turn("a")
    with refused("No way there"):
        played.move("a", 58, 50)
    with refused("a closed door is in the way"):
        played.fire("a", "b")
    with refused("within 1 cm"):
        played.do(commands.UseDoor(figure="far", door=1))
    played.do(commands.UseDoor(figure="a", door=1)).move("a", 55, 50)
    with refused("standing in the doorway"):
        played.do(commands.UseDoor(figure="a", door=1))


def test_a_move_ends_facing_the_nearest_enemy_and_may_then_be_turned():
    played = game().move("a", 68, 46, "run")
    assert played["a"].facing == 90
    assert played.do(commands.Face(figure="a", toward="0,46"))["a"].facing == 180


def test_a_figure_in_contact_cannot_walk_away():
    with refused("must disengage first"):
        game(blue("near", 52.54, 50)).move("a", 45, 50)
    assert game(blue("near", 52.56, 50)).move("a", 45, 50)["a"].at == (45, 50)


def test_declaring_first_a_move_that_is_too_long_stops_short():
    played = game(measuring="declare first").move("a", 50, 80)
    assert (played["a"].at, played.last("moved")["short"]) == ((50, 60), True)


@pytest.mark.parametrize(
    "touched", [{"others": [red("friend", 52.5, 50)]}, {"ground": terrain(51.25, 49, 53, 51, blocks_movement=True)}]
)
def test_a_base_finds_its_way_round_what_it_starts_against(touched):
    assert game(*touched.get("others", ()), ground=touched.get("ground", ())).move("a", 56, 50)["a"].at == (56, 50)
