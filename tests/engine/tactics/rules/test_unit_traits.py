"""Each name in model/hooks.py is one that the rules really ask about. A made-up bane shows it."""

import json
from fractions import Fraction
from importlib.resources import files
from itertools import count

import pytest

from engine.tactics.data import traits
from engine.tactics.model import changes
from engine.tactics.model import commands as c
from engine.tactics.model.content import Reaction, Technique
from tests.engine.scripted import refused
from tests.engine.tactics.fogged import HOME, Fogged, wall
from tests.engine.tactics.kit import BOW, HIT, HOME_FIRST, MISS, Game, spell

TRAITS = json.loads((files("engine.tactics.data") / "traits.json").read_bytes())
TONIC = Technique("tonic", "Tonic", least=0, affects="allies", does="healing", dice=1)
COUNTER = Reaction("Counter", "", "hit_in_melee")
SERIALS = count()


@pytest.fixture
def bane(monkeypatch):
    """Adds a bane called Trial with these effects, and gives its id."""

    def add(*effects):
        # What the rules remember of one test's bane must not be taken for the next one's.
        trait = {"id": f"trial-{next(SERIALS)}", "name": "Trial", "kind": "bane", "effects": effects}
        monkeypatch.setattr(traits, "TRAITS", traits.load(json.dumps([*TRAITS, trait]).encode()))
        monkeypatch.setattr(traits, "CONDITIONS", (*traits.CONDITIONS, trait["id"]))
        return trait["id"]

    return add


def value(of, amount, **more):
    return {"hook": "value", "of": of, "amount": amount, **more}


def forbid(permission, **more):
    return {"hook": "permission", "to": permission, "allow": False, **more}


def on(event, verb, amount=1):
    return {"hook": "event", "on": event, "do": verb, "amount": amount}


def drink(game, *faces):
    return game.do(c.UseItem(unit="a", item="tonic", target="a"), *faces)


@pytest.mark.parametrize(("name", "holder", "chance"), [("accuracy", "a", 85), ("evade", "x", 75), ("shield", "x", 75)])
def test_the_numbers_of_to_hit(bane, name, holder, chance):
    assert Game("A> X<").under(holder, bane(value(name, 5))).attack("a", "x", MISS).chances() == [chance]


def test_jump(bane):
    game = Game("A> 2. X<")
    assert game.reach("a") == ". . ."
    assert game.under("a", bane(value("jump", 1))).reach("a") == ". o ."


def test_range(bane):
    game = Game("A> . X<")
    with refused("2 tiles away"):
        game.attack("a", "x")
    assert game.under("a", bane(value("range", 1))).attack("a", "x", MISS).chances() == [80]


def test_full_hp_takes_what_no_longer_fits(bane):
    game = Game("A> X<").under("x", bane(value("full_hp", -10))).wait("a")
    assert game["x"].hp == 20


def test_damage_taken_comes_after_mitigation_in_play_and_in_the_forecast(bane):
    game = Game("A> X<", x={"mitigation": 1}).under("x", bane(value("damage_taken", 2, how="times")))
    [part] = game.forecast(c.Attack(unit="a", target="x")).parts
    assert dict(part.charts[0].outcomes)["22"] == Fraction(1, 36)
    assert game.attack("a", "x", HIT, 6, 6)["x"].hp == 8


def test_healing_taken(bane):
    game = Game("A> X<", a={"items": (TONIC,)}).put("a", hp=10).under("a", bane(value("healing_taken", 3)))
    assert drink(game, 2)["a"].hp == 15


@pytest.mark.parametrize(("holder", "name", "rate"), [("x", "resistance", 25), ("a", "affliction.total", 55)])
def test_the_affliction_rate(bane, holder, name, rate):
    game = Game("A> X<", a={"abilities": (spell(bane="blind", rate=40),)}).under(holder, bane(value(name, 15)))
    assert game.cast("a", "x", HIT, 1, 100).logged("affliction")[0]["chance"] == rate


def test_of_two_dice_to_hit_the_lower_counts_and_the_forecast_knows(bane):
    game = Game("A> X<").under("a", bane(value("to_hit.dice", 1)))
    [part] = game.forecast(c.Attack(unit="a", target="x")).parts
    assert dict(part.chances)["Hit"] == 1 - Fraction(20, 100) ** 2
    assert game.attack("a", "x", MISS, 80, 1, 1)["x"].hp == 28


def test_the_damage_roll(bane):
    game = Game("A> X<").under("a", bane(value("damage.dice", 1), value("damage.total", 4)))
    assert game.attack("a", "x", HIT, 1, 1, 1)["x"].hp == 23


def test_the_healing_roll(bane):
    game = Game("A> X<", a={"items": (TONIC,)}).put("a", hp=10).under("a", bane(value("healing.reroll_up_to", 2)))
    assert drink(game, 2, 6)["a"].hp == 16


def test_the_initiative_roll(bane):
    game = Game("A> X<").under("x", bane(value("initiative.total", 5))).wait("a").wait("x", 6, 2)
    assert game.state.order == ("away", "home")


@pytest.mark.parametrize(("walls", "is_named"), [((), True), ((wall(1),), False)])
def test_the_initiative_roll_names_a_trait_only_to_those_who_see_its_holder(bane, walls, is_named):
    game = Fogged("A> X<", walls=walls).under("x", bane(value("initiative.total", 5))).wait("a").wait("x", 6, 2)
    assert game.state.order == ("away", "home")
    read = filter(None, (event.seen_by(HOME) for event in game.events))
    assert (5 in [term.amount for event in read for term in event.modifiers]) == is_named


