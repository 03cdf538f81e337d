"""A table's own abilities and conditions, in play."""

from fractions import Fraction

from msgspec.structs import replace

from engine.confrontation.game import GAME
from engine.confrontation.model import commands
from engine.confrontation.model.basics import Ability
from engine.confrontation.rules import traits
from engine.confrontation.ui import states
from engine.core.dice.sources import SeededDice
from engine.core.house.contract import Reminder
from engine.core.house.data import DropHouseRule, GiveTrait, HouseRule, SetHouseRule, SetOptions
from engine.core.messages import _wordings, worded
from engine.core.rules.trait_data import ChoiceEffect, EventEffect, PermissionEffect, ValueEffect
from tests.engine.confrontation.kit import BOW, Game, blue, duel, red
from tests.engine.scripted import refused


def ability(name, *effects, **more):
    return SetHouseRule(HouseRule("abilities", name.lower(), name, kind="passive", effects=effects, **more))


def condition(name, *effects):
    return SetHouseRule(HouseRule("conditions", name.lower(), name, kind="bane", effects=effects))


def archer(*written):
    """AIM 3, at a target 30 cm off: the difficulty is 7."""
    shooter = red("a", 50, 50, **BOW)
    shooter = replace(shooter, profile=replace(shooter.profile, abilities=written))
    return Game(shooter, blue("b", 80, 50)).turn("a")


def chance_to_hit(game):
    return game.forecast(commands.Fire(figure="a", target="b")).chances[0][1]


def test_a_name_with_no_rule_is_a_reminder_until_a_house_rule_makes_it_work_with_its_x():
    game = archer(Ability("hawk", 2, label="Hawk"))
    assert list(GAME.house.reminders(game.state, "a")) == [Reminder("abilities", "hawk", "Hawk", x="number")]
    assert chance_to_hit(game) == Fraction(3, 6)

    game.do(ability("Hawk", ValueEffect("aim.total", "X"), x="number"))
    assert list(GAME.house.reminders(game.state, "a")) == []
    assert chance_to_hit(game) == Fraction(5, 6)
    line = worded(states.abilities(game.state, game["a"]))[0]
    assert (line.name, line.meaning) == ("Hawk/2", "Add 2 to the total of its Aim tests.")

    game.fire("a", "b", 2, 1, 2)
    terms = [(str(each.reason), each.amount) for event in game.events for each in event.modifiers]
    assert ("Hawk", 2) in terms


def test_a_built_in_ability_is_changed_for_one_table_and_put_back():
    game = archer(Ability("precision"))
    game.do(SetHouseRule(HouseRule("abilities", "precision", effects=(ValueEffect("aim", 1),))))
    assert (chance_to_hit(game), chance_to_hit(archer(Ability("precision")))) == (Fraction(4, 6), Fraction(3, 6))
    game.do(DropHouseRule("abilities", "precision"))
    assert (chance_to_hit(game), game.state.house_rules) == (Fraction(3, 6), ())


def test_a_new_ability_inflicts_a_new_condition():
    game = archer()
    game.do(condition("Pinned", PermissionEffect("move", False)))
    game.do(ability("Pinning", EventEffect("wounds_another", "inflict", trait="pinned")))
    game.do(GiveTrait("a", "abilities", "pinning")).fire("a", "b", 5, 4, 5)
    assert game["b"].wound
    assert str(traits.of(game.state, game["b"]).forbids("move").name) == "Pinned"
    with refused("Another house rule depends on it. Pinning: Effect 1"):
        game.do(DropHouseRule("conditions", "pinned"))


def test_a_condition_can_add_a_die_to_damage_as_a_steam_weapon_does():
    game = archer().do(condition("Fired", PermissionEffect("add_a_strength_die")))
    game.do(GiveTrait("a", "conditions", "fired")).fire("a", "b", 5, 3, 1, 2)
    assert ("Fired", 3) in [(str(each.reason), each.amount) for event in game.events for each in event.modifiers]


def test_a_new_choice_is_offered_and_says_what_it_does():
    game = archer()
    game.do(ability("Steady", ChoiceEffect("activated", "for_the_round"), ValueEffect("aim", 1, per="chosen")))
    game.do(GiveTrait("a", "abilities", "steady"))
    assert "Steady: add 1 to its AIM" in [str(offer.label) for offer in GAME.rules.offers(game.view())]
    assert chance_to_hit(game.use("a", "steady", choice="chosen")) == Fraction(4, 6)


def test_a_deleted_ability_stays_as_a_reminder_and_a_deleted_condition_goes():
    game = archer().do(ability("Hawk")).do(condition("Pinned"))
    game.do(GiveTrait("a", "abilities", "hawk")).do(GiveTrait("a", "conditions", "pinned"))
    game.do(DropHouseRule("abilities", "hawk")).do(DropHouseRule("conditions", "pinned"))
    assert [(state.kind, state.name) for state in states.states(game.state, game["a"])] == [("reminder", "Hawk")]


def test_no_rating_takes_a_number_past_its_bounds():
    game = archer().do(ability("Horde", ValueEffect("combat_dice", "X"), x="number"))
    game.do(GiveTrait("a", "abilities", "horde", number=99))
    assert traits.of(game.state, game["a"]).value("combat_dice", 2) == 12


def test_a_rule_that_cannot_work_is_refused_with_its_reason():
    game = archer()
    with refused("it gives itself"):
        game.do(ability("Echo", EventEffect("in_play", "have", trait="echo")))
    with refused("cannot tell whether it runs"):
        game.do(ability("Dash", ValueEffect("attack", 1, when=("running",))))
    with refused("must be written with a number"):
        game.do(ability("Dash", ValueEffect("attack", "X")))
    with refused("already a rule called “Fierce”"):
        game.do(condition("Fierce"))
    with refused("must be from -99 to 99"):
        game.do(ability("Dash", ValueEffect("attack", float("nan"))))


def test_a_users_words_stay_text():
    registered = set(_wordings)
    game = archer(Ability("hawk", 2, label="Hawk"))
    game.do(ability("Hawk", x="number", text="{who} %s gains {X}"))
    assert str(states.abilities(game.state, game["a"])[0].meaning) == "{who} %s gains 2"
    assert set(_wordings) == registered


def test_house_rules_stay_for_the_next_battle():
    game = archer().do(ability("Hawk"))
    following = GAME.campaign.follow(game.state, next(iter(GAME.rules.samples.values())), SeededDice(b"")).state
    assert [rule.name for rule in following.house_rules] == ["Hawk"]


def test_options_change_between_actions_but_not_within_a_combat():
    assert duel().turn("a").do(SetOptions({"stacking": "add levels"})).state.options.stacking == "add levels"
    with refused("Finish the action"):
        duel().combat_phase(5, 2).do(SetOptions({"stacking": "add levels"}))
