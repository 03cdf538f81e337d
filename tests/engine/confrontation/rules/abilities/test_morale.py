from fractions import Fraction

import pytest

from engine.confrontation.model import commands
from engine.confrontation.rules import stats
from engine.confrontation.rules.morale import leadership
from tests.engine.confrontation.kit import Game, blue, red


def charge(charger, target, *others):
    return Game(charger, target, *others).turn("a")


def dreads(charger, target, *others):
    """Who must test, against what, and with what chance, if `a` charges `b`."""
    return dict(charge(charger, target, *others).forecast(commands.Assault(figure="a", target="b")).chances)


OGRE = blue("b", 60, 50, fear=7)


@pytest.mark.parametrize(
    "immune", ["righteous", "construct", "living-dead", "hyperian", ("immunity", "Peur"), ("immunity", "fear")]
)
def test_some_are_immune_to_fear(immune):
    assert dreads(red("a", 50, 50), OGRE) == {"a stands against FEAR 7": Fraction(1, 2)}
    assert dreads(red("a", 50, 50, immune), OGRE) == {}


def test_an_immortal_ignores_fear_up_to_its_courage():
    assert dreads(red("a", 50, 50, ("immortal", "Light"), courage=7), OGRE) == {}
    assert dreads(red("a", 50, 50, ("immortal", "Light"), courage=6), OGRE) != {}


def test_even_a_more_fearsome_enemy_tests_against_the_living_dead():
    assert dreads(red("a", 50, 50, "living-dead", fear=4), OGRE) == {"b stands against FEAR 4": Fraction(5, 6)}


@pytest.mark.parametrize("dark", ["living-dead", ("immortal", "Ténèbres")])
def test_a_hyperians_courage_is_fear_to_the_dead_and_to_darkness(dark):
    hyperian = red("a", 50, 50, "hyperian", courage=8)
    assert dreads(hyperian, blue("b", 60, 50, dark, fear=4)) == {"b stands against FEAR 8": Fraction(1, 2)}
    assert dreads(hyperian, blue("b", 60, 50, ("immortal", "Light"))) == {}


@pytest.mark.parametrize(
    ("abilities", "chance"), [([], Fraction(1, 4)), (["bravery"], Fraction(1, 2)), (["bravery", "born-killer"], 0.75)]
)
def test_the_dreadful_make_a_test_keep_the_worse_die_or_cancel_a_better(abilities, chance):
    horror = blue("b", 60, 50, "dreadful", fear=7)
    assert dreads(red("a", 50, 50, *abilities), horror) == {"a stands against FEAR 7": chance}


def test_the_worse_die_counts_in_play():
    game = charge(red("a", 50, 50), blue("b", 60, 50, "dreadful", fear=7)).assault("a", "b", 5, 3)
    assert (game.last("courage")["total"], game["a"].routed) == (6, True)


def test_a_fanatic_that_fails_tests_discipline_and_has_braved_nothing():
    fanatic = red("a", 50, 50, "fanaticism", discipline=4)
    assert dreads(fanatic, OGRE) == {"a stands against FEAR 7": Fraction(1, 2) + Fraction(1, 2) * Fraction(4, 6)}
    game = charge(fanatic, OGRE).assault("a", "b", 3, 3)
    assert (game["a"].routed, game["a"].braved, game["a"].at) == (False, 0, (57.5, 50))
    assert charge(fanatic, OGRE).assault("a", "b", 3, 2)["a"].routed


def test_a_war_cry_is_fear_only_while_charging_and_braves_a_lesser_one():
    crier = red("a", 50, 50, ("war-cry", 7))
    assert dreads(crier, blue("b", 60, 50)) == {"b stands against FEAR 7": Fraction(1, 2)}
    assert dreads(crier, blue("b", 60, 50, fear=9)) == {"a stands against FEAR 9": Fraction(5, 6)}
    assert charge(crier, OGRE).assault("a", "b")["a"].braved == 7
    assert charge(crier, blue("b", 60, 50)).assault("a", "b", how="engage").logged("courage") == []


def test_a_lord_of_the_dead_leads_them_and_adds_its_rank_level_to_their_fear_up_to_its_own():
    def fear_and_courage(own, *abilities):
        lord = red("lord", 50, 55, ("lord-of-the-dead", 10), "living-dead", fear=7, rank="elite")
        battle = Game(red("a", 50, 50, *abilities, fear=own), lord).state
        return stats.fear(battle, battle.figure("a")), stats.value(battle, battle.figure("a"), "courage")

    assert [fear_and_courage(own, "living-dead") for own in (4, 6, 8)] == [(6, 4), (7, 6), (8, 8)]
    assert fear_and_courage(4) == (4, 4)


@pytest.mark.parametrize(
    ("follower", "leader", "is_led"),
    [
        ([], [], True),
        (["construct"], [], False),
        (["elemental"], [], False),
        (["living-dead"], [], False),
        (["living-dead"], ["living-dead"], True),
        ([], ["living-dead"], True),
        (["outcast"], [], False),
        ([], ["outcast"], False),
        (["outcast"], ["outcast"], True),
    ],
)
def test_who_takes_leadership_from_whom(follower, leader, is_led):
    battle = Game(red("a", 50, 50, *follower), red("chief", 50, 55, ("leadership", 10), *leader, courage=8)).state
    assert leadership.describe_test(battle, battle.figure("a"), "courage", "").bonus == (8 if is_led else 3)


@pytest.mark.parametrize("mindless", ["construct", "living-dead"])
def test_the_mindless_have_no_discipline(mindless):
    battle = Game(red("a", 50, 50, mindless)).state
    assert stats.value(battle, battle.figure("a"), "discipline") == 0


def routed_side():
    return Game(red("a", 50, 50, "rallying-cry"), red("coward", 20, 20, routed=True), OGRE).set(stage="rally").settle()


def test_a_rallying_cry_rallies_its_side_with_no_test_and_heartens_it_once_a_battle():
    game = routed_side()
    assert game.asked == [("cry", "a")]
    assert (game.answer("yes")["coward"].routed, game.logged("rally")) == (False, [])
    chances = game.turn("a").forecast(commands.Assault(figure="a", target="b")).chances
    assert chances == (("a stands against FEAR 7", Fraction(4, 6)),)
    game.maintenance()
    assert game["a"].conditions == ()
    assert not any(isinstance(offer.command, commands.Use) for offer in game.game.rules.offers(game.view()))


def test_a_cry_that_is_saved_cannot_follow_the_failed_tests():
    game = routed_side().answer("no", 2)
    assert game["coward"].routed
    assert not any(isinstance(offer.command, commands.Use) for offer in game.game.rules.offers(game.view()))


def test_with_nobody_in_rout_the_cry_is_a_button_and_no_question():
    game = Game(red("a", 50, 50, "rallying-cry"), OGRE).set(stage="rally").settle()
    assert game.asked == []
    assert [condition.id for condition in game.use("a", "rallying-cry")["red-rear-0"].conditions] == ["heartened"]


def test_a_war_cry_braves_a_lesser_fear_even_of_the_living_dead():
    crier = red("a", 50, 50, ("war-cry", 7))
    game = charge(crier, blue("b", 60, 50, "living-dead", fear=7)).assault("a", "b")
    assert (game.logged("courage"), game["a"].braved) == ([], 7)
    assert dreads(crier, blue("b", 60, 50, "living-dead", fear=8)) == {"a stands against FEAR 8": Fraction(5, 6)}
