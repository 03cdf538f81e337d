from fractions import Fraction

import pytest

from engine.confrontation.model import commands
from engine.confrontation.model.basics import Ability
from engine.confrontation.rules.odds import QUESTIONS, WoundOdds
from tests.engine.confrontation.kit import KILL, STUN, Game, blue, fighting, red
from tests.engine.confrontation.mystics import cast, magician
from tests.engine.confrontation.rules.injury.test_wounds import DICE, strike

# In 36ths, from the sheet's table with STR equal to RES: none, stun, light, serious, critical, killed.
PLAIN = (0, 5, 14, 11, 3, 3)
A_ROW_MILDER = (1, 11, 13, 7, 3, 1)


def spread(attacker="", target="", strength=5):
    odds = QUESTIONS["wound"].answer(WoundOdds(strength, 5, attacker, target))
    return tuple(36 * odds.get(result, 0) for result in ("none", "stun", "light", "serious", "critical", "killed"))


def pair(a=(), b=(), *others, **blue_has):
    return Game(red("a", 50, 50, *a), blue("b", 52.5, 50, *b, **blue_has), *others)


@pytest.mark.parametrize(
    ("attacker", "target", "expected"),
    [
        ("", "", PLAIN),
        ("", "Hard-boiled", A_ROW_MILDER),
        ("Bane/Hard-boiled", "Hard-boiled", PLAIN),
        ("Bane/Living-dead", "Hard-boiled", A_ROW_MILDER),
        ("Immunity/Dur à cuire", "Hard-boiled", PLAIN),
        ("", "Ethereal", (5, 14, 11, 3, 2, 1)),
        ("Ferocious", "", (0, 0, 19, 11, 3, 3)),
        ("Ferocious", "Immunity/Ferocious", PLAIN),
        ("", "Vulnerable", (0, 5, 0, 14, 11, 6)),
        ("", "Inalterable", (5, 0, 14, 11, 3, 3)),
        ("", "Enormous", (0, 5, 14, 11, 6, 0)),
        ("", "Survival Instinct/4", (18, 2.5, 7, 5.5, 1.5, 1.5)),
        ("", "Survival Instinct/6, Survival Instinct/4", (18, 2.5, 7, 5.5, 1.5, 1.5)),
        # The doubles from 1 to 5 are a Stun, two Light wounds, a Serious and a Critical one.
        ("Sacred Weapon", "", (0, 4, 12, 10, 2, 8)),
        ("Sacred Weapon/shots", "", PLAIN),
        ("Sacred Weapon", "Sacred Armour", (6, 4, 12, 10, 2, 2)),
        ("Sacred Weapon", "Immunity/Exceptional Wounds", PLAIN),
        ("", "Immunity/Legs", (11, 0, 8, 11, 3, 3)),
        ("Assassin, Charging Strength/12, Toxic/5, Master Strike/5", "", PLAIN),
    ],
)
def test_the_odds_of_a_blow(attacker, target, expected):
    assert spread(attacker, target) == expected


def test_a_sword_axe_has_at_least_its_targets_resilience():
    assert spread("Sword-axe", strength=1) == PLAIN
    assert spread("Sword-axe", strength=7) == spread(strength=7) != PLAIN


def test_a_steam_weapon_adds_a_die_until_that_shows_a_1():
    mixed = [
        sum(each) / Fraction(6) for each in zip(*(spread(strength=5 + n) for n in (0, 2, 3, 4, 5, 6)), strict=True)
    ]
    assert list(spread("Steam Weapon")) == mixed
    game = pair(["steam-weapon"])
    strike(game, 4, *STUN)
    strike(game, 1, *STUN)
    strike(game, *STUN)
    assert [told["total"] for told in game.logged("damage")] == [6, 2, 2]


def test_survival_instinct_is_rolled_before_the_damage():
    game = pair(b=[("survival-instinct", 5)])
    assert (strike(game, 5).wound, strike(game, 4, *DICE["serious"]).wound) == (0, 2)


def test_blood_brothers_both_survive_on_a_6_while_they_are_near():
    assert strike(pair((), [("blood-brother", "C")], blue("c", 65, 50)), 6).wound == 0
    assert strike(pair((), (), blue("c", 65, 50, ("blood-brother", "b"))), 6).wound == 0
    assert strike(pair((), [("blood-brother", "c")], blue("c", 65.1, 50)), *DICE["light"]).wound == 1


@pytest.mark.parametrize(("ability", "lives"), [("enormous", 1), ("colossal", 2), ("gigantic", 3)])
def test_the_largest_figures_die_more_than_once(ability, lives):
    game = pair(b=[ability])
    for _ in range(lives):
        assert (strike(game, *KILL).fate, game["b"].wound) == ("standing", 3)
    assert strike(game, *DICE["light"]).fate == "killed"


def test_a_fierce_figure_fights_on_as_critical_until_maintenance_and_is_not_healed():
    game = fighting(b=["fierce", ("regeneration", 2)]).place("blue", b=2).place("red", 4, *KILL, 4, a=1)
    assert (game["b"].fate, game.last("attack")["total"]) == ("standing", 3 + 4 - 3)
    game.answer("0", 1, 2, 1)
    assert (game["b"].fate, game.state.round) == ("killed", 2)
    assert game.logged("ability") == game.logged("joined") == []


