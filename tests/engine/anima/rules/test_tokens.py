import pytest

from engine.anima.model import commands as c
from engine.anima.model.content import Goal, Weapon, WeaponEffect
from engine.core.errors import Late
from engine.core.rules.decisions import Answer
from tests.engine.anima.kit import TWO, Game, ada, bo, imp, ogre, sheet
from tests.engine.scripted import refused

AXE = Weapon("Axe", (WeaponEffect("strike", 1),))


def test_one_token_buys_another_strike_achievement_or_power():
    game = Game([ada(strike=3, charge=2, powers=["shield"])], goals=(Goal("gate", "Gate", 3),)).put("ada", tokens=3)
    game.breathe("ada").strike("ada", "ogre", 2, 3, 3, extra=True)
    game.achieve("ada", "gate", TWO, 1, 3, 3, 3, extra=True).power("ada", "shield", "ada", extra=True)
    assert (game["ogre"].wounds, game.state.achieved, game["ada"].conditions) == (1, ("gate",), ("shielded",))
    assert (game["ada"].tokens, game.state.side) == (0, "foes")


def test_but_never_a_maneuver_and_never_unasked():
    game = Game([ada(strike=3)]).put("ada", tokens=1).breathe("ada")
    with refused("only be a strike, an achievement or a power"):
        game.maneuver("ada", TWO, 1)
    with refused("costs an Awesome Token"):
        game.strike("ada", "ogre", 1)
    assert game.do(c.EndTurn(who="ada"))["ada"].tokens == 1


def test_the_turn_ends_by_itself_when_a_token_could_buy_nothing():
    assert Game().put("ada", tokens=1).breathe("ada").state.side == "foes"


def under_attack(*faces, **tokens):
    game = Game([ada(), bo(), sheet("Cy")], [ogre(strike=4)], opener="foes")
    for who, count in tokens.items():
        game.put(who, tokens=count)
    return game.strike("ogre", "ada", 4, *faces)


def test_two_tokens_take_an_allys_wounds():
    game = under_attack(3, 3, 3, 3, bo=3, cy=2)
    assert game.asked == [("cover", "bo"), ("cover", "cy")]
    too_slow = Answer(game.state.decisions[1].id, "step_in")
    game.answer("step_in", piece="bo")
    assert (game["ada"].wounds, game["bo"].wounds, game["bo"].tokens) == (0, 2, 1)
    with refused("Too late", Late):
        game.do(too_slow)


def test_the_target_is_wounded_once_every_ally_has_stayed_back():
    game = under_attack(3, 3, 1, 1, bo=2, cy=2)
    still_open = Answer(game.state.decisions[1].id, "stand_by")
    assert game.answer("stand_by", piece="bo")["ada"].wounds == 0
    assert game.do(still_open)["ada"].wounds == 1


def test_only_allies_who_can_pay_are_asked_and_only_about_wounds():
    assert under_attack(3, 3, 3, 3, ada=2, bo=1).asked == []
    assert under_attack(3, 1, 1, 1, bo=2).asked == []


@pytest.mark.parametrize(("successes", "wounds", "left"), [(4, (2, 1), 0), (2, (1, 0), 0), (1, (0, 0), 4)])
def test_three_tokens_count_one_strike_against_two_enemies(successes, wounds, left):
    game = Game([ada(strike=4)], [ogre(), imp(defense=3)]).put("ada", tokens=3)
    game.strike("ada", "ogre", 4, *[3] * successes, *[1] * (4 - successes), second="imp")
    assert ((game["ogre"].wounds, game["imp"].wounds), game["ada"].strike, game["ada"].tokens) == (wounds, left, 0)


def test_tokens_for_one_strike_add_up():
    game = Game([ada(strike=4)], [ogre(weaknesses=("Weak Spot",)), imp()]).put("ada", tokens=4).breathe("ada")
    with refused("takes 5 Awesome Tokens, and Ada has 4"):
        game.strike("ada", "ogre", 1, second="imp", weak_spot=True, extra=True)


def test_one_token_disarms_without_an_action_until_the_weapon_is_recovered():
    game = Game([ada()], [ogre(strike=3, weapon=AXE)]).put("ada", tokens=1)
    game.do(c.Disarm(who="ada", target="ogre")).breathe("ada")
    [recovery] = game.state.goals
    assert (game["ada"].tokens, recovery.difficulty, recovery.side) == (0, 3, "foes")
    game.strike("ogre", "ada", 1, 1).breathe("ada")
    game.achieve("ogre", recovery.id, TWO, 1, 3, 3, 3).breathe("ada")
    assert game.strike("ogre", "ada", 1, 3, 3)["ada"].wounds == 1


def test_a_player_character_can_be_disarmed_but_not_the_empty_handed():
    game = Game([ada(weapon=AXE), bo()], opener="foes").put("ogre", tokens=1)
    with refused("no Soulbound Weapon"):
        game.do(c.Disarm(who="ogre", target="bo"))
    assert game.do(c.Disarm(who="ogre", target="ada"))["ada"].weapon is None


def test_one_token_adds_five_dice_against_a_weak_spot():
    game = Game([ada(strike=1)], [ogre(weaknesses=("Weak Spot",)), imp()]).put("ada", tokens=1)
    with refused("Imp has no Weak Spot"):
        game.strike("ada", "imp", 1, weak_spot=True)
    game.strike("ada", "ogre", 1, 3, 3, 3, 3, 1, 1, weak_spot=True)
    assert (game["ogre"].wounds, game["ada"].tokens) == (2, 0)
