"""The option of trait bonuses: a die on a reroll for a star, and one for a description."""

from fractions import Fraction
from itertools import product

from engine.anima.model import changes
from engine.anima.model import commands as c
from engine.anima.model.content import Goal
from engine.anima.model.options import Options
from engine.anima.rules.contract import RULES
from engine.core.errors import Late
from tests.engine.anima.kit import TWO, Game, ada
from tests.engine.scripted import refused, seat


def game_with_a_star(**fields):
    game = Game([ada(traits=("Bold", "Sly"), strike=1)], options=Options(trait_bonuses=True), **fields)
    return game.do(changes.MarkTrait("ada", 0, star=True))


def described(game, choice):
    return c.DescribeReroll(who="ada", decision=game.state.decisions[0].id, choice=choice, text="I leap anyway")


def test_a_star_adds_a_die_and_is_spent_and_a_check_adds_none():
    game = game_with_a_star().maneuver("ada", TWO, 1, 3, 1, 1).answer("ada.0", 1, 4, 6).answer("ada.1", 5)
    assert (game.pools("ada"), game["ada"].starred_traits) == ((9, 4, 1), ())


def test_a_description_adds_one_more_and_everyone_reads_the_claim():
    game = game_with_a_star().maneuver("ada", TWO, 1, 3, 3, 1)
    claim = described(game, "ada.0")
    game.do(claim, 3, 3, 1, by=seat("ada"))
    assert "now 4 successes. I leap anyway" in game.log()
    with refused("Too late", Late):
        game.do(claim)


def test_a_reroll_is_offered_when_only_its_bonus_could_reach_the_goal_and_the_odds_count_it():
    game = game_with_a_star(goals=(Goal("gate", "Open the gate", 4),)).achieve("ada", "gate", TWO, 1, 3, 3, 1)
    passes = sum(sum(face >= 3 for face in faces) >= 2 for faces in product(range(1, 7), repeat=3))
    assert game.forecast(described(game, "ada.0")).chances[0][1] == Fraction(passes, 6**3)


def test_only_people_claim_a_description():
    view = game_with_a_star().maneuver("ada", TWO, 1, 3, 3, 1).view(seat("ada"))
    assert "ada.describe_reroll" in {offer.key for offer in RULES.menu(view)} - {
        offer.key for offer in RULES.offers(view)
    }


def test_the_gm_takes_a_star_away():
    game = game_with_a_star().do(changes.MarkTrait("ada", 0))
    assert (game["ada"].marked_traits, game["ada"].starred_traits) == ((0, 1), ())


def test_it_is_off_by_default():
    game = Game([ada(traits=("Bold",))]).put("ada", starred_traits=(0,)).maneuver("ada", TWO, 1, 3, 3, 1)
    with refused("does not use trait bonuses"):
        game.do(described(game, "ada.0"))
    assert game.answer("ada.0", 3)["ada"].strike == 3
