import pytest

from engine.anima.model import changes
from engine.anima.model.content import Goal, GoalEffect, Weapon, WeaponEffect
from tests.engine.anima.kit import FOUR, TWO, Game, ada, bo, imp, ogre
from tests.engine.scripted import refused


def gate(difficulty=3, *effects, **fields):
    return Goal("gate", "Gate", difficulty, effects=effects, **fields)


def achieved(*effects, **fields):
    game = Game([ada(strike=1), bo()], [ogre(), imp()], goals=(gate(3, *effects),), **fields)
    return game.put("bo", conditions=("hexed",)).achieve("ada", "gate", TWO, 1, 3, 3, 3)


def test_strike_dice_and_a_skill_that_reach_the_difficulty_achieve_the_goal():
    game = Game([ada(strike=3)], goals=(gate(4),)).achieve("ada", "gate", FOUR, 2, 1, 2, 3, 4, 5, 6)
    assert game.state.achieved == ("gate",)
    assert (game.pools("ada"), game["ada"].marked_skills) == ((10, 1, 0), (FOUR,))


def test_on_a_failure_only_the_strike_dice_return():
    game = Game([ada(strike=3, charge=2, powers=["steady-hands"])], goals=(gate(4),))
    game.achieve("ada", "gate", TWO, 2, 3, 3, 3, 1, 1, 2, powers=("steady-hands",))
    assert (game.state.achieved, game.pools("ada")) == ((), (10, 3, 0))


def test_bonus_dice_come_from_the_weapon_and_conditions():
    game = Game([ada(strike=1, weapon=Weapon("Key", (WeaponEffect("achievement", 1),)))], goals=(gate(),))
    game.put("ada", conditions=("empowered", "quickened")).achieve("ada", "gate", TWO, 1, 3, 3, 1, 3)
    assert game.state.achieved == ("gate",)


@pytest.mark.parametrize(("held", "dice", "words"), [(9, 7, "1 to 6"), (9, 0, "1 to 6"), (0, 1, "no strike dice")])
def test_an_achievement_takes_one_to_six_strike_dice(held, dice, words):
    with refused(words):
        Game([ada(strike=held)], goals=(gate(),)).achieve("ada", "gate", TWO, dice)


def test_an_achievement_can_mark_the_third_skill():
    game = Game([ada(strike=1)], goals=(gate(),)).put("ada", marked_skills=(0, 1))
    assert game.achieve("ada", "gate", TWO, 1, 1, 1, 1).answer("charge").pools("ada") == (10, 1, 2)


def test_a_goal_may_be_for_one_side():
    with refused("not open to the party"):
        Game([ada(strike=1)], goals=(gate(side="foes"),)).achieve("ada", "gate", TWO, 1)


def test_a_goal_may_be_locked_until_another_is_achieved_and_is_achieved_once():
    game = Game([ada(strike=1), bo(strike=1)], goals=(gate(), Goal("keep", "Keep", 3, after="gate")))
    with refused("locked until “Gate”"):
        game.achieve("ada", "keep", TWO, 1)
    game.achieve("ada", "gate", TWO, 1, 3, 3, 3)
    with refused("already been achieved"):
        game.achieve("bo", "gate", TWO, 1)
    assert game.achieve("bo", "keep", TWO, 1, 3, 3, 3).state.achieved == ("gate", "keep")


def test_a_goal_changes_a_defense():
    game = achieved(GoalEffect("defense", "ogre", -1)).put("bo", strike=1).strike("bo", "ogre", 1, 3)
    assert (game["ogre"].wounds, game["imp"].defense_shift) == (1, 0)


def test_a_goal_sets_or_lifts_conditions():
    game = achieved(GoalEffect("inflict", "foes", condition="slowed"), GoalEffect("lift", "party", condition="hexed"))
    assert [game[who].conditions for who in ("ogre", "imp", "bo")] == [("slowed",), ("slowed",), ()]
    assert achieved(GoalEffect("darken")).state.darkness


def test_a_deciding_goal_ends_the_conflict():
    outcome = achieved(GoalEffect("end")).state.outcome
    assert (outcome.winner, outcome.reason) == ("party", "goal")


def test_the_gm_adds_a_goal_in_the_middle_of_a_conflict():
    game = Game([ada(strike=1)]).do(changes.AddGoal("Cut the rope", 3, "It falls.", effect="inflict", whom="ogre"))
    game.achieve("ada", game.state.goals[0].id, TWO, 1, 3, 3, 3)
    assert (game["ogre"].conditions, game.logged("achieved")[0]["story"]) == (("blinded",), "It falls.")


def test_removing_a_goal_unlocks_those_behind_it():
    game = Game([ada(strike=1)], goals=(gate(), Goal("keep", "Keep", 3, after="gate"))).do(changes.RemoveGoal("gate"))
    assert game.achieve("ada", "keep", TWO, 1, 3, 3, 3).state.achieved == ("keep",)