def test_a_personal_enemy_heals_and_picks_a_reward_once_its_foe_has_left_the_table():
    hunter = red("a", 50, 50, ("personal-enemy", "Morvan"), "fierce", wound=2)
    game = Game(hunter, blue("morvan", 52.5, 50, "fierce", character=True))
    game.combat_phase(6, 2).place("blue", morvan=2).place("red", 4, *KILL, 1, 1, 1, a=2)
    assert (game["a"].wound, game.asked, len(game.choices)) == (1, [("pick", "a")], 3)
    assert game.answer("0")["a"].gained == (Ability("survival-instinct", 6),)


def charged(*abilities):
    game = Game(red("a", 50, 50, *abilities), blue("b", 60, 50, "steadfast")).turn("a").assault("a", "b")
    return game.combat_phase(5, 2).place("blue", b=2)


def test_an_assassin_keeps_the_best_two_of_three_dice_for_its_first_damage_after_a_charge():
    game = charged("assassin").place("red", 4, 1, 3, 4, 1, 4, *STUN, 1, a=2)
    assert [told["result"] for told in game.logged("damage")] == ["serious", "stun"]


def test_charging_strength_is_for_the_first_attack_only():
    game = charged(("charging-strength", 9)).place("red", 4, *STUN, 1, 4, *STUN, 1, a=2)
    assert [told["total"] for told in game.logged("damage")] == [2 + 9 - 5, 2]


def toxic(*target_has):
    game = Game(red("a", 50, 50, ("toxic", 4)), blue("b", 52.5, 50, *target_has)).set(stage="rally").settle()
    return game.combat_phase(5, 2).place("blue", b=2)


def test_a_toxic_wound_is_followed_by_a_roll_against_no_resilience_and_spends_the_counter():
    game = toxic().place("red", 4, *DICE["light"], 2, 3, 1, 4, *DICE["light"], 1, a=2)
    assert [(told["total"], told["result"]) for told in game.logged("damage")] == [
        (4, "light"),
        (3 + 4, "serious"),
        (4, "light"),
    ]


@pytest.mark.parametrize("immune", ["living-dead", "construct", ("immortal", "Light"), ("immunity", "Toxique")])
def test_some_are_immune_to_toxic_but_not_to_the_blow_that_carries_it(immune):
    game = toxic(immune).place("red", 4, *DICE["light"], 1, 1, a=1)
    assert (len(game.logged("damage")), game["b"].wound) == (1, 1)


def test_immunity_to_master_strike_is_none_to_a_characters_plain_blows():
    game = fighting(b=[("immunity", "Master Strike")], red_has={"character": True}).place("blue", b=2)
    assert game.place("red", 4, *KILL, a=2)["b"].fate == "killed"


def test_a_stun_sets_off_no_toxin():
    assert len(toxic().place("red", 4, *STUN, 1, 1, a=1).logged("damage")) == 1


def test_the_odds_of_a_toxic_blow_count_the_second_roll():
    game = Game(red("a", 50, 50, ("toxic", 18)), blue("b", 60, 50)).set(stage="rally").settle().turn("a")
    [chart] = game.forecast(commands.Assault(figure="a", target="b")).charts
    # At 18 or more, a second roll in the legs (11 in 36) is Critical and any other kills. Critical on Critical kills.
    critical = Fraction(14 + 11, 36) * Fraction(11, 36)
    assert dict(chart.outcomes) == {
        "Stun": Fraction(5, 36),
        "Critical": critical,
        "Killed": Fraction(31, 36) - critical,
    }


SNAKES = {"adder": 50, "boa": 40, "cobra": 11}


def test_a_side_gets_a_counter_for_each_100_points_and_may_move_them():
    snakes = [red(name, 50, 10 * n + 10, ("toxic", 2), cost=cost) for n, (name, cost) in enumerate(SNAKES.items())]
    game = Game(*snakes).set(stage="rally").settle()

    def holders():
        return [name for name in SNAKES if game[name].usage.counters]

    assert holders() == ["adder", "boa"]
    game.use("cobra", "toxic", choice="take", target="adder")
    assert holders() == ["boa", "cobra"]


@pytest.mark.parametrize(
    ("target_has", "caster_has", "result"),
    [
        ([], [], "serious"),
        (["ethereal"], [], "serious"),
        ([("elemental", "Feu")], [], "light"),
        ([("elemental", "Water")], [], "serious"),
        (["hard-boiled"], [("bane", "Dur à cuire")], "serious"),
    ],
)
def test_damage_from_a_spell(target_has, caster_has, result):
    caster = red("a", 50, 50, *caster_has, gems=("fire",), **magician())
    game = Game(caster, blue("b", 70, 50, *target_has)).turn("a").do(cast(), 4, 3, 4)
    assert game.last("damage")["result"] == result


def test_bane_knows_a_people_however_it_is_written():
    assert strike(pair([("bane", "les Tourbières")], people="Tourbiere"), 2, 4).wound == 2
    assert strike(pair([("bane", "Élite")], rank="elite"), 2, 4).wound == 2
    assert strike(pair([("bane", "Élite")], rank="veteran"), 2, 4).wound == 1
    assert strike(pair([("bane", "Adeptes")], **magician(rank="adept")), 2, 4).wound == 2


def test_a_toxic_figure_in_rout_counts_toward_the_counters_but_holds_none():
    snakes = [red(name, 50, y, ("toxic", 2), cost=30) for name, y in (("adder", 10), ("boa", 20))]
    coward = red("cobra", 50, 30, ("toxic", 2), cost=50, routed=True)
    # It fails to rally. 110 points give two counters, where 60 would give one.
    game = Game(*snakes, coward).set(stage="rally").settle(1)
    assert [name for name in SNAKES if game[name].usage.counters] == ["adder", "boa"]
