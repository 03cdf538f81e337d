import pytest

from engine.anima.model import changes
from engine.anima.model import commands as c
from engine.anima.model.commands import Breathe
from engine.anima.model.options import Options
from engine.anima.rules.forecasts import of_commands
from engine.anima.rules.view import view_of
from engine.api import GM
from engine.core.errors import Late, NotYours
from tests.engine.anima.kit import FOUR, TWO, Game, ada, bo
from tests.engine.scripted import refused, seat


def test_a_character_starts_with_the_published_numbers():
    game = Game([ada(traits=("Bold", "Quick", "Kind"))])
    assert game.pools("ada") == (10, 0, 0)
    assert (game["ada"].sheet.defense, game["ada"].sheet.wound_boxes) == (2, 3)
    assert game["ada"].marked_traits == (0, 1, 2)


def test_each_number_can_be_set_for_a_character():
    game = Game([ada(action=4, action_cap=5, strike=2, charge=8, charge_cap=8)]).breathe("ada")
    assert game.pools("ada") == (5, 2, 8)


def test_a_side_acts_in_any_order_once_each_and_then_the_other_does():
    game = Game([ada(), bo()])
    with refused("It is the turn of the party"):
        game.breathe("ogre")
    game.breathe("bo")
    with refused("Bo acts again next round"):
        game.breathe("bo")
    game.breathe("ada")
    assert (game.state.round, game.state.side) == (1, "foes")
    game.breathe("ogre")
    assert (game.state.round, game.state.side) == (2, "party")


def test_one_action_a_turn():
    game = Game([ada(strike=3), bo()]).maneuver("ada", TWO, 1, 3, 1, 1)
    with refused("acts again next round"):
        game.strike("ada", "ogre", 1)


def test_nobody_acts_before_the_gm_begins():
    game = Game(opener=None)
    with refused("has not begun"):
        game.breathe("ada")
    with refused("The GM begins", NotYours):
        game.do(c.Begin(), by=seat("ada"))
    game.do(c.Begin("foes"))
    assert game.state.side == "foes"
    with refused("already begun", Late):
        game.do(c.Begin())


def test_a_roll_off_rolls_ties_again():
    game = Game(opener=None).do(c.Begin("roll"), 4, 4, 2, 5)
    assert game.state.opener == "foes"


@pytest.mark.parametrize(("before", "after"), [(0, 2), (5, 7), (9, 10), (10, 10)])
def test_catching_your_breath_regains_two_action_dice(before, after):
    assert Game([ada(action=before)]).breathe("ada")["ada"].action == after


def test_a_seat_plays_only_its_own_character():
    with refused("Bo is not yours", NotYours):
        Game([ada(), bo()]).do(c.Breathe(who="bo"), by=seat("ada"))


def test_a_move_kept_from_an_earlier_round_is_late():
    game = Game()
    move = c.Breathe(who="ada", stamp=game["ada"].stamp)
    game.do(move).breathe("ogre")
    with refused("Too late", Late):
        game.do(move)


def test_an_ally_waits_while_a_roll_is_open():
    game = Game([ada(), bo()]).do(c.Maneuver(who="ada", skill=FOUR, dice=1))
    with refused("Wait for Ada"):
        game.breathe("bo")


def test_the_round_limit_is_a_draw_unless_the_gm_extends_it():
    game = Game(round_limit=1).breathe("ada", "ogre")
    assert (game.state.outcome.winner, game.state.outcome.reason) == (None, "rounds")
    game = Game(round_limit=1).do(changes.Extend(1)).breathe("ada", "ogre")
    assert (game.state.phase, game.state.round) == ("play", 2)
    assert Game().state.round_limit == 30


def test_options_set_the_pools_and_the_breath():
    game = Game(options=Options(action_cap=7, charge_cap=1, strike_cap=2, breath_dice=3))
    game.maneuver("ada", TWO, 3, 6, 6, 3, 3, 3).do(c.EndTurn(who="ada"))
    assert game.pools("ada") == (4, 2, 1)
    assert game.breathe("ogre", "ada")["ada"].action == 7


@pytest.mark.parametrize(("exhaustion", "wounds"), [(False, 0), (True, 1)])
def test_acting_with_an_empty_pool_costs_a_wound_only_under_the_option(exhaustion, wounds):
    game = Game([ada(action=0, strike=1), bo(action=0)], options=Options(exhaustion=exhaustion))
    game.strike("ada", "ogre", 1, 1).breathe("bo")
    assert (game["ada"].wounds, game["bo"].wounds) == (wounds, 0)


@pytest.mark.parametrize(("action", "warns"), [(5, True), (4, False)])
def test_catching_your_breath_with_a_full_pool_is_warned_of(action, warns):
    game = Game([ada(action=action, action_cap=5)])
    forecast = of_commands.forecast(view_of(game.state, GM), Breathe(who="ada"))
    assert (forecast is not None and "would regain no action dice" in str(forecast.summary)) == warns
