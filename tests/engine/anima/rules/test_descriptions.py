"""A description belongs to the strike that it was typed for."""

from engine.anima.model import commands as c
from tests.engine.anima.kit import Game, ada
from tests.engine.scripted import refused


def two_strikes():
    """Ada misses in round 1 and again in round 2, and describes neither."""
    game = Game([ada(strike=2)]).strike("ada", "ogre", 1, 1)
    first = game.state.last_action.id
    game.breathe("ogre").strike("ada", "ogre", 1, 1)
    return game, first, game.state.last_action.id


def test_a_description_told_after_a_later_strike_names_its_own():
    game, first, second = two_strikes()
    game.do(c.Describe(who="ada", strike=first, text="Too high"))
    game.do(c.Describe(who="ada", strike=second, text="Too low"))
    assert game.logged("described") == [
        {"who": "Ada", "text": "Too high", "targets": ["Ogre"], "round": 1},
        {"who": "Ada", "text": "Too low"},
    ]


def test_a_strike_is_described_once_and_a_repeat_does_not_pass_to_another():
    game, first, _ = two_strikes()
    game.do(c.Describe(who="ada", strike=first, text="Too high"))
    with refused("no longer waiting"):
        game.do(c.Describe(who="ada", strike=first, text="Too high"))


def test_skipping_the_latest_strike_does_not_bring_back_an_earlier_one():
    game, _, _ = two_strikes()
    game.do(c.Describe(who="ada"))
    with refused("no strike waiting"):
        game.do(c.Describe(who="ada", text="Too low"))
