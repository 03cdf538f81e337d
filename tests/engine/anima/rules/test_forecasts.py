from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from engine.anima.model import commands as c
from engine.anima.model.content import Goal
from engine.anima.rules.contract import RULES
from engine.core.dice.sources import ScriptedDice
from engine.core.game.viewer import GM
from engine.core.rules.decisions import Answer
from tests.engine.anima.kit import THREE, TWO, Game, ada, bo, imp, ogre

SUCCESS = icepool.d6 >= 3


def enumerated(game, command, dice, measure):
    """Plays the command with every possible roll."""
    tally = Counter(
        str(measure(RULES.play(game.state, GM, command, ScriptedDice(faces)).state))
        for faces in product(range(1, 7), repeat=dice)
    )
    return {outcome: Fraction(ways, 6**dice) for outcome, ways in tally.items()}


def test_a_strikes_forecast_equals_playing_every_roll():
    game = Game([ada(strike=3)], [ogre(defense=0, wound_boxes=3), imp()]).put("ogre", wounds=1)
    game.put("ada", conditions=("empowered",))
    strike = c.Strike(who="ada", target="ogre", dice=3)
    odds = game.forecast(strike)
    assert dict(odds.charts[0].outcomes) == enumerated(game, strike, 4, lambda s: s.fighter("ogre").wounds - 1)
    assert dict(odds.chances) == {"Wound": Fraction(80, 81), "Defeat": Fraction(72, 81)}


def test_a_maneuvers_forecast_equals_playing_every_roll():
    game = Game(darkness=True)
    maneuver = c.Maneuver(who="ada", skill=THREE, dice=2)
    odds = game.forecast(maneuver)
    gained = enumerated(game, maneuver, 4, lambda s: s.fighter("ada").strike + s.fighter("ada").charge)
    assert dict(odds.charts[0].outcomes) == gained
    assert [(m.reason, m.amount) for m in odds.modifiers] == [("Middle", 3), ("action dice", 2), ("Darkness", -1)]


def test_a_rerolls_forecast_equals_playing_every_roll():
    game = Game([ada(strike=2, traits=("Bold",))], goals=(Goal("gate", "Gate", 3),))
    game.achieve("ada", "gate", TWO, 2, 1, 5, 1, 2)
    reroll = Answer(game.state.decisions[0].id, "ada.0")
    played = enumerated(game, reroll, 3, lambda s: bool(s.achieved))
    assert dict(game.forecast(reroll).chances)["Goal achieved"] == played["True"] == Fraction(20, 27)


def test_the_forecast_follows_gifts():
    game = Game([ada(), bo()]).do(c.Maneuver(who="ada", skill=TWO, dice=2))
    roll = Answer(game.state.decisions[0].id, "roll")
    assert dict(game.forecast(roll).chances)["Awesome Token"] == 0
    game.do(c.Give(who="bo", action=game.state.action.id))
    assert dict(game.forecast(roll).chances)["Awesome Token"] == Fraction(32, 243)


def exact(die):
    return {outcome: die.probability(outcome) for outcome in die.outcomes()}


def ask(name, **parameters):
    question = RULES.odds[name]
    return question.answer(question.parameters(**parameters))


@pytest.mark.parametrize("dice", [1, 4, 5, 6, 13])
def test_the_odds_questions_agree_with_icepool(dice):
    assert ask("maneuver", dice=dice) == exact((dice @ SUCCESS).map(lambda n: min(n, 5)))
    for defense in (1, 2, 3, 7):
        assert ask("strike", dice=dice, defense=defense) == exact((dice @ SUCCESS) // defense)
