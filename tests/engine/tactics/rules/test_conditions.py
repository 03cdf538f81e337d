import pytest

from engine.tactics.data.traits import BANES
from tests.engine.scripted import refused
from tests.engine.tactics.kit import HIT, HOME_FIRST, MISS, Game, spell


def hexer(bane, **fields):
    return Game("A> X< Y<", a={"abilities": (spell(bane=bane, rate=40, **fields),)})


@pytest.mark.parametrize(("faces", "has"), [((HIT, 1, 40), True), ((HIT, 1, 41), False), ((MISS,), False)])
def test_after_a_hit_a_roll_at_or_under_the_rate_inflicts_the_bane(faces, has):
    assert hexer("blind").cast("a", "x", *faces)["x"].has("blind") == has


def test_poison_costs_a_die_at_the_end_of_each_of_the_units_own_turns():
    game = Game("A> X<", a={"mitigation": 4}).under("a", "poison").wait("a", 3).wait("x", *HOME_FIRST)
    assert (game["a"].hp, game["a"].has("poison")) == (27, True)
    assert (game.wait("a", 5)["a"].hp, game["a"].conditions) == (22, ())


def test_regen_restores_a_die():
    assert Game("A> X<").put("a", hp=20).under("a", "regen").wait("a", 4)["a"].hp == 24


@pytest.mark.parametrize(("condition", "chance"), [("blind", 50), ("focus", 90)])
def test_blind_and_focus(condition, chance):
    assert Game("A> X<").under("a", condition).attack("a", "x", MISS).chances() == [chance]


@pytest.mark.parametrize(
    ("conditions", "reach"),
    [
        (("slow",), ". o . . . . . ."),
        (("haste",), ". o o o o o . ."),
        (("haste", "slow"), ". o o . . . . ."),
        (("immobile",), ". . . . . . . ."),
    ],
)
def test_slow_haste_and_immobile(conditions, reach):
    assert Game("A> . . . . . . X<").under("a", *conditions).reach("a") == reach


def test_silence_stops_abilities_but_not_the_weapon():
    game = hexer("blind").under("a", "silence")
    with refused("under Silence"):
        game.cast("a", "x")
    assert game.attack("a", "x", MISS).chances() == [80]


def test_protect_adds_the_tier_to_mitigation():
    assert Game("A> X<", tier=4, x={"mitigation": 1}).under("x", "protect").attack("a", "x", HIT, 4, 4)["x"].hp == 27


@pytest.mark.parametrize(("faces", "asleep"), [((HIT, 2, 2), False), ((HIT, 1, 1), True), ((MISS,), True)])
def test_a_sleeper_has_no_evade_or_shield_and_damage_wakes_it(faces, asleep):
    game = Game("A> X<", x={"evade": 20, "shield": 10, "mitigation": 2}).under("x", "sleep").attack("a", "x", *faces)
    assert (game.chances(), game["x"].has("sleep")) == ([80], asleep)


def test_a_sleepers_turn_passes_by_itself_and_counts():
    game = Game("A> B> X<", a={"abilities": (spell(),)}).under("x", "sleep", turns=1)
    game.cast("a", "x", 2, charge=True).wait("a")
    assert (game["x"].acted, game["x"].conditions, game["a"].channel.turns) == (True, (), 1)


def test_sleep_is_not_ended_by_the_damage_that_brings_it():
    assert hexer("sleep").cast("a", "x", HIT, 3, 1)["x"].has("sleep")


def test_a_boon_needs_no_roll_and_the_turn_under_way_does_not_count():
    focus = spell(least=0, affects="allies", does="nothing", column=None, boon="focus", turns=1)
    game = Game("A> X<", a={"abilities": (focus,)}).cast("a", "a").wait("a").wait("x", *HOME_FIRST)
    assert game.attack("a", "x", MISS).chances() == [90]
    assert game.wait("a")["a"].conditions == ()


def test_a_cure_lifts_banes_and_leaves_boons():
    remedy = spell(affects="allies", does="nothing", column=None, cures=True)
    game = Game("A> B> X<", a={"abilities": (remedy,)}).under("b", *BANES, "haste").cast("a", "b")
    assert [timed.condition for timed in game["b"].conditions] == ["haste"]


def test_a_boon_renewed_on_ones_own_turn_lasts_its_full_time_and_still_works_that_turn():
    regen = spell(least=0, affects="allies", does="nothing", column=None, boon="regen", turns=3)
    game = (
        Game("A> X<", a={"abilities": (regen,)})
        .put("a", hp=20)
        .under("a", "regen", turns=1)
        .cast("a", "a")
        .wait("a", 2)
    )
    assert (game["a"].hp, game["a"].conditions[0].turns) == (22, 3)
