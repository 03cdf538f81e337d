import pytest

from engine.tactics.model.content import Technique
from engine.tactics.model.options import Options
from tests.engine.scripted import refused
from tests.engine.tactics.kit import HIT, MISS, Game, spell

SHIELDED = {"evade": 5, "shield": 15}
SLING = {"weapon": Technique("sling", "Sling", most=9, dice=2)}


@pytest.mark.parametrize(
    ("drawing", "chance"),
    [
        ("A> X<", 60),
        ("A> X^", 70),
        ("A> X>", 95),
        # The forward diagonal is the front, and the rear one is the side.
        ("A> . / . X<", 60),
        ("A> . / . X>", 70),
        ("A> . . / . . X>", 95),
        ("A> . . / . . X^", 70),
        ("1A> X<", 70),
        ("A> 1X<", 50),
        ("4A> . X<", 70),
        ("1A> X>", 100),
    ],
)
def test_accuracy_80_against_evade_5_and_shield_15(drawing, chance):
    assert Game(drawing, a=SLING, x=SHIELDED).attack("a", "x", 100, *[1, 1] * (chance == 100)).chances() == [chance]


@pytest.mark.parametrize(("roll", "hp"), [(80, 25), (81, 30)])
def test_a_roll_at_or_under_the_chance_hits_with_the_weapons_dice(roll, hp):
    assert Game("A> X<").attack("a", "x", roll, *((2, 3) if hp < 30 else ()))["x"].hp == hp


def test_the_chance_is_never_below_zero():
    assert Game("A> X<", x={"evade": 95}).attack("a", "x", 1).chances() == [0]


@pytest.mark.parametrize(("drawing", "reason"), [("A> 2X<", "2 levels up: melee"), ("3A> X<", "3 levels down: melee")])
def test_melee_cannot_reach_two_levels(drawing, reason):
    with refused(reason):
        Game(drawing).attack("a", "x")


def test_a_unit_turns_to_face_what_it_attacks():
    assert Game("A^ X<").attack("a", "x", MISS)["a"].facing == "east"


@pytest.mark.parametrize(
    ("faces", "needs_hit", "gained"), [((MISS,), False, 1), ((MISS,), True, 0), ((HIT, 1, 1), True, 1)]
)
def test_risky_takes_20_and_earns_a_swagger(faces, needs_hit, gained):
    game = Game("A> X<", options=Options(risky_needs_hit=needs_hit)).attack("a", "x", *faces, risky=True, force=0)
    assert (game.chances(), game.swagger) == ([60], (gained, 0))


def test_the_swagger_pool_caps_at_ten():
    assert Game("A> X<").pools(home=10).attack("a", "x", MISS, risky=True).swagger == (10, 0)


def test_risky_earns_one_however_many_it_targets():
    game = Game("A> X< Y<", a={"abilities": (spell(area="line"),)}).cast("a", "x", MISS, MISS, risky=True)
    assert game.swagger == (1, 0)


def test_risky_needs_a_roll_against_an_enemy_that_could_hit():
    with refused("chance above 0"):
        Game("A> X<", x={"evade": 60}).attack("a", "x", risky=True)
    with refused("does not roll To Hit"):
        Game("A> X<", a={"abilities": (spell(least=0, affects="allies", does="healing"),)}).cast("a", "a", risky=True)
    with refused("hitting an enemy"):
        Game("A> B> X<", a={"abilities": (spell(affects="everyone"),)}).cast("a", "b", risky=True)
