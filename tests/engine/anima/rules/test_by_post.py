"""Play by post: planned turns, and the orders that answer for a player who is away."""

import pytest

from engine.anima.model import commands as c
from engine.anima.model.content import Goal
from engine.anima.rules.contract import RULES
from engine.api import DropPlan, Late, NotYours, Order, Viewer
from engine.core.dice.sources import ScriptedDice
from engine.core.game.viewer import GM, PUBLIC
from tests.engine.anima.kit import TWO, Game, ada, bo, imp, ogre
from tests.engine.scripted import refused, seat

ADA, BO, FOES = seat("ada"), seat("bo"), seat("adversaries")
TRAITS = ("Bold", "Quick")


class Posted(Game):
    """The adversaries open, so that the party can plan."""

    def __init__(self, party=None, foes=None, opener="foes", **more):
        super().__init__(party, foes, opener=opener, **more)
        self.state = RULES.set_by_post(self.state, True, ScriptedDice()).state

    def plan(self, who, do, **fields):
        return self.do(c.Plan(who=who, do=do, **fields), by=seat(self[who].seat))

    def order(self, who, kind, choice):
        return self.do(Order(who, kind, choice), by=seat(who))

    def ogre_rests(self, *faces):
        return self.do(c.Breathe(who="ogre"), *faces, by=FOES)

    @property
    def awaited(self):
        return [wait.seat for wait in RULES.status(self.view(PUBLIC)).waiting]

    def steps(self, viewer=ADA):
        return [str(step.words) for plan in RULES.plans(self.view(viewer)) for step in plan.steps]


def test_a_planned_maneuver_is_repeated_until_the_dice_are_held_and_then_the_player_is_asked():
    game = Posted().plan("ada", "maneuver", dice=1, until=4)
    assert game.steps() == ["Ada maneuvers with 1 action die. Repeated until 4 strike dice are held."]
    # The best unmarked skill is 4, and then 3.
    game.ogre_rests(3, 3, 3, 1, 1)
    assert (game.pools("ada"), game.awaited) == ((9, 3, 0), ["adversaries"])
    game.ogre_rests(3, 3, 1, 1)
    assert (game.pools("ada"), game.steps()) == ((8, 5, 0), [])
    assert game.ogre_rests().awaited == ["ada"]


def test_a_planned_strike_uses_the_dice_that_there_are_and_leaves_out_a_power_that_cannot_be_paid():
    game = Posted([ada(powers=["needle-point"])])
    game.plan("ada", "strike", target="ogre", dice=6, powers=("needle-point",)).put("ada", strike=2)
    assert game.ogre_rests(3, 3)["ogre"].wounds == 1


def test_a_strike_with_no_target_goes_for_the_enemy_nearest_to_defeat_when_its_turn_comes():
    game = Posted(foes=[ogre(), imp()]).put("ada", strike=2).plan("ada", "strike", dice=2)
    game.put("imp", wounds=1).breathe("imp").ogre_rests(3, 3)
    assert (game["ogre"].wounds, game["imp"].wounds) == (0, 2)


@pytest.mark.parametrize(("for_a_token", "wounds", "tokens"), [(True, 1, 0), (False, 0, 1)])
def test_a_token_is_spent_only_on_a_step_that_asks_for_it(for_a_token, wounds, tokens):
    game = Posted().put("ada", strike=2, tokens=1).plan("ada", "breathe")
    game.plan("ada", "strike", target="ogre", dice=2, for_a_token=for_a_token)
    game.ogre_rests(*(3, 3) * wounds)
    assert (game["ogre"].wounds, game["ada"].tokens, game.awaited) == (wounds, tokens, ["adversaries"])


def test_a_power_and_an_achievement_can_be_planned_before_their_dice_are_held():
    game = Posted([ada(powers=["shield"])], goals=(Goal("gate", "The gate", 3),))
    game.plan("ada", "power", power="shield", target="ada").plan("ada", "achieve", goal="gate", skill=TWO)
    assert game.put("ada", charge=2, strike=1).ogre_rests()["ada"].conditions == ("shielded",)
    assert game.ogre_rests(3, 3, 3).state.achieved == ("gate",)


def test_a_step_that_cannot_be_played_ends_the_plan_and_only_its_player_is_told_why():
    game = Posted().plan("ada", "strike", target="ogre").plan("ada", "breathe").ogre_rests()
    assert (game.awaited, game.steps()) == (["ada"], [])
    assert "Dropped from your plan: Ada strikes Ogre with 1 die. Ada has no strike dice" in game.log(ADA)
    assert "plan" not in game.log(GM) + game.log(FOES) + game.log(PUBLIC)


@pytest.mark.parametrize(
    ("order", "successes", "kept"), [("usual", 2, True), ("usual", 4, False), ("ask", 2, False), ("never", 4, True)]
)
def test_a_wound_drops_the_plan_as_ordered(order, successes, kept):
    game = Posted(foes=[ogre(), imp()]).order("ada", "alarm", order).plan("ada", "breathe")
    game.put("ogre", strike=6).strike("ogre", "ada", successes, *[3] * successes)
    assert bool(game.steps()) == kept


