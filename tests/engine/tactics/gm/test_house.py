"""A table's own abilities and conditions, in play."""

from engine.core.house.contract import Reminder
from engine.core.house.data import DropHouseRule, GiveTrait, HouseRule, SetHouseRule
from engine.core.rules.trait_data import EventEffect, ValueEffect
from engine.tactics.game import GAME
from engine.tactics.model.commands import Deployed
from engine.tactics.model.content import Technique
from engine.tactics.rules import conditions, movement
from engine.tactics.rules.play import Play
from tests.engine.scripted import refused
from tests.engine.tactics.kit import Game
from tests.playthroughs.recording import RENDERER

FACE_TO_FACE = "A> X<"


def rule(book, name, kind, *effects):
    return SetHouseRule(HouseRule(book, name.lower(), name, kind=kind, effects=effects))


def test_an_ability_that_is_only_text_is_a_reminder_until_a_house_rule_has_its_name():
    game = Game(FACE_TO_FACE, a={"abilities": (Technique("own-1", "Steady", "Calm.", does="nothing"),)})
    assert list(GAME.house.reminders(game.state, "a")) == [Reminder("abilities", "steady", "Steady")]
    game.do(rule("abilities", "Steady", "passive", ValueEffect("accuracy", 15)))
    assert list(GAME.house.reminders(game.state, "a")) == []
    assert game.attack("a", "x", 90, 1, 1).chances() == [80 + 15]


def test_a_new_ability_inflicts_a_new_bane_which_a_cure_lifts():
    game = Game(FACE_TO_FACE).do(rule("conditions", "Lamed", "bane", ValueEffect("move", -2)))
    game.do(rule("abilities", "Hamstring", "passive", EventEffect("lands_hit", "inflict", 3, "lamed")))
    game.do(GiveTrait("a", "abilities", "hamstring")).attack("a", "x", 1, 1, 1)
    assert movement.allowance(game.state, game["x"]) == 3 - 2
    assert "X has Lamed for 3 turns." in [RENDERER.sentence("tactics", each).striptags() for each in game.events]
    play = Play(game.state, None)
    conditions.cure(play, "x")
    assert play["x"].conditions == ()


def test_a_built_in_condition_is_changed_for_the_table_and_put_back():
    game = Game(FACE_TO_FACE).under("a", "haste")
    game.do(SetHouseRule(HouseRule("conditions", "haste", effects=(ValueEffect("move", 2, "times"),))))
    assert movement.allowance(game.state, game["a"]) == 3 * 2
    game.do(DropHouseRule("conditions", "haste"))
    assert movement.allowance(game.state, game["a"]) == 3 + 2


def test_losing_hp_on_losing_hp_is_refused():
    with refused("loop.*when it loses HP → when it loses HP"):
        Game(FACE_TO_FACE).do(rule("conditions", "Bleeding", "bane", EventEffect("hurt", "lose_hp")))


def test_an_ability_counts_for_range_and_at_the_start_of_a_round_on_a_unit_with_no_condition():
    game = Game("A> . X<", initiative=())
    game.do(rule("abilities", "Lunge", "passive", ValueEffect("range", 1), EventEffect("round_starts", "lose_hp", 4)))
    game.do(GiveTrait("a", "abilities", "lunge")).do(Deployed("home")).do(Deployed("away"), 10, 1)
    assert game["a"].hp == 30 - 4
    assert game.attack("a", "x", 1, 1, 1)["x"].hp == 30 - 2
