import pytest

from engine.tactics.game import GAME
from engine.tactics.model import changes
from engine.tactics.model import commands as c
from engine.tactics.model.options import Options
from tests.engine.tactics.kit import HIT, HOME_FIRST, MISS, Game, spell


def charged(turns, drawing="A> . X< . . . / B> . . . . Y<", target="x", options=None, **fields):
    game = Game(drawing, a={"abilities": (spell(**fields),)}, x={"hp": 99}, options=options)
    return game.cast("a", target, turns, charge=True).wait("a")


@pytest.mark.parametrize(
    ("column", "option", "dice"),
    [
        ("minor", "column", 3),
        ("medium", "column", 5),
        ("major", "column", 7),
        ("massive", "column", 9),
        ("medium", "row", 4),
    ],
)
def test_charging_upgrades_the_damage(column, option, dice):
    game = charged(1, column=column, options=Options(charging=option)).wait("y", HIT, *[2] * dice)
    assert (game["x"].hp, game["a"].channel) == (99 - 2 * dice, None)


def test_every_units_turn_after_this_one_counts_into_the_next_round():
    game = charged(4).wait("y").wait("b").wait("x", *HOME_FIRST)
    assert (game["a"].channel.turns, game["x"].hp) == (1, 99)
    assert game.wait("b", HIT, 1, 1, 1)["x"].hp == 96


def test_the_strip_shows_the_turn_on_which_it_lands():
    turn_order = GAME.ui.regions(charged(2).view(), {})["turn-order"].value
    assert [(name, landing) for _, name, landing in turn_order["turns"]] == [
        ("Away", []),
        ("Home", ["Spell"]),
        ("Away", []),
    ]


def test_under_the_option_only_the_units_own_turns_count():
    game = charged(1, options=Options(channeling="own")).wait("y").wait("b").wait("x", *HOME_FIRST)
    assert game.wait("a", HIT, 1, 1, 1)["x"].hp == 96


def test_aimed_at_a_unit_it_follows_and_aimed_at_a_tile_it_stays():
    assert charged(1).move("x", 4, 0).wait("x", HIT, 1, 1, 1)["x"].hp == 96
    stayed = charged(1, target="2,0").move("x", 4, 0).wait("x")
    assert (stayed["x"].hp, stayed.logged("released")[0]["targets"]) == (99, [])


def test_it_is_lost_if_the_target_is_out_of_range():
    game = charged(1).move("x", 5, 0).wait("x")
    assert (game["a"].channel, "5 tiles away" in game.logged("fizzled")[0]["reason"]) == (None, True)


def next_round():
    return charged(6).wait("y").wait("b").wait("x", *HOME_FIRST)


def test_the_unit_may_move_or_wait_but_another_action_cancels_it():
    assert next_round().move("a", 1, 0).wait("a")["a"].channel.turns == 2
    assert next_round().move("a", 1, 0).attack("a", "x", MISS)["a"].channel is None
    rushed = next_round().move("a", 1, 0).do(c.Rush(unit="a", to="1,1"))
    assert rushed["a"].channel is None
    assert rushed.do(c.TakeBack(unit="a"))["a"].channel.turns == 3


@pytest.mark.parametrize(
    ("change", "kept"),
    [
        (changes.SetCondition("a", "silence"), False),
        (changes.SetCondition("a", "sleep"), False),
        (changes.AdjustHp("a", -30), False),
        (changes.AdjustHp("a", -29), True),
    ],
)
def test_silence_sleep_or_a_knock_out_cancels_it(change, kept):
    assert bool(charged(6).do(change)["a"].channel) == kept


def test_its_breaks_are_asked_when_it_goes_off():
    game = charged(1).pools(home=2).wait("y")
    assert game.asked == [("aim", "home")]
    assert game.answer(2, 100, 1, 1, 1).chances() == [100]


def test_it_is_lost_if_its_target_has_fallen_even_with_another_on_the_tile():
    game = charged(1).put("x", hp=0).put("y", tile=(2, 0)).wait("y")
    assert (game["y"].hp, game.logged("fizzled")[0]["reason"]) == (30, "X is already knocked out.")
