"""The abilities that change how a test's dice are read, by the odds route and in play."""

from fractions import Fraction

import pytest

from engine.confrontation.model import commands
from engine.confrontation.rules.odds import QUESTIONS, TrialOdds
from tests.engine.confrontation.kit import STUN, Game, blue, fighting, red
from tests.engine.scripted import refused

KINDS = ("initiative", "attack", "defence", "aim", "courage", "discipline", "incantation", "miracle")


def chance(needed, kind, abilities, **more):
    """That the die comes to `needed` or more."""
    return QUESTIONS["test"].answer(TrialOdds(3, 3 + needed, kind, abilities, **more))["success"]


@pytest.mark.parametrize(
    ("ability", "kinds"),
    [
        ("Vivacity", ["initiative"]),
        ("Master Swordsman", ["attack"]),
        ("Parry", ["defence"]),
        ("Sharp Shooter", ["aim"]),
        ("Rigour", ["discipline"]),
        ("Exalted", ["miracle"]),
    ],
)
def test_a_1_is_no_failure(ability, kinds):
    for kind in KINDS:
        assert chance(1, kind, ability) == (1 if kind in kinds else Fraction(5, 6))
        # A 6 and then any die, or else any die but a 1.
        assert chance(7, kind, ability) == (Fraction(1, 6) if kind in kinds else Fraction(5, 36))


@pytest.mark.parametrize(
    ("ability", "kinds"),
    [
        ("Reflexes", ["initiative"]),
        ("Brutal", ["attack"]),
        ("Dodge", ["defence"]),
        ("Precision", ["aim"]),
        ("Focus", ["incantation", "miracle"]),
    ],
)
def test_a_5_counts_as_a_6(ability, kinds):
    for kind in KINDS:
        assert chance(6, kind, ability) == Fraction(2 if kind in kinds else 1, 6)
        assert chance(8, kind, ability) == Fraction(2 if kind in kinds else 1, 6) * Fraction(5, 6)


@pytest.mark.parametrize("kind", KINDS)
def test_the_beloved_of_the_gods_count_4_and_5_as_6_and_the_cursed_never_roll_again(kind):
    assert chance(12, kind, "Beloved of the Gods") == Fraction(1, 4)
    assert chance(12, kind, "Beloved of the Gods, Reflexes, Dodge") == Fraction(1, 4)
    assert (chance(6, kind, "Cursed by the Gods"), chance(7, kind, "Cursed by the Gods")) == (Fraction(1, 6), 0)


@pytest.mark.parametrize(("abilities", "failing"), [("Bravery", 9), ("Born Killer", 9), ("Bravery, Born Killer", 4.5)])
def test_further_dice_for_courage(abilities, failing):
    assert chance(4, "courage", abilities) == 1 - Fraction(failing) / 36
    assert chance(4, "discipline", abilities) == Fraction(1, 2)


@pytest.mark.parametrize(
    ("ability", "penalties"),
    [("", (1, 2, 3)), ("Possessed", (0, 1, 2)), ("Endurance", (0, 2, 3)), ("Inalterable", (0, 0, 0))],
)
def test_wound_penalties(ability, penalties):
    for wound, penalty in zip(("light", "serious", "critical"), penalties, strict=True):
        assert chance(3, "attack", ability, wound=wound) == Fraction(4 - penalty, 6)
        assert chance(3, "courage", ability, wound=wound) == Fraction(4, 6)


def test_the_route_counts_no_active_ability_and_refuses_an_unknown_name():
    assert chance(4, "attack", "Resolution/2, Luck") == Fraction(1, 2)
    with refused("no ability called “Swagger”"):
        chance(4, "attack", "Luck, Swagger")
    with refused("“Leadership” needs its X"):
        chance(4, "attack", "Leadership")


def test_the_log_names_an_ability_that_changed_the_dice():
    game = fighting(["brutal"]).place("blue", b=2).place("red", 5, *STUN, 1, 1, a=1)
    attack = game.logged("attack")[0]
    assert (attack["total"], list(attack["shaped_by"])) == (9, ["Brutal"])


def test_a_strategist_counts_a_5_as_a_6_on_the_tactical_roll():
    game = Game(red("a", 50, 50, "strategist"), blue("b", 90, 50)).set(stage="tactical").settle(5, 5)
    assert [told["total"] for told in game.logged("tactical")] == [9, 8]


def test_resolution_goes_to_the_next_attack_and_to_one_only():
    game = fighting([("resolution", 2)]).place("blue", b=0).place("red", 3, a=2)
    assert game.answer("0", *STUN, 3).logged("attack")[0]["total"] == 8
    assert game.last("attack")["total"] == 6


def test_resolution_can_be_put_on_another_test_or_held_back():
    game = Game(red("a", 50, 50, ("resolution", 2)), blue("b", 52.5, 50))
    game.turn("a").use("a", "resolution", choice="on_initiative").combat_phase(3, 4)
    assert [told["total"] for told in game.logged("initiative")] == [8, 7]
    with refused("0 more times"):
        game.use("a", "resolution", choice="on_attack")

    game = fighting([("resolution", 2)]).use("a", "resolution", choice="on_attack", times=0)
    assert game.place("blue", b=0).place("red", 3, a=2).last("attack")["total"] == 6


def test_luck_rolls_a_failed_test_again_once_a_round():
    game = Game(red("a", 50, 50, "luck"), blue("b", 52.5, 50)).turn("a")
    leave = commands.Disengage(figure="a")
    # It needs a 3, and fails only twice running.
    assert game.forecast(leave).chances == (("to get away", Fraction(8, 9)),)
    told = game.do(leave, 2, 5).last("disengage")
    assert (told["passed"], list(told["discarded"]), game["a"].usage.spent) == (True, [2], ("luck",))


def test_luck_is_kept_while_it_is_not_needed_and_then_rolls_harmless_damage_again():
    game = fighting(["luck"]).place("blue", b=2).place("red", 4, *STUN, 3, 4, 1, 1, a=1)
    assert (game.logged("damage")[0]["result"], game["b"].wound) == ("serious", 2)
