"""Examples of play with made-up abilities, for the hooks and facts that no ability of the game's own uses."""

import json
from fractions import Fraction
from itertools import count

import msgspec
import pytest

from engine.confrontation.data.trait_books import CONDITIONS, Books, read_book
from engine.confrontation.game import GAME
from engine.confrontation.model import commands
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import stats, traits
from engine.confrontation.rules.activation import movement
from engine.confrontation.rules.combat import melee_tests
from engine.confrontation.rules.injury import damage
from engine.confrontation.rules.magic import miracles, mystical, spells
from engine.confrontation.rules.morale import leadership, rout
from engine.core.game.viewer import PUBLIC
from tests.engine.confrontation.kit import BOW, STUN, Game, blue, red
from tests.engine.confrontation.mystics import cast, magician, priest
from tests.engine.confrontation.rules.combat.test_combat import RED_LEADS
from tests.engine.confrontation.rules.injury.test_wounds import DICE, strike
from tests.engine.scripted import refused

SERIAL = count()


@pytest.fixture
def knack(monkeypatch):
    """Adds an ability called Knack with these effects, and gives its id."""

    def add(*effects, **fields):
        # A new id each time, since what is known of a figure is cached.
        ability = {"id": f"knack-{next(SERIAL)}", "name": "Knack", "effects": effects, **fields}
        known = [*msgspec.to_builtins(list(traits.BUILT_IN.abilities.values())), ability]
        book = read_book(f"test.{ability['id']}", [json.dumps(known).encode()])
        monkeypatch.setattr(traits, "BUILT_IN", Books(book, CONDITIONS))
        return ability["id"]

    return add


def value(of, amount, how="add", **more):
    return {"hook": "value", "of": of, "amount": amount, "how": how, **more}


def forbid(permission):
    return {"hook": "permission", "to": permission, "allow": False}


def in_contact(a=(), b=(), **state):
    return Game(red("a", 50, 50, *a, **state), blue("b", 52.5, 50, *b))


def apart(a=(), b=(), **more):
    return Game(red("a", 50, 50, *a, **more), blue("b", 60, 50, *b)).turn("a")


@pytest.mark.parametrize(
    "stat",
    ["move", "initiative", "attack", "strength", "defence", "resilience", "aim", "courage", "discipline", "power"],
)
def test_a_characteristic_is_changed(knack, stat):
    plain, gifted = apart(), apart([knack(value(stat, 2))])
    before, after = (
        stats.all_values(game["a"].profile, (), traits.of(game.state, game["a"])) for game in (plain, gifted)
    )
    assert after == {**before, stat: before[stat] + 2}


@pytest.mark.parametrize(
    ("fact", "state", "amount"),
    [
        ("routed", {"routed": True}, 1),
        ("stunned", {"stunned": True}, 1),
        ("reeling", {"reeling": True}, 1),
        ("wound", {"wound": 2}, 2),
        ("has_moved", {"deeds": ("walk",)}, 1),
        ("has_charged", {"deeds": ("charge",)}, 1),
        ("has_risen", {"risen": True}, 1),
        ("character", {"character": True}, 1),
    ],
)
def test_a_fact_about_the_figure_comes_with_any_question(knack, fact, state, amount):
    ability = knack(value("strength", 1, per=fact))
    games = apart([ability]), apart([ability], **state)
    assert [stats.value(game.state, game["a"], "strength") for game in games] == [5, 5 + amount]


def test_opponents_are_counted(knack):
    ability = knack(value("attack.total", 1, per="opponents"), value("defence.total", 1, per="extra_opponents"))
    game = Game(red("a", 50, 50, ability), blue("b", 52.5, 50), blue("c", 47.5, 50))
    assert [test(game.state, game["a"]).bonus for test in (melee_tests.attack, melee_tests.defence)] == [5, 4]


def test_an_active_ability_is_lost_in_rout(knack):
    ability = knack(value("strength", 2), kind="active")
    games = apart([ability]), apart([ability], routed=True)
    assert [stats.value(game.state, game["a"], "strength") for game in games] == [7, 5]


@pytest.mark.parametrize(
    ("fact", "how"),
    [("walking", "walk"), ("running", "run"), ("charging", "charge"), ("engaging", "engage"), ("pursuing", "pursue")],
)
def test_one_pace_is_changed(knack, fact, how):
    game = apart([knack(value("pace", 3, "set", when=[fact]))])
    usual = {"walk": 10, "run": 20, "charge": 20, "engage": 20, "pursue": 5}
    assert {each: movement.limit(game.state, game["a"], each) for each in usual} == usual | {how: 30}


