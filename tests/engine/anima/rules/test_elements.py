from fractions import Fraction
from itertools import product

import pytest

from engine.anima.data.catalogue import WEAPON_EFFECTS
from engine.anima.model import changes
from engine.anima.model import commands as c
from engine.anima.model.content import Weapon
from engine.api import Refusal
from tests.engine.anima.kit import Game, ada, ogre


def weapon(*effects):
    return Weapon("Brand", tuple(WEAPON_EFFECTS[effect] for effect in effects))


def duel(powers=(), effects=(), **foe):
    hero = ada(powers=powers, weapon=weapon(*effects) if effects else None, strike=6, charge=6)
    return Game([hero], [ogre(wound_boxes=9, **foe)])


@pytest.mark.parametrize(
    ("power", "kind", "dice", "cost"),
    [
        ("elemental-lance-fire", "individual", 4, 3), ("elemental-lance-frost", "swarm", 2, 3),
        ("elemental-storm-fire", "individual", 2, 3), ("elemental-storm-electricity", "squad", 3, 3),
        ("elemental-storm-frost", "swarm", 4, 3), ("elemental-surge-fire", "squad", 1, 1),
        ("force-leap", "swarm", 2, 2),
    ],
)  # fmt: skip
def test_a_strike_power_adds_its_dice_for_its_cost(power, kind, dice, cost):
    game = duel([power], kind=kind).strike("ada", "ogre", 1, *[1] * (1 + dice), powers=(power,))
    assert len(game.state.last_action.faces) == 1 + dice
    assert game["ada"].charge == 6 - cost


def test_powers_of_one_element_add_up_and_the_log_names_it():
    powers = ("elemental-lance-fire", "elemental-surge-fire", "force-leap")
    game = duel(powers).strike("ada", "ogre", 1, *[3] * 8, powers=powers)
    assert game["ogre"].wounds == 4
    assert "Ada strikes Ogre with fire" in game.log()


def test_a_strike_has_one_element_and_only_one_that_its_striker_can_give():
    game = duel(["elemental-lance-fire", "elemental-surge-frost"], ["elemental-frost"])
    with pytest.raises(Refusal, match="would have fire and frost"):
        game.strike("ada", "ogre", 1, powers=("elemental-lance-fire", "elemental-surge-frost"))
    with pytest.raises(Refusal, match="would have fire and frost"):
        game.strike("ada", "ogre", 1, powers=("elemental-lance-fire",), element="frost")
    with pytest.raises(Refusal, match="cannot give a strike that element"):
        game.strike("ada", "ogre", 1, element="fire")
    with pytest.raises(Refusal, match="cannot give a strike that element"):
        game.put("ada", disarmed=True).strike("ada", "ogre", 1, element="frost")


@pytest.mark.parametrize(("element", "wounds"), [("", 2), ("fire", 1)])
def test_resistance_and_warding_raise_defense_against_their_element_alone(element, wounds):
    game = Game(
        [ada(weapon=weapon("elemental-fire"), strike=6)],
        [ogre(powers=["elemental-resistance-fire", "elemental-resistance-frost"], weapon=weapon("warding-fire"))],
    )
    game.strike("ada", "ogre", 5, 3, 3, 3, 3, 3, element=element)
    assert game["ogre"].wounds == wounds
    assert f"defense {5 if element else 2}" in game.log()


@pytest.mark.parametrize("written", ["Vulnerable (fire)", "vulnerable: Fire"])
def test_a_vulnerable_target_gives_two_dice_to_its_element(written):
    game = duel(effects=["elemental-fire"], weaknesses=(written,))
    assert game.forecast(c.Strike(who="ada", target="ogre", dice=2)).summary == "2 dice"
    assert game.strike("ada", "ogre", 2, 3, 3, 3, 3, element="fire")["ogre"].wounds == 2


def test_an_immune_target_takes_no_wounds_and_the_striker_is_told_before_and_after():
    game = Game([ada(weapon=weapon("elemental-fire"), strike=6)], [ogre(powers=["element-immunity-fire"])])
    forecast = game.forecast(c.Strike(who="ada", target="ogre", dice=4, element="fire"))
    assert dict(forecast.chances)["Wound"] == 0
    assert "Ogre takes no wounds from fire." in forecast.remarks
    game.strike("ada", "ogre", 4, 6, 6, 6, 6, element="fire")
    assert (game["ogre"].wounds, game["ada"].strike) == (0, 6)
    assert "no wound (−2 Immunity (fire))" in game.log()


def test_the_odds_of_an_elemental_strike_match_a_count_of_every_roll():
    """1 strike die, 1 from Surge and 2 for Vulnerable, against 2 + 2 for Resistance - 1 for Piercing."""
    hero = ada(powers=["elemental-surge-fire"], weapon=weapon("piercing"), strike=1, charge=1)
    game = Game([hero], [ogre(powers=["elemental-resistance-fire"], weaknesses=("Vulnerable (fire)",))])
    wounding = sum(sum(face >= 3 for face in faces) >= 3 for faces in product(range(1, 7), repeat=4))
    forecast = game.forecast(c.Strike(who="ada", target="ogre", dice=1, powers=("elemental-surge-fire",)))
    assert dict(forecast.chances)["Wound"] == Fraction(wounding, 6**4)


@pytest.mark.parametrize(("defense", "counts_as"), [(3, 3), (4, 3), (5, 4)])
def test_piercing_lowers_only_a_defense_of_four_or_more(defense, counts_as):
    game = duel(effects=["piercing"], defense=defense).strike("ada", "ogre", 1, 3)
    assert f"defense {counts_as}:" in game.log()


def test_draining_moves_an_action_die_only_with_a_wound():
    game = duel(effects=["draining"]).put("ada", action=5).strike("ada", "ogre", 4, 3, 3, 3, 3)
    assert (game["ada"].action, game["ogre"].action) == (6, 9)
    game = duel(effects=["draining"]).put("ada", action=5).strike("ada", "ogre", 1, 3)
    assert (game["ada"].action, game["ogre"].action) == (5, 10)


def test_charging_gives_a_die_as_the_conflict_begins():
    game = Game([ada(weapon=weapon("charging"))])
    assert game["ada"].charge == 1
    assert "Charging: Ada gains 1 charge die" in game.log()


def test_proof_and_immunity_keep_a_condition_off():
    game = Game([ada(weapon=weapon("proof-slowed"))], [ogre(powers=["condition-immunity-slowed"])])
    for who, condition in product(("ada", "ogre"), ("slowed", "hexed")):
        game.do(changes.SetCondition(who, condition))
    assert game["ada"].conditions == game["ogre"].conditions == ("hexed",)


def test_a_returning_weapon_is_recovered_at_difficulty_two():
    game = Game(foes=[ogre(weapon=weapon("returning"))]).put("ada", tokens=1).do(c.Disarm(who="ada", target="ogre"))
    assert [goal.difficulty for goal in game.state.goals] == [2]


def test_a_susceptible_target_has_less_defense_while_it_has_the_condition():
    game = duel(weaknesses=("Susceptible (Slowed)",), defense=3).put("ogre", conditions=("slowed",))
    assert game.strike("ada", "ogre", 2, 3, 3)["ogre"].wounds == 1
    assert duel(weaknesses=("Susceptible (Slowed)",), defense=3).strike("ada", "ogre", 2, 3, 3)["ogre"].wounds == 0
