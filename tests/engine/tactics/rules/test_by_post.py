"""Play by post: planned turns, and the orders that answer for a Tactician who is away."""

import pytest

from engine.api import Late, NotYours, Order
from engine.core.dice.sources import ScriptedDice
from engine.core.game.viewer import GM, PUBLIC
from engine.tactics.model import commands as c
from engine.tactics.model.content import Technique
from engine.tactics.model.state import Channel
from engine.tactics.rules.contract import RULES
from tests.engine.scripted import refused
from tests.engine.tactics.fogged import AWAY, HOME, Fogged
from tests.engine.tactics.kit import BOW, HIT, HOME_FIRST, MISS, Game, spell


def posted(game):
    game.state = RULES.set_by_post(game.state, True, ScriptedDice()).state
    return game


def plan(game, unit, do, **fields):
    return game.do(c.Plan(unit=unit, do=do, **fields), by=AWAY)


def order(game, kind, choice):
    return game.do(Order("away", kind, choice), by=AWAY)


def awaited(game):
    return [wait.seat for wait in RULES.status(game.view(PUBLIC)).waiting]


def steps(game, viewer=AWAY):
    return [str(step.words) for each in RULES.plans(game.view(viewer)) for step in each.steps]


def reasons(game):
    return [facts["reason"] for facts in game.logged("plan_lapsed")]


def test_a_planned_attack_moves_to_the_tile_with_the_best_chance():
    game = posted(Game("B> . . . / . A< . X< / . . . .", x={"move": 4}))
    assert steps(plan(game, "x", "attack", target="a")) == ["X attacks A."]
    game.wait("b", HIT, 3, 4)
    # From behind, 80 + 20.
    assert (game["x"].tile, game.chances(), game["a"].hp, awaited(game)) == ((2, 1), [100], 23, ["home"])


@pytest.mark.parametrize(
    ("approach", "tile", "next_up"), [("advance", (3, 0), "home"), ("reach", (6, 0), "away"), ("stay", (6, 0), "away")]
)
def test_with_its_target_out_of_reach_it_closes_in_or_its_tactician_is_asked(approach, tile, next_up):
    game = plan(posted(Game("B> A> . . . . X<")), "x", "attack", target="a", approach=approach).wait("b")
    assert (game["x"].tile, awaited(game)) == (tile, [next_up])


def test_a_unit_that_stays_put_shoots_from_where_it_is_with_the_swagger_that_there_is():
    game = posted(Game("B> A> . X< . .", x={"weapon": BOW})).pools(away=1)
    plan(game, "x", "attack", target="a", approach="stay", risky=True, aim=3).wait("b", MISS)
    assert (game["x"].tile, game.chances(), game.swagger) == ((3, 0), [80 - 20 + 10], (0, 1))


@pytest.mark.parametrize(("rush", "tile"), [(False, (5, 0)), (True, (3, 0))])
def test_a_planned_move_goes_as_near_as_it_can(rush, tile):
    game = plan(posted(Game("B> A> . . . . . . X>")), "x", "move", target="3,0", rush=rush).wait("b")
    assert (game["x"].tile, game["x"].facing, awaited(game)) == (tile, "west", ["home"])


def test_a_step_for_a_unit_that_has_acted_waits_for_the_next_round():
    game = posted(Game("B> A> . X< Y<"))
    plan(plan(plan(game, "x", "wait"), "x", "move", target="2,0"), "y", "wait")
    game.wait("a").wait("b", *HOME_FIRST)
    assert (game.state.round, steps(game)) == (2, ["X moves toward the tile in column 3, row 1."])
    assert game.wait("a")["x"].tile == (2, 0)


@pytest.mark.parametrize(("choice", "next_up"), [("usual", "home"), ("ask", "away")])
def test_after_a_step_lapses_the_next_is_played_unless_ordered_otherwise(choice, next_up):
    game = order(posted(Game("C> B> A> X< Y<")), "lapse", choice)
    plan(plan(game, "x", "attack", target="a"), "y", "wait").put("a", hp=0).wait("b")
    assert (reasons(game), steps(game), awaited(game)) == (["A is knocked out."], [], [next_up])


def test_a_plan_never_harms_a_friend_wastes_a_cure_or_cancels_a_channel():
    burst = spell(area="burst", size=1, affects="everyone")
    cure = Technique("cure", "Cure", most=4, does="healing", affects="allies", dice=1)
    game = posted(Game("B> A> Y< . X< Z<", x={"abilities": (burst, cure)}))
    plan(game, "x", "ability", technique="spell", target="a", approach="stay")
    plan(plan(game, "x", "ability", technique="cure", target="y"), "y", "attack", target="a")
    game.put("y", channel=Channel(burst, "a", 5)).wait("b")
    assert reasons(game) == ["It would harm a friend.", "It would do no good.", "It would cancel what Y is channeling."]