def test_fear_while_charging_routs_the_target_which_flees_at_its_own_pace(knack):
    war_cry, slow = knack(value("fear", 7, "set", when=["has_charged"])), knack(value("pace", -1, when=["fleeing"]))
    game = apart([war_cry], [slow])
    assert game.forecast(commands.Assault(figure="a", target="b")).chances == (("b stands against FEAR 7", 0.5),)
    assert game.assault("a", "b", 3)["b"].at == (70, 50)
    assert not apart([war_cry]).assault("a", "b", how="engage").logged("courage")


def test_the_odds_of_a_charge_count_what_will_be_so_on_arrival(knack):
    def odds(game):
        return game.forecast(commands.Assault(figure="a", target="b")).charts

    ability = knack(value("strength", 2, when=["has_charged"]), value("strength", 2, per="opponents"))
    assert odds(apart([ability])) == odds(apart(strength=9)) != odds(apart(strength=7))


def test_the_charge_penalty_is_neither_taken_nor_given(knack):
    steadfast, gentle = knack(forbid("take_charge_penalty")), knack(forbid("give_charge_penalty"))
    for game in (apart(["ruthless"], [steadfast]), apart([gentle])):
        assert not game.assault("a", "b")["b"].reeling
        assert game.last("force")["spared_by"] == "Knack"


def test_a_charge_may_need_no_sight(knack):
    with refused("who is behind it"):
        apart(facing=180).assault("a", "b")
    game = apart([knack({"hook": "permission", "to": "charge_unseen"})], facing=180)
    assert any(offer.key == "a.charge" for offer in GAME.rules.offers(game.view()))
    assert game.assault("a", "b")["b"].reeling


def test_the_difficulty_of_disengaging_by_ini_is_capped(knack):
    game = in_contact([knack(value("disengage_difficulty", 5, "at_most", unless=["by_strength"]))]).turn("a")
    assert game.forecast(commands.Disengage(figure="a")).chances == (("to get away", Fraction(5, 6)),)
    assert game.do(commands.Disengage(figure="a"), 2).last("disengage")["passed"]


def test_a_5_counts_as_a_6_in_the_odds_the_throw_and_the_log(knack):
    # AIM 3 against 10 needs a 5 or a 6, and then anything but a 1.
    game = Game(red("a", 50, 50, knack(value("aim.top_from", 5, "set")), **BOW), blue("b", 100, 50)).turn("a")
    assert game.forecast(commands.Fire(figure="a", target="b")).chances[0] == ("to hit", Fraction(2 * 5, 36))
    assert game.fire("a", "b", 5, 2, *STUN).last("shot")["total"] == 11
    [shot] = [event for event in game.events if event.kind == "shot"]
    assert [term.amount for term in shot.modifiers] == [3, 8]


def test_an_open_test_keeps_its_reading_when_it_is_stored_and_shown(knack):
    game = in_contact([knack(value("initiative.top_from", 5, "set"), value("test.fails_up_to", 0, "set"))])
    game.order("red", "six", "ask").combat_phase(5, 2)
    game.state = msgspec.json.decode(msgspec.json.encode(game.state), type=Battle)
    assert str(game.state.decisions[0].question) == "a rolls a 6 for Initiative, making 9. Roll it again and add?"
    assert game.view(PUBLIC).battle.open[0].total == 9
    assert game.answer("again", 1).logged("initiative")[0]["total"] == 10


@pytest.mark.parametrize(("part", "amount"), [("dice", -5), ("fails_up_to", 6), ("top_from", 1)])
def test_no_ability_makes_initiative_tie_for_ever(knack, part, amount):
    ability = knack(value(f"initiative.{part}", amount, "set"))
    assert in_contact([ability], [ability]).combat_phase(6, 1).last("leads")["army"] == "Red"


def test_a_6_may_be_forbidden_its_second_roll(knack):
    game = Game(red("a", 50, 50, knack(forbid("roll_sixes_again")), **BOW), blue("b", 100, 50)).turn("a")
    assert game.forecast(commands.Fire(figure="a", target="b")).chances[0] == ("to hit", 0)
    assert game.fire("a", "b", 6).last("shot")["total"] == 9


