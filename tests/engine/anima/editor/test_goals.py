"""Goals and starting conditions in a prepared conflict."""

import msgspec
import pytest

from engine.anima.game import GAME
from engine.anima.model.content import Goal, GoalEffect, Sheet, StartingCondition
from engine.core.content.drafts import checked
from tests.engine.anima.kit import SKILLS, ada, scenario
from tests.engine.scripted import refused


def read(*goals, **fields):
    made = scenario([ada()], [Sheet("x", "Ogre", SKILLS)], goals=goals, **fields)
    return checked(GAME.content.forms, "scenario", msgspec.to_builtins(made))


def test_copies_and_starting_conditions_follow_a_character_to_its_new_id():
    goal = Goal("bind", "Bind", 3, each=("party", "x", "nobody"), effects=(GoalEffect("defense", "@owner", -1),))
    made = read(goal, conditions=(StartingCondition("slowed", "x"),))
    assert (made.goals[0].each, made.goals[0].effects[0].whom) == (("party", "ogre"), "@owner")
    assert made.conditions[0].whom == "ogre"


def test_a_prepared_conflict_turns_a_named_pc_into_each_pc():
    made = read(Goal("flee", "Flee", 3, each=("ada",)), conditions=(StartingCondition("slowed", "ada"),))
    prepared = GAME.campaign.opposition(made)
    assert (prepared.goals[0].each, prepared.conditions[0].whom) == (("party",), "party")


@pytest.mark.parametrize(
    ("goals", "words"),
    [
        ((Goal("a", "A", 3, foes_after="b"), Goal("b", "B", 3, after="a")), "wait for each other"),
        ((Goal("a", "A", 3), Goal("b", "B", 3, side="foes", foes_after="a")), "A race ends"),
        ((Goal("a", "A", 3, standing=True, undo_difficulty=2),), "A standing option cannot"),
        ((Goal("a", "A", 3, effects=(GoalEffect("overarch"),)),), "Pick a condition"),
    ],
)
def test_goals_that_could_not_be_played_are_refused(goals, words):
    with refused(words):
        read(*goals)
