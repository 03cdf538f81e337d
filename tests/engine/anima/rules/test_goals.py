"""Each scope, order and finality of a goal, proposals, and the conditions that a conflict brings."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from engine.anima.game import GAME
from engine.anima.model import changes
from engine.anima.model import commands as c
from engine.anima.model.content import Effect, Goal, GoalEffect, Power, StartingCondition
from engine.anima.rules.contract import RULES
from engine.core.errors import NotYours
from engine.core.game.viewer import PUBLIC
from engine.core.simulation import bot_command
from tests.engine.anima.kit import TWO, Game, ada, bo, imp, ogre
from tests.engine.scripted import refused, seat

WIN = GoalEffect("end")


def conflict(*goals, **fields):
    return Game([ada(strike=9), bo(strike=9)], [ogre(strike=9), imp(strike=9)], goals=goals, **fields)


def goal(name, *effects, **fields):
    return Goal(name.lower(), name, 2, effects=effects, **fields)


def achieve(game, who, goal_id, **more):
    """Gives them a turn, in which all their dice succeed."""
    game.state = replace(game.state, side=game[who].side)
    dice = 3 - ("slowed" in game[who].conditions)
    return game.put(who, turn="waiting").achieve(who, goal_id, TWO, 1, *[6] * dice, **more)


def board(game):
    """Its lines about goals and the conflict."""
    lines = GAME.ui.board_text(game.view(PUBLIC))
    return [str(line.words) for line in lines if not game.state.find(line.piece)]


def test_a_unique_goal_can_be_denied_and_then_has_no_effect_and_unlocks_nothing():
    game = conflict(goal("Lever", GoalEffect("defense", "party", -1)), goal("Door", after="lever"))
    achieve(game, "ada", "lever", deny=True, text="I snap it off")
    assert game["ada"].defense_shift == 0
    assert "Ada denies “Lever”" in game.log()
    assert "I snap it off" in game.log()
    with refused("has been denied"):
        achieve(game, "ogre", "lever")
    with refused("is locked"):
        achieve(game, "ogre", "door")


def test_a_parallel_goal_cannot_be_taken_or_denied():
    game = conflict(goal("Flag", side="foes"))
    with refused("not open to the party"):
        achieve(game, "ada", "flag", deny=True)
    with refused("Only a unique goal"):
        achieve(game, "ogre", "flag", deny=True)


@pytest.mark.parametrize(
    ("whom", "reached"),
    [("@owner", "ogre"), ("@allies", "ogre imp"), ("@enemies", "ada bo"), ("@everyone", "ada bo ogre imp")],
)
def test_an_effect_can_speak_of_the_achiever_and_the_sides(whom, reached):
    game = achieve(conflict(goal("Idol", GoalEffect("inflict", whom, condition="hexed"))), "ogre", "idol")
    assert [each.id for each in game.state.fighters if each.conditions] == reached.split()


def escape(**fields):
    shield = GoalEffect("inflict", "@owner", condition="shielded")
    return conflict(goal("Escape", shield, WIN, side="party", each=("party",), **fields))


def test_one_roll_settles_one_copy_and_the_last_brings_the_rest():
    game = achieve(escape(), "ada", "escape", whose="bo")
    assert (game["ada"].conditions, game["bo"].conditions, game.state.phase) == ((), ("shielded",), "play")
    assert "Ada: open. Bo: achieved." in board(game)[0]
    with refused("Bo has no open copy"):
        achieve(game, "bo", "escape", whose="bo")
    assert achieve(game, "bo", "escape").state.outcome.winner == "party"


def test_copies_follow_those_who_come_and_go():
    game = achieve(escape().do(changes.Copy("bo")), "ada", "escape")
    assert achieve(game, "bo", "escape").state.phase == "play"
    assert game.do(changes.Bench("bo-2")).state.outcome.reason == "goal"


def test_only_named_characters_have_copies():
    game = conflict(goal("Bind", WIN, each=("imp",)))
    with refused("Ogre has no open copy"):
        achieve(game, "ada", "bind", whose="ogre")
    assert achieve(game, "ada", "bind").state.outcome.winner == "party"


def test_in_a_race_each_side_needs_its_own_chain():
    prize = goal("Prize", WIN, after="stairs", foes_after="rope")
    game = achieve(conflict(goal("Stairs", side="party"), goal("Rope", side="foes"), prize), "ogre", "rope")
    assert "The party after “Stairs”. Open to the adversaries" in board(game)[2]
    with refused("locked until “Stairs”"):
        achieve(game, "ada", "prize")
    assert achieve(game, "imp", "prize").state.outcome.winner == "foes"


def test_undoing_a_reversible_goal_puts_back_only_what_it_changed_and_reopens_it():
    effects = GoalEffect("defense", "ogre", -1), GoalEffect("inflict", "foes", condition="hexed"), GoalEffect("darken")
    game = conflict(goal("Ward", *effects, side="party", undo_difficulty=1)).put("imp", conditions=("hexed",))
    undoing = achieve(game, "ada", "ward").state.goals[1]
    assert (undoing.side, undoing.difficulty, str(undoing.name)) == ("foes", 1, "Undo “Ward”")
    # One die fewer in the Darkness.
    game.breathe("bo").achieve("ogre", undoing.id, TWO, 1, 6, 1)
    assert (game["ogre"].defense_shift, game.state.darkness) == (0, False)
    assert (game["ogre"].conditions, game["imp"].conditions, len(board(game))) == ((), ("hexed",), 1)
    assert achieve(game, "ada", "ward")["ogre"].defense_shift == -1
    assert (len(game.state.goals), len(board(game))) == (2, 2)


def test_each_copy_of_a_reversible_goal_is_undone_by_itself():
    game = achieve(escape(undo_difficulty=2, undo_name="Drag back"), "ada", "escape")
    assert str(game.state.goals[1].name) == "Drag back (Ada)"
    achieve(achieve(game, "ogre", game.state.goals[1].id), "bo", "escape")
    assert (game["ada"].conditions, game.state.goals[0].settled, game.state.phase) == ((), ("bo",), "play")


def test_a_standing_option_stays_open_and_a_final_goal_does_not():
    game = conflict(goal("Sand", standing=True), goal("Bell"))
    achieve(achieve(achieve(game, "ada", "sand"), "ada", "sand"), "ada", "bell")
    with refused("already been achieved"):
        achieve(game, "ada", "bell")
    with refused("A standing option cannot"):
        game.do(changes.AddGoal("Chip", 3, effect="defense", standing=True))


def test_a_proposal_costs_no_action_and_the_gm_rates_it_by_the_odds():
    proposal = c.ProposeGoal(who="ada", name="Cut the rope", effect="defense", whom="ogre")
    game = conflict(opener="foes").do(proposal, by=seat("ada"))
    assert (game.state.goals, game["ada"].turn) == ((), "waiting")
    accept = c.AcceptGoal(proposal=game.state.proposals[0].id, difficulty=5)
    with refused("The GM accepts", NotYours):
        game.do(accept, by=seat("ada"))
    with refused("already has a proposal"):
        game.do(proposal)
    # Her best skill is 4, so one strike die makes five.
    passes = sum(min(faces) >= 3 for faces in product(range(1, 7), repeat=5))
    assert game.forecast(accept).chances[0] == ("with 1 strike die", Fraction(passes, 6**5))
    [added] = game.do(accept).state.goals
    assert (added.difficulty, added.side, added.effects) == (5, "party", (GoalEffect("defense", "ogre", -1),))


def test_a_proposal_needs_a_name_can_be_taken_back_and_is_offered_to_no_program():
    game = conflict()
    assert "ada.propose" in [offer.key for offer in RULES.menu(game.view(seat("ada")))]
    assert "ada.propose" not in [offer.key for offer in RULES.offers(game.view(seat("ada")))]
    with refused("Give the goal a name"):
        game.do(c.ProposeGoal(who="ada", name=" "))
    drop = c.DropProposal(proposal=game.do(c.ProposeGoal(who="ada", name="Sing")).state.proposals[0].id)
    with refused("The GM", NotYours):
        game.do(drop, by=seat("bo"))
    assert "is taken back" in game.do(drop, by=seat("ada")).log()


def test_the_gm_rules_on_a_goal_that_was_left_open():
    game, ruling = conflict(goal("Bell")), changes.RuleOnGoal("bell", "open", "The tower still stands.")
    with refused("Until the conflict is over"):
        game.do(ruling)
    assert "Left as it was" in board(game.do(changes.End("party")))[0]
    assert "Can still be met in a scene" in board(game.do(ruling))[0]


def test_an_overarching_condition_covers_latecomers_and_no_single_cure_works():
    game = Game([ada(powers=["restore"], charge=2), bo()], [ogre(), imp()], overarching=("hexed",))
    game.do(changes.Copy("imp")).put("ada", charge=3).power("ada", "restore", "bo")
    assert all(each.conditions == ("hexed",) for each in game.state.fighters)
    assert "Bo stays Hexed, since it is overarching." in game.log()


def test_a_special_power_ends_an_overarching_condition():
    wind = Power("wind", "Clean Wind", "action", "", effects=(Effect("clear", conditions=("slowed",)),))
    game = Game([ada(powers=[wind])], overarching=("slowed",)).power("ada", "wind")
    assert (game.state.overarching, game["ogre"].conditions) == ((), ())


def test_overarching_poison_outlasts_an_empty_action_pool():
    game = Game([ada(action=1)], overarching=("poisoned",)).breathe("ada")
    assert (game["ada"].action, game["ada"].conditions) == (2, ("poisoned",))


def test_a_goal_starts_an_overarching_condition_and_one_for_a_side_ends_it():
    gas = goal("Gas", GoalEffect("overarch", condition="hexed"))
    mask, fan = (
        goal(name, GoalEffect("lift", whom, condition="hexed")) for name, whom in (("Mask", "ada"), ("Fan", "party"))
    )
    game = achieve(achieve(conflict(gas, mask, fan), "ogre", "gas"), "ada", "mask")
    assert game["ada"].conditions == ("hexed",)
    assert board(game)[-1] == "Overarching: everyone is Hexed, and cures for one fail."
    assert not any(each.conditions for each in achieve(game, "bo", "fan").state.fighters)


def test_starting_conditions_are_set_when_it_begins_and_can_be_cured():
    game = conflict(conditions=(StartingCondition("slowed", "party"), StartingCondition("hexed", "imp")), opener=None)
    assert (game["ada"].conditions, board(game)[0]) == ((), "At the start: Slowed on the party.")
    game.do(c.Begin()).do(changes.SetCondition("bo", "slowed", on=False))
    assert [each.conditions for each in game.state.fighters] == [("slowed",), (), (), ("hexed",)]


def test_a_hidden_adversary_is_named_by_no_goal_or_starting_condition():
    game = conflict(goal("Bind", each=("imp",)), conditions=(StartingCondition("hexed", "imp"),), opener=None)
    assert "imp" not in repr(game.do(changes.Bench("imp")).view(PUBLIC))


def test_the_bot_denies_a_goal_that_would_harm_its_side_and_undoes_one_that_has():
    def choice(game):
        return bot_command(GAME, game.state, "ada", Random(0))

    harm = GoalEffect("defense", "party", -2)
    game = Game([ada(strike=2)], [ogre(defense=9, strike=1)], goals=(goal("Lever", harm),))
    assert (choice(game).goal, choice(game).deny) == ("lever", True)
    game = Game([ada(strike=2)], [ogre(defense=9, strike=1)], goals=(goal("Lever", harm, undo_difficulty=2),))
    assert choice(achieve(game, "ogre", "lever")).goal == game.state.goals[1].id
