"""A table's own powers, conditions and weaknesses, in play."""

from engine.anima.game import GAME
from engine.anima.model import changes
from engine.anima.model.content import Power
from engine.core.dice.sources import ScriptedDice
from engine.core.house.contract import Reminder
from engine.core.house.data import DropHouseRule, GiveTrait, HouseRule, SetHouseRule, SetOptions
from engine.core.rules.trait_data import EventEffect, ValueEffect
from tests.engine.anima.kit import Game, ada, ogre, scenario
from tests.engine.scripted import refused


def rule(book, name, kind, *effects):
    return SetHouseRule(HouseRule(book, name.lower().replace(" ", "-"), name, kind=kind, effects=effects))


def test_a_power_that_is_only_text_is_a_reminder_until_a_house_rule_has_its_name():
    game = Game([ada(strike=1, powers=[Power("own-1", "Keen Edge", "passive", "Sharp.")])])
    assert list(GAME.house.reminders(game.state, "ada")) == [Reminder("powers", "keen-edge", "Keen Edge", "passive")]
    game.do(rule("powers", "Keen Edge", "passive", ValueEffect("strike.dice", 2)))
    assert list(GAME.house.reminders(game.state, "ada")) == []
    game.strike("ada", "ogre", 1, 3, 3, 1)
    assert game["ogre"].wounds == 1


def test_a_new_power_inflicts_a_new_condition_which_the_log_names():
    game = Game([ada(charge=3)]).do(rule("conditions", "Off Balance", "bane", ValueEffect("wound_boxes", -1)))
    game.do(rule("powers", "Trip", "action-enemy", EventEffect("power_used", "inflict.off-balance")))
    game.do(GiveTrait("ada", "powers", "trip", number=2)).power("ada", "trip", "ogre")
    assert (game["ada"].charge, game["ogre"].conditions) == (1, ("off-balance",))
    game.do(changes.Adjust("ogre", "wounds", 2))
    assert "Ogre is now Off Balance." in game.log()
    assert "Ogre takes 2 wounds and is defeated." in game.log()


def test_a_deleted_condition_leaves_whoever_had_it():
    game = Game().do(rule("conditions", "Dazed", "bane")).do(GiveTrait("ogre", "conditions", "dazed"))
    assert game.do(DropHouseRule("conditions", "dazed"))["ogre"].conditions == ()


def test_a_weakness_with_no_rule_takes_one_by_its_name():
    game = Game([ada(strike=1)], [ogre(weaknesses=("Slow wits",))])
    game.do(rule("weaknesses", "Slow Wits", "weakness", ValueEffect("defense", -1)))
    assert game.strike("ada", "ogre", 1, 3)["ogre"].wounds == 1


def test_two_rules_that_would_set_each_other_off_are_refused():
    game = Game().do(rule("powers", "Spite", "passive", EventEffect("wounded", "lose_action")))
    with refused("loop.*when their Action Pool is empty → when they are wounded → when their Action Pool is empty"):
        game.do(rule("powers", "Strain", "passive", EventEffect("action_pool_empty", "wound")))


def test_a_smaller_pool_drops_the_dice_that_no_longer_fit():
    game = Game().do(SetOptions({"action_cap": 4}))
    assert game["ada"].action == 4
    assert "from “10” to “4”" in game.log()


def test_house_rules_hold_from_the_start_of_the_next_conflict():
    game = Game(opener="").do(rule("weaknesses", "Frail", "weakness", ValueEffect("action_cap", -3)))
    next_one = scenario([ada()], [ogre(weaknesses=("Frail",))])
    assert GAME.campaign.follow(game.state, next_one, ScriptedDice()).state.fighter("ogre").action == 7
