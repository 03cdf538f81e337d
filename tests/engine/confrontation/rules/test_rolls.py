from fractions import Fraction

import icepool
import pytest

from engine.confrontation.rules import rolls
from engine.confrontation.rules.contract import RULES
from engine.confrontation.rules.play import Play
from engine.core.dice.modifiers import Modifier
from engine.core.dice.roll_odds import chance_to_pass
from engine.core.dice.sources import ScriptedDice
from engine.core.reading import read
from tests.engine.confrontation.kit import duel


def plus_3(game, dice, difficulty):
    return rolls.describe_test(game.state, game["a"], "Test", (), (Modifier("stat", 3),), dice, difficulty)


def odds(route, **query):
    question = RULES.odds[route]
    return dict(question.answer(read(query, question.parameters, "The query")))


@pytest.mark.parametrize(
    ("difficulty", "dice", "faces", "total", "passed"),
    [
        (7, 1, [4], 7, True),
        (7, 1, [3], 6, False),
        (2, 1, [1], None, False),
        (9, 1, [6], 9, True),
        (12, 1, [6, 3], 12, True),
        (12, 1, [6, 2], 11, False),
        (10, 1, [6, 1], None, False),
        (17, 1, [6, 6, 2], 17, True),
        (7, 2, [1, 4], 7, True),
        (2, 2, [1, 1], None, False),
        (10, 2, [6, 5, 1], None, False),
        (12, 3, [6, 6, 2, 1, 3], 12, True),
        (12, 2, [6, 6, 1, 1], None, False),
    ],
)
def test_a_test_of_3(difficulty, dice, faces, total, passed):
    game, script = duel(), ScriptedDice(faces)
    trial = rolls.attempt(Play(game.state, script), game["a"], plus_3(game, dice, difficulty))
    assert (trial.total, trial.passed, bool(script.left)) == (total, passed, False)


def passes(dice, needed):
    """Worked out apart from the engine, by listing every throw."""

    def after(faces):
        best = max(faces)
        return best > 1 and (best >= needed or (best == 6 and passes(faces.count(6), needed - 6)))

    return icepool.d6.pool(dice).expand().map(after, star=False)


@pytest.mark.parametrize("dice", [1, 2, 3])
@pytest.mark.parametrize("needed", [-2, 1, 2, 5, 6, 7, 8, 9, 12, 13, 15])
def test_the_chance_of_a_test_agrees_with_icepool(dice, needed):
    assert chance_to_pass(plus_3(duel(), dice, 3 + needed)) == passes(dice, needed).probability(True)


@pytest.mark.parametrize(
    ("stat", "difficulty", "success"), [(3, 7, "1/2"), (9, 4, "5/6"), (3, 9, "1/6"), (3, 10, "5/36"), (0, 14, "5/216")]
)
def test_the_test_route(stat, difficulty, success):
    assert odds("test", stat=stat, difficulty=difficulty) == {
        "success": Fraction(success),
        "failure": 1 - Fraction(success),
    }


def test_the_wound_route():
    # With STR equal to RES the row is the higher die. Counted from the sheet, a pair at a time.
    ways = {
        "stun": 1 + 2 + 2,
        "light": 6 + 1 + 2 + 4 + 1,
        "serious": 2 + 4 + 2 + 1 + 2,
        "critical": 2 + 1,
        "killed": 2 + 1,
    }
    assert odds("wound", str=5, res=5) == {result: Fraction(n, 36) for result, n in ways.items()}


def test_the_mana_route():
    # POW 4 makes 6, 7, 8, 9 and 10, which an Adept reads as 4, 5, 5, 5 and 6.
    assert odds("mana", pow=4, rank="adept") == {
        0: Fraction(1, 6),
        4: Fraction(1, 6),
        5: Fraction(1, 2),
        6: Fraction(1, 6),
    }


def test_a_6_with_no_difficulty_is_kept_unless_the_player_asks_to_be_asked():
    assert [roll["total"] for roll in duel().combat_phase(6, 2).logged("initiative")] == [9, 5]
    game = duel().order("red", "six", "ask").combat_phase(6, 2)
    assert game.asked == [("six", "a")]
    assert [roll["total"] for roll in game.answer("again", 1).logged("initiative")] == [None, 5]
    assert game.last("leads")["army"] == "Blue"


def test_ties_and_double_failures_are_rolled_again():
    game = duel().combat_phase(4, 4, 1, 1, 2, 3)
    assert (len(game.logged("initiative")), game.last("leads")["army"]) == (6, "Blue")
