import json

import pytest

from engine.core.dice.modifiers import Modifier
from engine.core.dice.rolls import RollSpec
from engine.core.rules.trait_data import Hooks
from engine.core.rules.traits import TraitBook

HOOKS = Hooks(["move", "armour"], ["attack"], ["fly"], ["turn_end"], ["resting"], ["heal"], ["charging", "tier"])


def trait(name, *effects, **more):
    return {"id": name.lower(), "name": name, "effects": effects, **more}


def book(*traits):
    return TraitBook("test.trait", json.dumps(traits).encode(), HOOKS)


BOOK = book(
    trait("Slow", {"hook": "value", "of": "move", "how": "times", "amount": 0.5}),
    trait("Haste", {"hook": "value", "of": "move", "amount": 2}),
    trait("Guard", {"hook": "value", "of": "armour", "amount": "-tier", "unless": ["charging"], "reason": "on guard"}),
    trait("Wings", {"hook": "permission", "to": "fly"}),
    trait("Net", {"hook": "permission", "to": "fly", "allow": False}),
    trait("Regrow", {"hook": "event", "on": "turn_end", "do": "heal", "amount": "X"}, rated=True, text="Heals {X}."),
    trait("Salve", {"hook": "choice", "at": "resting", "do": "heal"}),
    trait(
        "Fury",
        {"hook": "value", "of": "attack.dice", "amount": 1, "when": ["charging"]},
        {"hook": "value", "of": "attack.fails_up_to", "how": "set", "amount": 0},
    ),
)


def said(modifiers):
    return [(str(each.reason), each.amount) for each in modifiers]


def test_adding_comes_before_multiplying_and_a_whole_number_is_rounded_down():
    traits = BOOK.held(["slow", "haste"])
    assert (traits.value("move", 5), traits.value("move", 5.0)) == (3, 3.5)
    assert said(traits.modifiers("move", 5)) == [("Haste", 2), ("Slow", -4)]


def test_an_effect_reads_the_facts_of_the_moment():
    traits = BOOK.held(["guard"])
    assert said(traits.modifiers("armour", tier=3)) == [("on guard", -3)]
    assert traits.modifiers("armour", tier=3, charging=True) == ()


def test_forbidding_wins():
    assert str(BOOK.held(["wings"]).grants("fly").name) == "Wings"
    netted = BOOK.held(["wings"]) + BOOK.held(["net"])
    assert (netted.grants("fly"), str(netted.forbids("fly").name)) == (None, "Net")


def test_a_trait_held_twice_counts_once_at_its_better_rating():
    traits = BOOK.held([("regrow", 4), ("regrow", 2), "salve"])
    assert [(each.do, each.amount) for each in traits.on("turn_end")] == [("heal", 4)]
    assert [each.held.trait.id for each in traits.choices("resting")] == ["salve"]
    assert str(BOOK.text("regrow", 4)) == "Heals 4."


def test_a_trait_shapes_a_roll():
    spec = BOOK.held(["fury"]).shape("attack", RollSpec("attack", fails_up_to=1), charging=True)
    assert spec == RollSpec("attack", pool=(Modifier(BOOK.names["fury"], 1),))


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ({"hook": "value", "of": "speed", "amount": 1}, "the value “speed”. The game has: move, armour"),
        ({"hook": "value", "of": "attack.luck", "amount": 1}, "the part of a roll “luck”"),
        ({"hook": "value", "of": "move", "amount": "X"}, "the amount “X”"),
        ({"hook": "permission", "to": "fly", "when": ["night"]}, "the fact “night”"),
        ({"hook": "event", "on": "turn_end", "do": "explode"}, "the verb “explode”"),
    ],
)
def test_a_name_that_no_rule_asks_about_is_refused(effect, words):
    with pytest.raises(ValueError, match=words):
        book(trait("Odd", effect))


def test_an_amount_may_be_for_each_of_something():
    tonic = book(trait("Tonic", {"hook": "event", "on": "turn_end", "do": "heal", "amount": 2, "per": "tier"}))
    assert [outcome.amount for outcome in tonic.held(["tonic"]).on("turn_end", tier=3)] == [6]
    with pytest.raises(ValueError, match="the fact “rank”"):
        book(trait("Tonic", {"hook": "event", "on": "turn_end", "do": "heal", "per": "rank"}))


def test_a_traits_further_texts_are_named_messages():
    ruling = book(trait("Ward", texts={"ruling": "It never stacks."})).texts["ward"]["ruling"]
    assert (ruling.msg, str(ruling)) == ("test.trait.texts.ward.ruling", "It never stacks.")


@pytest.mark.parametrize(
    ("document", "told"),
    [
        ('[{"id": "a", "name": "A"}, {"id": "b", "name": "B"}, {"id": "b", "name": "C"}]', "have the id b"),
        ('[{"id": "a", "name": "A", "effects": [{"hook": "valeu"}]}]', "The trait a of test.trait cannot be read"),
        ('[\n{"id": "a", "name": "A"},\n{"id": "b" "name": "B"}\n]', "line 3"),
    ],
)
def test_a_mistake_in_the_file_is_named_with_its_trait_or_line(document, told):
    with pytest.raises(ValueError, match=told):
        TraitBook("test.trait", document.encode(), HOOKS)
