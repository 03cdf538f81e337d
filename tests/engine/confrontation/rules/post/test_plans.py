"""Turns that are planned ahead. Red is in its turn, and blue plans."""

from engine.confrontation.model import commands
from engine.confrontation.model.changes import End, Remove
from engine.confrontation.model.state import Turn
from engine.core.dice.sources import ScriptedDice
from engine.core.errors import Late, NotYours
from engine.core.game.viewer import GM, PUBLIC
from tests.engine.confrontation.kit import BOW, STUN, Game, blue, red
from tests.engine.confrontation.mystics import magician
from tests.engine.scripted import refused, seat

RED, BLUE = seat("red"), seat("blue")
END, TAKE_BACK = commands.EndTurn(army="blue"), commands.TakeBackPlan(army="blue")
WALK, CHARGE = commands.Move(figure="b", to="62,50"), commands.Assault(figure="b", target="a")
FIRE = commands.Fire(figure="b", target="a")


def waiting(*others, b=(), refusals=0):
    game = Game(red("a", 50, 50), red("c", 20, 20), blue("b", 70, 50, **dict(b)), *others)
    game.piles(["c", "red-rear"], ["b", "blue-rear"], (0, refusals))
    return game.set(by_post=True, acting="red", turn=Turn(("a",)))


def plan(game, *steps):
    for step in steps:
        game.do(commands.PlanTurn(army="blue", choice=step) if isinstance(step, str) else step, by=BLUE)
    return game


def red_ends(game, *faces):
    return game.do(commands.EndTurn(army="red"), *faces, by=RED)


def test_a_planned_turn_is_played_when_it_comes_and_the_enemy_goes_on():
    game = plan(waiting(), "top", WALK, END)
    assert game["b"].at == (70, 50)
    assert (red_ends(game)["b"].at, game.asked, game.state.plans) == ((62, 50), [("cards", "red")], ())


def test_a_planned_shot_is_rolled_only_then_from_where_the_figure_has_walked():
    game = red_ends(plan(waiting(b=BOW), "top", WALK, FIRE, END), 2, *STUN)
    # Short range is 4, and walking adds 1.
    assert (game.last("shot")["total"], game.last("shot")["difficulty"]) == (5, 5)


def test_a_plan_is_checked_as_the_figure_would_stand_by_then():
    game = plan(waiting(), "top", WALK)
    with refused("has only one move"):
        plan(game, CHARGE)
    with refused("blue-rear-0", Late):
        plan(game, commands.Move(figure="blue-rear-0", to="190,190"))


def test_a_planned_charge_follows_its_target():
    game = plan(waiting(), "top", commands.Assault(figure="b", target="a", to="52.5,50"), END)
    red_ends(game.move("a", 56, 56))
    assert game["b"].gap(game["a"]) < 0.05
    assert game["a"].reeling


def test_its_player_is_called_when_a_charge_is_no_longer_possible_and_the_others_still_act():
    second = commands.Move(figure="d", to="70,65")
    game = plan(waiting(blue("d", 70, 60, card="b")), "top", CHARGE, second, END)
    red_ends(game.move("a", 41, 50))
    assert (game["b"].deeds, game["d"].at, game.state.turn.cards) == ((), (70, 65), ("b",))
    assert len(game.logged("plan_lapsed")) == 1
    assert game.do(WALK, by=BLUE)["b"].at == (62, 50)


def test_by_an_order_the_turn_goes_on_without_an_action_that_cannot_be_done():
    game = plan(waiting().order("blue", "thwarted", "default"), "top", CHARGE, END)
    assert red_ends(game.move("a", 41, 50)).asked == [("cards", "red")]


def test_nobody_is_called_for_a_figure_that_has_been_charged_or_killed_meanwhile():
    charged = plan(waiting(), "top", WALK, END).assault("a", "b")
    killed = red_ends(plan(waiting(), "top", WALK, END).do(Remove("b")))
    assert charged.asked == killed.asked == [("cards", "red")]


def test_a_turn_that_was_not_ended_is_left_to_its_player():
    game = red_ends(plan(waiting(b=BOW), "top", WALK))
    assert (game["b"].at, [army for army, _task in game.waiting]) == ((62, 50), ["blue"])


def test_a_refusal_a_reserve_and_the_reserved_card_can_be_planned_in_a_row():
    game = red_ends(plan(waiting(refusals=1), "refuse", "reserve", "0", WALK, END))
    assert (game.state.army("blue").refusals, game.state.army("blue").reserve) == (0, ())
    game.answer("reserve")
    assert game.state.army("blue").reserve == ("b",)
    assert (game.answer("reserve")["b"].at, game.state.army("blue").pile) == ((62, 50), ("blue-rear",))


def test_a_planned_spell_waits_for_the_enemy_to_oppose_it_and_the_plan_then_goes_on():
    opposer = red("m", 50, 55, gems=("water",), **magician())
    spell = commands.Cast(figure="b", spell="it", target="a")
    game = red_ends(plan(waiting(opposer, b={"gems": ("fire",), **magician()}), "top", spell, WALK, END))
    assert (game.asked, game["b"].at) == ([("oppose", "red")], (70, 50))
    assert game.answer(game.choices[0])["b"].at == (62, 50)


def test_a_plan_is_taken_back_an_action_at_a_time():
    game = plan(waiting(b=BOW), "top", WALK, FIRE, END, TAKE_BACK)
    assert [action.command for action in game.state.plans[0].actions] == [WALK]
    assert plan(game, TAKE_BACK, TAKE_BACK).state.plans == ()
    with refused("no planned turn"):
        plan(game, TAKE_BACK)


def test_planning_is_refused_at_a_live_table_in_ones_own_turn_and_beyond_the_rules():
    with refused("plays by post"):
        plan(waiting().set(by_post=False), "top")
    with refused("waits for the enemy"):
        waiting().do(commands.PlanTurn(army="red", choice="top"), by=RED)
    with refused("First end the turn"):
        plan(waiting(), "top", "top")
    with refused("would not be open"):
        plan(waiting(), "refuse")
    with refused("8 actions at most"):
        plan(waiting(), "top", *[commands.Face(figure="b", toward="0,0")] * 9)


def test_plans_go_when_the_table_stops_playing_by_post_or_the_battle_ends():
    game = plan(waiting(), "top", WALK, END)
    assert game.game.rules.set_by_post(game.state, False, ScriptedDice(())).state.plans == ()
    assert game.do(End()).state.plans == ()


def test_a_plan_is_secret_even_from_the_gm_and_so_is_why_it_lapsed():
    game, plain = plan(waiting(), "top", CHARGE, END), waiting()
    assert [game.view(viewer) for viewer in (RED, PUBLIC)] == [plain.view(viewer) for viewer in (RED, PUBLIC)]
    assert (game.view(GM).battle.plans, game.events) == ((), [])
    with refused("Only the player", NotYours):
        game.do(TAKE_BACK)
    red_ends(game.move("a", 41, 50))
    lapsed = next(told for told in game.events if told.kind == "plan_lapsed")
    assert [bool(lapsed.seen_by(viewer)) for viewer in (BLUE, RED, PUBLIC, GM)] == [True, False, False, False]
