import pytest

from engine.anima.model import commands as c
from engine.anima.model.content import Weapon, WeaponEffect
from tests.engine.anima.kit import Game, ada, bo, imp, ogre
from tests.engine.scripted import refused, seat


def test_the_dice_leave_the_strike_pool_and_threes_succeed():
    game = Game([ada(strike=7)]).strike("ada", "ogre", 6, 1, 2, 3, 4, 5, 6)
    assert (game["ada"].strike, game["ogre"].wounds) == (1, 2)


@pytest.mark.parametrize(("successes", "wounds"), [(0, 0), (2, 0), (3, 1), (5, 1), (6, 2)])
def test_each_multiple_of_the_defense_is_a_wound(successes, wounds):
    game = Game([ada(strike=6)], [ogre(defense=3)]).strike("ada", "ogre", 6, *[3] * successes, *[2] * (6 - successes))
    assert game["ogre"].wounds == wounds


def test_defense_never_counts_as_less_than_one():
    game = Game([ada(strike=2)]).put("ogre", defense_shift=-5).strike("ada", "ogre", 2, 3, 3)
    assert game["ogre"].wounds == 2


@pytest.mark.parametrize(
    ("held", "dice", "words"), [(9, 0, "1 to 6"), (9, 7, "1 to 6"), (2, 3, "only 2 strike"), (0, 1, "no strike dice")]
)
def test_a_strike_takes_one_to_six_dice_from_the_pool(held, dice, words):
    with refused(words):
        Game([ada(strike=held)]).strike("ada", "ogre", dice)


@pytest.mark.parametrize(("target", "words"), [("bo", "aimed at an enemy"), ("imp", "out of"), ("nobody", "no such")])
def test_a_strike_is_aimed_at_a_standing_enemy(target, words):
    game = Game([ada(strike=1), bo()], [ogre(), imp()]).put("imp", wounds=3, defeated=True)
    with refused(words):
        game.strike("ada", target, 1)


@pytest.mark.parametrize(
    ("power", "kind", "bonus"),
    [
        ("needle-point", "individual", 4),
        ("needle-point", "squad", 3),
        ("needle-point", "swarm", 2),
        ("reaping-arc", "individual", 2),
        ("reaping-arc", "squad", 3),
        ("reaping-arc", "swarm", 4),
        ("heavy-blow", "individual", 3),
        ("heavy-blow", "swarm", 3),
    ],
)
def test_strike_powers_buy_bonus_dice(power, kind, bonus):
    game = Game([ada(strike=1, charge=4, powers=[power])], [ogre(kind=kind)])
    game.strike("ada", "ogre", 1, 3, 3, *[1] * (bonus - 1), powers=(power,))
    assert game.pools("ada") == (10, 0, 1)


def test_powers_must_be_known_paid_for_and_used_once():
    game = Game([ada(strike=1, charge=5, powers=["heavy-blow", "needle-point"])])
    for powers, words in [
        (("heavy-blow", "needle-point"), "costs 6 charge dice, and Ada has 5"),
        (("heavy-blow", "heavy-blow"), "only once"),
        (("reaping-arc",), "no such strike power"),
    ]:
        with refused(words):
            game.strike("ada", "ogre", 1, powers=powers)


@pytest.mark.parametrize(("kind", "dice"), [("squad", 5), ("swarm", 3)])
def test_bonus_dice_come_from_the_weapon_and_conditions(kind, dice):
    weapon = Weapon("Axe", (WeaponEffect("strike", 1), WeaponEffect("strike", 2, against="squad")))
    game = Game([ada(strike=1, weapon=weapon)], [ogre(kind=kind)]).put("ada", conditions=("empowered", "quickened"))
    assert len(game.strike("ada", "ogre", 1, *[1] * dice).state.last_action.faces) == dice


@pytest.mark.parametrize(("faces", "conditions"), [((3, 3), ("slowed",)), ((3, 1), ())])
def test_a_weapon_inflicts_its_condition_only_with_a_wound(faces, conditions):
    game = Game([ada(strike=2, weapon=Weapon("Ice", (WeaponEffect(inflicts="slowed"),)))])
    assert game.strike("ada", "ogre", 2, *faces)["ogre"].conditions == conditions


def test_with_no_wound_strike_dice_return_but_not_bonus_or_charge_dice():
    game = Game([ada(strike=2, charge=3, powers=["heavy-blow"])])
    game.strike("ada", "ogre", 2, 6, 1, 1, 2, 2, powers=("heavy-blow",))
    assert game.pools("ada") == (10, 2, 0)


def test_filling_the_last_box_defeats_and_no_more_wounds_are_marked():
    game = Game([ada(strike=6)], [ogre(defense=1), imp()]).strike("ada", "ogre", 6, *[4] * 6)
    assert (game["ogre"].wounds, game["ogre"].defeated) == (3, True)
    assert game.breathe("imp").state.round == 2


def test_the_description_comes_after_the_result_and_holds_nobody_up():
    game, words = Game([ada(strike=2)]), c.Describe(who="ada", text="Through the visor")
    with refused("no strike waiting"):
        game.do(words)
    game.strike("ada", "ogre", 2, 3, 3).breathe("ogre").do(words, by=seat("ada"))
    assert game.logged("described") == [{"who": "Ada", "text": "Through the visor"}]
    with refused("no strike waiting"):
        game.do(words)
