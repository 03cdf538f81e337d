import pytest

from engine.anima.model import changes
from engine.core.errors import NotYours
from engine.core.game.orders import Order
from tests.engine.anima.kit import FOUR, TWO, Game, ada, bo, ogre
from tests.engine.scripted import refused, seat


def ordered(kind, choice, party):
    return Game(party).do(Order("ada", kind, choice), by=seat("ada"))


def test_never_reroll():
    game = ordered("reroll", "never", [ada(traits=("Bold",))]).maneuver("ada", TWO, 1, 1, 1, 1)
    assert (game.asked, game["ada"].marked_traits) == ([], (0,))


@pytest.mark.parametrize(("faces", "asked"), [((3, 3, 1, 1), []), ((3, 1, 1, 1), [("reroll", "ada")])])
def test_ask_about_a_reroll_only_when_the_roll_fails(faces, asked):
    game = ordered("reroll", "short", [ada(traits=("Bold",), strike=4)]).strike("ada", "ogre", 4, *faces)
    assert game.asked == asked


def test_a_hidden_defense_is_not_given_away_by_who_is_asked():
    game = ordered("reroll", "short", [ada(traits=("Bold",), strike=3)]).do(changes.HideNumbers("ogre"))
    assert game.strike("ada", "ogre", 3, 3, 3, 1).asked == [("reroll", "ada")]


def test_take_the_best_five():
    game = ordered("pick", "best", [ada()]).maneuver("ada", FOUR, 2, 3, 3, 3, 3, 6, 6)
    assert game.pools("ada") == (8, 3, 2)


def test_always_take_the_same_reward():
    game = ordered("reward", "strike", [ada()]).put("ada", marked_skills=(0, 1)).maneuver("ada", TWO, 1, 1, 1, 1)
    assert game.pools("ada") == (10, 2, 0)


@pytest.mark.parametrize(("order", "wounds"), [("step_in", (1, 0)), ("stand_by", (0, 1))])
def test_always_or_never_step_in(order, wounds):
    game = Game([ada(), bo()], [ogre(strike=2)], opener="foes").put("ada", tokens=2).do(Order("ada", "cover", order))
    game.strike("ogre", "bo", 2, 3, 3)
    assert (game["ada"].wounds, game["bo"].wounds) == wounds


def test_just_end_my_turn():
    game = ordered("extra", "never", [ada(strike=1)]).put("ada", tokens=1).breathe("ada")
    assert game.state.side == "foes"


def test_an_order_settles_the_question_that_is_waiting():
    game = Game([ada(traits=("Bold",))]).maneuver("ada", TWO, 1, 1, 1, 3).do(Order("ada", "reroll", "never"))
    assert (game.asked, game["ada"].strike) == ([], 1)


def test_orders_are_for_ones_own_seat_and_must_exist():
    with refused("your own seat", NotYours):
        Game([ada(), bo()]).do(Order("bo", "reroll", "never"), by=seat("ada"))
    with refused("no such standing order"):
        Game().do(Order("ada", "reroll", "always"))