TESTS = {
    "incantation": lambda battle, figure: spells.incantation_test(battle, figure, 8, 1, figure.profile.magic.spells[0]),
    "counter": spells.counter_test,
    "mana": mystical.mana_test,
    "miracle": lambda battle, figure: miracles.calling_test(battle, figure, 8, 1),
    "censure": miracles.censure_test,
    "courage": lambda battle, figure: leadership.describe_test(battle, figure, "courage", ""),
    "discipline": lambda battle, figure: leadership.describe_test(battle, figure, "discipline", ""),
}


@pytest.mark.parametrize("roll", TESTS)
def test_a_further_die_goes_to_that_test_alone(knack, roll):
    game = apart([knack(value(f"{roll}.dice", 1))], **magician(), **priest())
    assert [name for name, test in TESTS.items() if test(game.state, game["a"]).count == 2] == [roll]


def test_rallying_and_disengaging_have_names_of_their_own(knack):
    ability = knack(value("rally.total", 3), value("disengage.total", 1))
    assert apart([ability], routed=True).maintenance(2).last("rally")["total"] == 8
    assert in_contact([ability]).turn("a").do(commands.Disengage(figure="a"), 2).last("disengage")["total"] == 6


def test_a_sustained_defence_is_told_apart(knack):
    game = in_contact([knack(value("defence.total", 2, when=["sustained"]))])
    assert [melee_tests.defence(game.state, game["a"], sustained=each).bonus for each in (False, True)] == [3, 3]


def test_a_shooter_ignores_its_walk_and_seldom_hits_a_friend(knack):
    ability = knack(value("shot_difficulty", -1, when=["walking"]), value("strays_up_to", 1, "set"))
    game = Game(red("a", 50, 50, ability, **BOW), blue("b", 65, 50), red("c", 67.5, 50)).turn("a").move("a", 51, 50)
    remarks = game.forecast(commands.Fire(figure="a", target="b")).remarks
    assert remarks == ("Into a fray: 1 hit in 6 strikes a friend instead.",)
    game.fire("a", "b", 2, 2, *STUN)
    assert (game.last("shot")["difficulty"], game.last("into_fray")["who"]) == (4, "b")


def test_a_shot_does_not_name_a_hidden_ability_of_its_target(knack):
    target = blue("b", 60, 50, knack(value("difficulty_as_target", 3)), veiled=True)
    game = Game(red("a", 50, 50, **BOW), target).turn("a").fire("a", "b", 2)
    [shot] = [event for event in game.events if event.kind == "shot"]
    assert game.last("shot")["second_sum"] == [["short range", 4], ["Knack", 3]]
    assert "second_sum" not in shot.seen_by(PUBLIC).facts


def test_a_further_combat_die_is_dealt(knack):
    game = in_contact([knack(value("combat_dice", 1))]).combat_phase(*RED_LEADS)
    assert [hand.dice for hand in game.state.fray.hands] == [3, 2]


def test_a_wound_costs_less(knack):
    game = in_contact([knack(value("wound_penalty", -1))], wound=2)
    assert melee_tests.attack(game.state, game["a"]).bonus == 2
    assert damage.in_melee(game.state, game["a"], game["b"]).spec.bonus == -1


@pytest.mark.parametrize(
    ("dealt", "taken", "faces", "result"),
    [
        # Between troopers, 3 and 4 are a total of 4 in the belly: Serious.
        ((), (), (3, 4), "serious"),
        ((), [value("rows_taken", -1)], (3, 4), "light"),
        ((), [value("rows_taken", -1, when=["shot"])], (3, 4), "serious"),
        ((), [value("rows_taken", -9)], (6, 6), "killed"),
        ([value("rows_dealt", 2)], (), (3, 4), "critical"),
        ((), [value("damage_taken", -4, when=["melee"])], (3, 4), "light"),
        ([value("damage.total", 4)], (), (3, 4), "critical"),
        ([value("damage.dice", 1)], (), (3, 1, 4), "serious"),
        ([value("steps_dealt", 1, when=["stunning"])], (), DICE["stun"], "light"),
        ([value("steps_dealt", 1, when=["stunning"])], (), DICE["light"], "light"),
        ((), [value("steps_taken", 1, when=["wounding"])], DICE["stun"], "stun"),
        ((), [value("steps_taken", 1, when=["wounding"])], DICE["light"], "serious"),
    ],
)
def test_how_a_damage_roll_is_read(knack, dealt, taken, faces, result):
    game = in_contact([knack(*dealt)], [knack(*taken)])
    strike(game, *faces)
    assert game.last("damage")["result"] == result


