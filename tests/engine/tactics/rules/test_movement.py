import pytest

from engine.tactics.model import commands as c
from engine.tactics.model.grid import Edge
from engine.tactics.model.options import Options
from tests.engine.scripted import refused
from tests.engine.tactics.kit import MISS, Game


@pytest.mark.parametrize(
    ("drawing", "reach"),
    [
        ("A> . . . . X<", ". o o o . ."),
        ("A> ~ . . . X<", ". o o . . ."),
        ("A> # . X<", ". . . ."),
        ("A> B> . . . X<", ". . o o . ."),
        ("A> X< . .", ". . . ."),
        ("A> 1 2 4 X<", ". o o . ."),
        ("2A> 0 0 X<", ". . . ."),
        ("A> . . . / . # . . / . . . X<", ". o o o / o . o . / o o . ."),
    ],
)
def test_where_a_unit_with_move_3_and_jump_1_can_stop(drawing, reach):
    assert Game(drawing).reach("a") == reach


def test_jump_climbs_and_drops():
    assert Game("A> 2 0 3 X<", a={"jump": 2}).reach("a") == ". o o . ."


def test_a_knocked_out_unit_blocks_nothing():
    assert Game("A> X< . . Y<").put("x", hp=0).reach("a") == ". o o o ."


def test_diagonal_steps_are_an_option_and_cut_no_corner():
    drawing, short = "A> . . / . . # / . . . / . . X<", {"move": 2}
    assert Game(drawing, a=short).reach("a") == ". o o / o o . / o . . / . . ."
    assert Game(drawing, a=short, options=Options(diagonals=True)).reach("a") == ". o o / o o . / o o . / . . ."
    assert Game("A> . / . . / . X<", a={"move": 1}, options=Options(diagonals=True)).reach("a") == ". o / o o / . ."


def test_a_wall_and_a_closed_door_bar_a_step_and_a_door_opens_for_free():
    game = Game("A> . / . . / . X<", walls=(Edge(0, 1, "north"),), doors=(Edge(1, 0, "west"),))
    assert game.reach("a") == ". . / . . / . ."
    assert game.do(c.UseDoor(unit="a", door=0)).reach("a") == ". o / o o / . ."
    game.move("a", 1, 1).attack("a", "x", MISS)
    with refused("not at that door"):
        game.do(c.UseDoor(unit="a", door=0))


@pytest.mark.parametrize(
    ("to", "reason"),
    [
        ("0,1", "3 levels up: A’s Jump is 1"),
        ("4,0", "costs 4, and A’s Move is 3"),
        ("1,1", "impassable"),
        ("4,1", "X is standing there"),
        ("9,9", "no such unit or tile"),
        ("-1,0", "no such unit or tile"),
    ],
)
def test_an_illegal_move_is_refused_with_the_reason(to, reason):
    with refused(reason):
        Game("A> . . . . / 3 # . . X<").do(c.Move(unit="a", to=to))


def test_rush_spends_the_action_on_a_second_move():
    game = Game("A> . . . . . . X<").move("a", 3, 0).do(c.Rush(unit="a", to="6,0"))
    assert game["a"].tile == (6, 0)
    with refused("has used its Action"):
        game.attack("a", "x")
    with refused("cannot Rush"):
        Game(". . A> X<").attack("a", "x", MISS).move("a", 1, 0).do(c.Rush(unit="a", to="0,0"))


def test_moves_are_taken_back_and_the_turn_can_go_to_another_unit():
    game = Game("A^ . . . . B> X<").move("a", 2, 0).do(c.Rush(unit="a", to="4,0")).do(c.TakeBack(unit="a"))
    assert (game["a"].tile, game.state.turn.acted) == ((2, 0), False)
    game = Game("A^ . . . . B> X<").move("a", 2, 0).do(c.TakeBack(unit="a")).attack("b", "x", MISS)
    assert (game["a"].tile, game["a"].facing) == ((0, 0), "north")


def test_a_move_stands_once_something_is_rolled():
    with refused("no move to take back"):
        Game("A> . X<").move("a", 1, 0).attack("a", "x", MISS).do(c.TakeBack(unit="a"))
    after = Game(". A> X<").attack("a", "x", MISS).move("a", 0, 0).do(c.TakeBack(unit="a"))
    assert (after["a"].tile, after.state.turn.acted) == ((1, 0), True)