def test_a_plan_is_refused_live_on_ones_own_turn_for_another_and_when_it_is_full():
    rest = c.Plan(who="ada", do="breathe")
    with refused("only at a table that is played by post"):
        Game(opener="foes").do(rest)
    with refused("Play Ada’s turn first", Late):
        Posted(opener="party").do(rest)
    game = Posted([ada(), bo()])
    with refused("Ada", NotYours):
        game.do(rest, by=BO)
    with refused("1 to 3"):
        game.plan("ada", "maneuver", dice=4)
    for _ in range(6):
        game.plan("ada", "breathe")
    with refused("holds 6 steps"):
        game.plan("ada", "breathe")
    assert len(game.do(DropPlan("ada", 2), by=ADA).steps()) == 5
    with refused("no longer in the plan", Late):
        game.do(DropPlan("ada", 2), by=ADA)


def test_the_gm_knows_neither_a_players_plan_nor_their_orders():
    game = Posted([ada(), bo()]).order("ada", "cover", "survive")
    viewers = (GM, FOES, BO, PUBLIC, Viewer(("ada",), borrowed=True))
    before = [game.view(viewer) for viewer in viewers]
    game.order("ada", "cover", "stand_by").plan("ada", "strike", target="ogre")
    assert [game.view(viewer) for viewer in viewers] == before
    with refused("no longer in the plan"):
        game.do(DropPlan("ada", 1))
    assert game.do(c.Plan(who="ada", do="breathe")).steps(GM) == ["Ada catches their breath."]


def test_an_undo_brings_back_a_step_that_was_played_but_not_a_plan_that_was_changed_since():
    game = Posted().plan("ada", "breathe")
    then = game.state
    assert RULES.rewound(then, game.ogre_rests().state).plans == then.plans
    assert RULES.discloses(then, game.events)
    game.state = RULES.rewound(then, game.plan("ada", "maneuver").state)
    assert game.steps() == []


def test_plans_and_conditions_end_when_the_table_goes_live():
    game = Posted().order("ada", "reroll", "three").plan("ada", "breathe")
    game.state = RULES.set_by_post(game.state, False, ScriptedDice()).state
    assert game.ogre_rests().awaited == ["ada"]
    with refused("no such"):
        game.order("ada", "reroll", "three")


@pytest.mark.parametrize(
    ("order", "faces", "rerolls", "traits_left"),
    [
        ("usual", (3, 3, 3, 1, 1), (), 2),
        ("usual", (3, 3, 1, 1, 1), (1, 1, 1), 1),
        ("three", (3, 3, 1, 1, 1), (1, 1, 1, 1, 1, 1), 0),
        ("failure", (3, 1, 1, 1, 1), (), 2),
        ("failure", (1, 1, 1, 1, 1), (3, 1, 1, 1, 1), 1),
    ],
)
def test_a_planned_roll_is_rerolled_as_ordered(order, faces, rerolls, traits_left):
    game = Posted([ada(traits=TRAITS)]).order("ada", "reroll", order).plan("ada", "maneuver")
    game.ogre_rests(*faces, *rerolls)
    assert (len(game["ada"].marked_traits), game.asked) == (traits_left, [])
    assert "An order answers for Ada. Rerolling with a trait" in game.log(ADA)
    assert "An order" not in game.log(GM) + game.log(FOES)


def test_a_default_does_not_answer_for_a_player_who_is_there_and_ask_holds_for_one_who_is_not():
    by_hand = Posted([ada(traits=TRAITS)], opener="party").do(c.Maneuver(who="ada", skill=TWO, dice=1), 1, 1, 1)
    planned = Posted([ada(traits=TRAITS)]).order("ada", "reroll", "ask").plan("ada", "maneuver", skill=TWO)
    assert by_hand.asked == planned.ogre_rests(1, 1, 1).asked == [("reroll", "ada")]


def test_by_default_a_planned_maneuver_keeps_the_best_dice_and_takes_the_reward_that_fits():
    game = Posted().put("ada", marked_skills=(1, 2), charge=4).plan("ada", "maneuver", dice=2)
    # Five of six are kept, one of them a charge die. The reward's second charge die would not fit.
    game.ogre_rests(6, 3, 3, 3, 3, 3)
    assert (game.pools("ada"), game["ada"].tokens, game.awaited) == ((8, 5, 6), 1, ["adversaries"])


@pytest.mark.parametrize(
    ("order", "ada_has", "bo_has", "steps_in"),
    [("usual", 0, 0, False), ("usual", 2, 0, True), ("usual", 2, 2, False), ("survive", 0, 1, True)],
)
def test_an_ally_steps_in_as_ordered(order, ada_has, bo_has, steps_in):
    game = Posted([ada(), bo()], [ogre(), imp()]).order("bo", "cover", order).put("ogre", strike=2)
    game.put("ada", wounds=ada_has).put("bo", wounds=bo_has, tokens=2).strike("ogre", "ada", 2, 3, 3)
    assert (game["ada"].wounds, game["bo"].wounds, game.asked) == (ada_has + (not steps_in), bo_has + steps_in, [])


@pytest.mark.parametrize(
    ("order", "held", "left"), [("usual", 10, 10), ("keep_6", 7, 6), ("keep_6", 6, 6), ("always", 1, 0)]
)
def test_a_die_is_given_as_ordered(order, held, left):
    game = Posted([ada(), bo()], opener="party").order("bo", "give", order).put("bo", action=held)
    game.do(c.Maneuver(who="ada", skill=TWO, dice=1, at_once=True), *[3] * (3 + held - left))
    assert game["bo"].action == left