def test_channeling_takes_at_least_a_turn(bane):
    game = Game("A> X<", a={"abilities": (spell(),)}).under("a", bane(value("channeling.total", -9)))
    assert game.cast("a", "x", 5, charge=True)["a"].channel.turns == 1


def test_the_roll_of_another_condition(bane):
    assert Game("A> X<").under("a", "poison", bane(value("condition.dice", 1))).wait("a", 3, 4)["a"].hp == 23


@pytest.mark.parametrize(
    ("permission", "command"),
    [
        ("move", c.Move(unit="a", to="0,1")),
        ("attack", c.Attack(unit="a", target="x")),
        ("use_ability", c.UseAbility(unit="a", ability="spell", target="x")),
        ("use_item", c.UseItem(unit="a", item="tonic", target="a")),
        ("channel", c.UseAbility(unit="a", ability="spell", target="x", charge=True)),
        ("take_turn", c.Wait(unit="a", facing="east")),
    ],
)
def test_a_refusal_names_the_trait_that_forbids(bane, permission, command):
    game = Game("A> X< / . B>", a={"abilities": (spell(),), "items": (TONIC,)}).under("a", bane(forbid(permission)))
    with refused("A is under Trial"):
        game.do(command)


def test_a_unit_that_may_not_react_does_not(bane):
    game = Game("A> X<", x={"reaction": COUNTER}).under("x", bane(forbid("react")))
    assert game.attack("a", "x", HIT, 1, 1).logged("reacted") == []


@pytest.mark.parametrize(
    ("event", "holder", "after_hit", "after_miss"),
    [
        ("lands_hit", "a", 1, 0),
        ("hit", "x", 1, 0),
        ("missed", "x", 0, 1),
        ("damaged", "x", 1, 0),
        ("hurt", "x", 1, 0),
        ("ally_hit", "y", 1, 0),
    ],
)
def test_the_events_of_an_attack(bane, event, holder, after_hit, after_miss):
    trial = bane(on(event, "gain_swagger"))
    assert sum(Game("A> X< Y<").under(holder, trial).attack("a", "x", HIT, 1, 1).swagger) == after_hit
    assert sum(Game("A> X< Y<").under(holder, trial).attack("a", "x", MISS).swagger) == after_miss


def test_hp_lost_as_a_round_starts_can_end_the_battle(bane):
    game = Game("A> X<").under("x", bane(on("round_starts", "lose_hp", 30))).wait("a").wait("x")
    assert (game.state.outcome.team, game.state.round) == (1, 2)


def test_regaining_hp_stops_at_full_and_a_trait_can_end_itself(bane):
    trial = bane(on("turn_ends", "regain_hp", 5), on("turn_ends", "end"))
    game = Game("A> X<").put("a", hp=28).under("a", trial, turns=9).wait("a")
    assert (game["a"].hp, game["a"].conditions) == (30, ())


def test_a_bane_can_trigger_the_holders_reaction(bane):
    game = Game("A> X<", x={"reaction": COUNTER}).under("x", bane(on("missed", "react")))
    assert game.attack("a", "x", MISS, HIT, 2, 2)["a"].hp == 26


@pytest.mark.parametrize(
    ("fact", "drawing", "fields", "expected"),
    [
        ("tier", "A> X<", {"tier": 4}, 4),
        ("round", "A> X<", {}, 1),
        ("height", "3A> 3X<", {}, 3),
        ("leader", "A> X<", {"a": {"leader": True}}, 1),
        ("leader", "A> X<", {}, 0),
        ("weapon", "A> X<", {}, 1),
        ("ability", "A> X<", {}, 0),
        ("item", "A> X<", {}, 0),
        ("melee", "A> X<", {}, 1),
        ("melee", "A> . X<", {"a": {"weapon": BOW}}, 0),
        ("area", "A> X<", {"a": {"weapon": spell(area="line")}}, 1),
        ("distance", "A> . . X<", {"a": {"weapon": BOW}}, 3),
        ("from_side", "A> X^", {}, 1),
        ("from_side", "A> X>", {}, 0),
        ("from_behind", "A> X>", {}, 1),
        ("from_above", "1A> X<", {}, 1),
        ("from_above", "A> 1X<", {}, 0),
        ("from_below", "A> 1X<", {}, 1),
    ],
)
def test_the_facts_of_an_attack(bane, fact, drawing, fields, expected):
    game = Game(drawing, **fields).under("a", bane(value("accuracy", fact)))
    assert added_by_trial(game, c.Attack(unit="a", target="x")) == expected


def added_by_trial(game, command):
    [part] = game.forecast(command).parts
    return sum(term.amount for term in part.modifiers if term.reason == "Trial")


@pytest.mark.parametrize("fact", ["moved", "on_rough", "wounded", "risky", "ability", "charged", "channeling"])
def test_the_facts_that_a_turn_can_change(bane, fact):
    game = Game("A> . . / ~ . X<", a={"weapon": BOW, "abilities": (spell(),)}).under("a", bane(value("accuracy", fact)))
    assert added_by_trial(game, c.Attack(unit="a", target="x")) == 0
    game.do(changes.AdjustHp("a", -15)).move("a", 0, 1)
    if fact == "channeling":
        game.cast("a", "x", 6, charge=True).wait("a").wait("x", *HOME_FIRST)
    assert added_by_trial(game, c.UseAbility(unit="a", ability="spell", target="x", risky=True, charge=True)) == 1


def test_the_fact_of_a_reaction(bane):
    game = Game("A> X<", x={"reaction": COUNTER}).under("x", bane(value("accuracy", -7, when=["reaction"])))
    assert game.attack("a", "x", HIT, 1, 1, MISS).chances() == [80, 73]