def test_the_odds_of_the_best_two_of_three_dice(knack):
    # A trooper kills with a 6 and a 5 or another 6: of 216 throws, 16 have two 6s or more, and 27 have one 6 and a 5.
    game = in_contact([knack(value("damage.dice", 1))])
    assert damage.spread(damage.in_melee(game.state, game["a"], game["b"]))["killed"] == Fraction(43, 216)


def test_resilience_against_magic(knack):
    target = blue("b", 70, 50, knack(value("resilience", 3, when=["magic"])))
    game = Game(red("a", 50, 50, gems=("fire",), **magician()), target).turn("a").do(cast(), 5, 3, 4)
    assert game.last("damage")["total"] == 1


def test_a_figure_is_neither_stunned_nor_poisoned(knack):
    game = in_contact([("poison", 4)], [knack(forbid("be_stunned"), forbid("be_poisoned"))])
    assert not strike(game, *DICE["stun"]).stunned
    assert (strike(game, *DICE["light"]).poison, game["b"].wound) == (0, 1)


def test_a_figure_takes_no_leadership(knack):
    leader = red("leader", 55, 50, ("leadership", 10), courage=7)
    game = Game(red("a", 50, 50, knack(forbid("be_led"))), red("c", 60, 50), leader)
    assert [leadership.describe_test(game.state, game[name], "courage", "").bonus for name in "ac"] == [3, 7]


def test_a_wider_aura_reaches_those_who_believe(knack):
    wide, doubting = knack(value("aura", 5)), knack(forbid("believe"))
    game = Game(red("a", 50, 50, wide, **priest()), red("far", 66, 50), red("doubter", 55, 50, doubting))
    assert [figure.id for figure in mystical.believers(game.state, game["a"])] == ["far"]


def test_a_refusal_names_the_ability_or_uses_its_own_words(knack):
    with refused("a cannot do that, because of Knack."):
        apart([knack(forbid("shoot"))], **BOW).fire("a", "b")
    with refused("a has sworn not to shoot."):
        apart([knack(forbid("shoot"), texts={"shoot": "{who} has sworn not to shoot."})], **BOW).fire("a", "b")


def allow(permission):
    return {"hook": "permission", "to": permission}


@pytest.mark.parametrize(("routed", "effect"), [(False, allow("flee")), (True, forbid("flee"))])
def test_fleeing_is_given_and_lifted(knack, routed, effect):
    for abilities, flees in (((), routed), ((knack(effect),), not routed)):
        game = Game(red("a", 50, 50), blue("b", 60, 50, *abilities, routed=routed)).turn("a")
        remarks = game.forecast(commands.Assault(figure="a", target="b")).remarks
        assert any("flee" in str(remark) for remark in remarks) == flees
        assert (game.assault("a", "b")["b"].at != (60, 50)) == flees

        game = in_contact(abilities, routed=routed).turn("a")
        game.do(commands.Disengage(figure="a"), 5)
        assert ("flee" in game["a"].deeds) == flees


def test_rallying_is_lifted_and_needs_a_rout(knack):
    def may_rally(*abilities, routed):
        game = apart(abilities, routed=routed)
        return rout.may_rally(game.state, game["a"])

    assert may_rally(routed=True)
    assert not may_rally(knack(forbid("rally")), routed=True)
    assert not may_rally(knack(allow("rally")), routed=False)


def test_a_charge_compares_no_forces_if_that_is_forbidden(knack):
    assert apart().assault("a", "b").logged("force")
    assert not apart(b=[knack(forbid("compare_forces"))]).assault("a", "b").logged("force")


def test_a_passive_ability_takes_away_the_active_ones(knack):
    active, dulling = knack(value("attack", 2), kind="active"), knack(forbid("use_active_abilities"))
    plain, gifted, dulled = (
        stats.value(game.state, game["a"], "attack") for game in (apart(), apart([active]), apart([active, dulling]))
    )
    assert (gifted, dulled) == (plain + 2, plain)


def test_what_a_wound_adds_to_damage_is_changed(knack):
    def bonus(*abilities):
        game = Game(red("a", 50, 50), blue("b", 52.5, 50, *abilities, wound=2), wnd="target's wound level")
        return damage.in_melee(game.state, game["a"], game["b"]).spec.bonus

    assert bonus(knack(value("wound_bonus", 0, "set"))) == bonus() - 2