def test_with_facing_set_to_ask_a_planned_turn_waits_for_it():
    game = plan(order(posted(Game("B> A> X<")), "facing", "ask"), "x", "attack", target="a").wait("b", MISS)
    assert (awaited(game), game.state.turn.acted) == (["away"], True)


def test_a_plan_is_refused_live_on_ones_own_go_for_another_and_for_a_wrong_target():
    with refused("only at a table that is played by post"):
        plan(Game("A> X<"), "x", "wait")
    game = posted(Game("A> X< Y<"))
    with refused("Play your turn first", Late):
        game.do(c.Plan(unit="a", do="wait"), by=HOME)
    with refused("X", NotYours):
        game.do(c.Plan(unit="x", do="wait"), by=HOME)
    with refused("affects enemies"):
        plan(game, "x", "attack", target="y")
    with refused("Pick a unit or a tile"):
        plan(game, "x", "move")


def test_nobody_else_learns_of_a_plan_or_reads_that_it_was_followed():
    game = order(posted(Game("B> A> X<")), "guard", "all")
    before = [game.view(viewer) for viewer in (GM, HOME, PUBLIC)]
    plan(order(game, "guard", "likely"), "x", "wait")
    assert [game.view(viewer) for viewer in (GM, HOME, PUBLIC)] == before
    [followed] = [event for event in game.wait("a").events if event.kind == "plan_followed"]
    assert [bool(followed.seen_by(viewer)) for viewer in (AWAY, GM, HOME, PUBLIC)] == [True, False, False, False]


def test_under_fog_a_plan_does_not_follow_a_target_that_has_gone_out_of_sight():
    game = posted(Fogged(". 5# . . / A> . . X< / B> 5# . .", gm=()))
    plan(game, "x", "attack", target="a").go("a", 0, 0).wait("a")
    assert (reasons(game), game["x"].tile, awaited(game)) == (["Its target is out of sight."], (3, 1), ["away"])


# A's sword deals 2d6, which is 7 on average.
@pytest.mark.parametrize(
    ("choice", "accuracy", "hp", "reserve", "left"),
    [
        ("usual", 80, 8, "ask", 4),
        ("usual", 80, 7, "ask", 3),
        ("likely", 51, 30, "ask", 3),
        ("likely", 50, 30, "ask", 4),
        ("lethal_all", 80, 7, "ask", 0),
        ("lethal_all", 80, 8, "ask", 4),
        ("all", 80, 30, "2", 2),
        ("one", 80, 30, "5", 4),
    ],
)
def test_swagger_against_to_hit_is_spent_as_ordered(choice, accuracy, hp, reserve, left):
    game = posted(Game("B> A> X<", a={"accuracy": accuracy})).pools(away=4).put("x", hp=hp)
    order(order(game, "guard", choice), "reserve", reserve).attack("a", "x", MISS)
    assert (game.swagger, game.asked) == ((0, left), [])
    [told] = [event for event in game.events if event.kind == "order_followed"]
    assert [bool(told.seen_by(viewer)) for viewer in (AWAY, GM, HOME)] == [True, False, False]


@pytest.mark.parametrize(("hp", "left"), [(8, 3), (6, 1), (4, 3)])
def test_mitigation_is_bought_only_where_it_would_keep_the_unit_standing(hp, left):
    game = order(posted(Game("B> A> X< Y<")), "guard", "never").pools(away=3).put("x", hp=hp)
    assert game.attack("a", "x", HIT, 1, 1).swagger == (0, left)


@pytest.mark.parametrize(("hp", "dice"), [(7, 2), (10, 3), (14, 4), (15, 2)])
def test_a_planned_attack_buys_dice_only_for_a_knock_out(hp, dice):
    game = posted(Game("B> A> X<")).pools(away=2).put("a", hp=hp)
    assert plan(game, "x", "attack", target="a").wait("b", HIT, *[1] * dice).swagger == (0, 4 - dice)


def test_a_condition_is_not_judged_by_hidden_numbers():
    game = posted(Game("B> A> X<")).pools(away=2).put("a", hp=10, veiled=True)
    assert plan(game, "x", "attack", target="a").wait("b", HIT, 1, 1).swagger == (0, 2)


def test_the_tactician_who_is_there_is_asked_and_the_other_takes_the_default():
    game = posted(Game("A> X<")).wait("a").pools(home=1, away=1).wait("x")
    assert game.asked == [("bid", "away")]
    defended = plan(posted(Game("B> A> X<")).pools(home=1), "x", "attack", target="a").wait("b")
    assert defended.asked == [("guard", "home")]
    assert order(posted(Game("A> X<")), "guard", "ask").pools(away=1).attack("a", "x").asked == [("guard", "away")]
