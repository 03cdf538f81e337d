"""Combined maneuvers and achievements."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from engine.anima.game import GAME
from engine.anima.model import changes
from engine.anima.model import commands as c
from engine.anima.model.content import Goal, GoalEffect, Skill, Weapon, WeaponEffect
from engine.anima.model.options import Options
from engine.anima.rules.contract import RULES
from engine.core.errors import Late, NotYours
from engine.core.game.orders import Order
from engine.core.game.viewer import PUBLIC
from engine.core.simulation import bot_command
from tests.engine.anima.kit import FOUR, THREE, TWO, Game, ada, bo, imp, ogre, sheet
from tests.engine.scripted import refused, seat

GATE = Goal("gate", "Open the gate", 5)
TACTICIAN = ("leadership", "tactical-maneuvering")
FOCUS = "steady-hands"


def trio(**leader):
    return Game([ada(**leader), bo(), sheet("Cy")])


def lead(game, skill=TWO, dice=1, who="ada"):
    return game.do(c.Maneuver(who=who, skill=skill, dice=dice, combined=True))


def lead_gate(game, who="ada", **more):
    return game.do(c.Achieve(who=who, goal="gate", skill=TWO, dice=1, combined=True, **more))


def joining(game, who, skill=TWO, dice=1, **more):
    return c.JoinAction(who=who, action=game.state.action.id, skill=skill, dice=dice, **more)


def join(game, who, skill=TWO, dice=1, **more):
    return game.do(joining(game, who, skill, dice, **more))


def labels(game, who):
    return [str(offer.label) for offer in RULES.offers(game.view(seat(who))) if offer.question]


def test_each_adds_a_skill_and_dice_and_spends_their_action_and_the_leader_takes_all():
    game = join(lead(trio()), "bo", THREE, 2)
    # 2 + 1 of Ada's, and 3 + 2 of Bo's.
    game.answer("roll", 1, 1, 2, 2, 3, 4, 5, 6)
    assert (game.pools("ada"), game.pools("bo")) == ((9, 3, 1), (8, 0, 0))
    assert (game["ada"].marked_skills, game["bo"].marked_skills) == ((TWO,), (THREE,))
    assert [game[who].turn for who in ("ada", "bo", "cy")] == ["done", "done", "waiting"]
    assert "Ada maneuvers with Least, joined by Bo: 4 successes." in game.log()


def test_nobody_is_waited_for_but_the_leader():
    game = lead(trio())
    status = RULES.status(game.view(PUBLIC))
    assert ([wait.seat for wait in status.waiting], status.invited) == (["ada"], ("bo", "cy"))
    assert labels(game, "bo") == ["Join…", "Bo stays out", "Bo gives a die"]
    assert RULES.defaults(game.view(seat("bo"))) == []
    game.do(c.StayOut(who="bo", action=game.state.action.id), by=seat("bo"))
    assert RULES.status(game.view(PUBLIC)).invited == ("cy",)
    late = joining(game, "cy")
    game.answer("roll", 3, 3, 3)
    with refused("Too late", Late):
        game.do(late)


def test_the_order_to_roll_at_once_does_not_hurry_a_combined_action():
    assert lead(trio().do(Order("ada", "gifts", "roll"))).asked == [("combined", "ada")]


def test_the_group_gains_five_dice_at_most_even_with_maneuver_boost():
    game = join(lead(trio(powers=["maneuver-boost"])), "bo", FOUR).answer("roll", *[3] * 8)
    assert (game["ada"].strike, game["ada"].tokens, game["bo"].tokens) == (5, 1, 0)


def test_if_nobody_joins_it_is_an_ordinary_maneuver():
    assert lead(trio(powers=["maneuver-boost"]), FOUR, 3).answer("roll", *[3] * 7)["ada"].strike == 7


def test_when_every_die_fails_action_dice_go_back_to_their_owners():
    game = join(lead(trio(), dice=2), "bo", dice=3)
    game.do(c.Give(who="cy", action=game.state.action.id)).answer("roll", *[1] * 10)
    assert [game[who].action for who in ("ada", "bo", "cy")] == [10, 10, 10]


def test_only_those_outside_it_may_give_a_die():
    game = lead(trio())
    gift = c.Give(who="bo", action=game.state.action.id)
    join(game.do(gift), "bo")
    assert game.state.action.givers == ()
    with refused("cannot also give"):
        game.do(gift)


def test_slowed_counts_for_its_bearer_and_other_conditions_and_weapons_for_the_leader_only():
    sword = Weapon("Sword", (WeaponEffect("maneuver", 1),))
    game = Game([ada(), bo(weapon=sword)]).put("ada", conditions=("blinded",))
    game.put("bo", conditions=("slowed", "quickened", "blinded"))
    # Ada 2 + 1 - 1, and Bo 4 - 1 + 1.
    join(lead(game), "bo", FOUR).answer("roll", *[1] * 6)


def test_only_the_leaders_traits_reroll_and_each_checks_their_own_reward():
    game = Game([ada(traits=("Bold",)), bo(traits=("Sly",))]).put("bo", marked_skills=(FOUR, THREE))
    join(lead(game), "bo").answer("roll", 1, 3, 3, 3, 1, 1)
    assert [choice.id for choice in game.state.decisions[0].choices] == ["keep", "ada.0"]
    assert game.answer("keep").asked == [("reward", "bo")]
    assert game.answer("charge").pools("bo") == (9, 0, 2)


def test_withdrawing_costs_nothing_not_even_a_die_to_poison():
    game = join(lead(trio().put("bo", conditions=("poisoned",))), "bo", dice=3)
    game.do(c.LeaveAction(who="bo", action=game.state.action.id), by=seat("bo"))
    assert (game["bo"].action, game["bo"].turn) == (10, "waiting")
    join(game, "bo", dice=3).answer("roll", 3, *[1] * 7)
    assert game["bo"].action == 10 - 1 - 3


def test_a_withdrawn_achievement_frees_the_turn_and_takes_no_dice():
    game = Game([ada(strike=2), bo(strike=2)], goals=(GATE,))
    join(lead_gate(game), "bo").answer("withdraw").breathe("bo")
    assert (game["ada"].strike, game["bo"].strike, game["ada"].marked_skills) == (2, 2, ())


def test_who_may_not_join():
    game = lead(trio().breathe("cy"))
    for who, words in (("cy", "already acted"), ("ogre", "Only an ally"), ("ada", "already in")):
        with refused(words):
            join(game, who)
    with refused("1 to 3"):
        join(game, "bo", dice=4)
    with refused("Bo", NotYours):
        game.do(joining(game, "bo"), by=seat("cy"))
    with refused("No ally could join"):
        lead(Game())


def test_a_token_buys_no_place_in_one():
    game = Game([ada(strike=2), bo(strike=2)], goals=(GATE,)).put("ada", tokens=1).breathe("ada")
    with refused("bought with a token"):
        lead_gate(game, extra=True)


def test_an_eidolon_can_join():
    game = Game([ada(powers=["summoning"], eidolons=(sheet("Wisp"),))]).put("ada_wisp", place="field")
    join(lead(game), "ada_wisp").answer("roll", 3, 3, 1, 1, 1, 1)
    assert (game["ada"].strike, game["ada_wisp"].action, game.state.side) == (2, 9, "foes")


def shared_twelve():
    """Twelve successes, of which three are sixes, under a cap of 15."""
    game = join(join(lead(trio(powers=TACTICIAN), FOUR, 1), "bo", FOUR, 1), "cy", TWO, 1)
    return game.answer("roll", 1, *[4] * 9, 6, 6, 6)


@pytest.mark.parametrize(
    ("choice", "dice", "tokens"),
    [("keep", [12, 0, 0], [1, 0, 0]), ("evenly", [4, 4, 4], [0, 0, 0]), ("fives", [5, 5, 2], [1, 1, 0])],
)
def test_leadership_shares_the_dice_and_five_earn_a_token(choice, dice, tokens):
    party = shared_twelve().answer(choice).state.standing("party")
    assert [each.strike + each.charge for each in party] == dice
    assert (sum(each.charge for each in party), [each.tokens for each in party]) == (3, tokens)


def test_the_leader_can_hand_out_any_dice():
    game = shared_twelve()
    hand = c.HandDice(who="ada", action=game.state.action.id, to="cy", strike=2, charge=3)
    game.do(hand, by=seat("ada"))
    with refused("of 7 strike and 0 charge"):
        game.do(hand)
    game.answer("keep")
    assert (game.pools("ada"), game.pools("cy"), game["cy"].tokens) == ((9, 7, 0), (9, 2, 3), 1)


def test_tactical_maneuvering_allows_five_dice_for_each_participant():
    game = join(lead(trio(powers=TACTICIAN), FOUR, 3), "bo", FOUR, 3).answer("roll", *[3] * 14).answer("evenly")
    assert (game["ada"].strike, game["bo"].strike) == (5, 5)


def test_a_combined_achievement_reaches_what_one_could_not():
    game = join(lead_gate(Game([ada(strike=1), bo(strike=3)], goals=(GATE,))), "bo", TWO, 2)
    game.answer("roll", 3, 3, 3, 3, 3, 1, 1)
    assert (game.state.achieved, game["ada"].strike, game["bo"].strike) == (("gate",), 0, 1)


def test_helpers_pay_for_powers_only_under_leadership_and_doubt_refunds_only_its_holder():
    def party(*leaders_powers):
        leader = ada(strike=1, charge=2, powers=[FOCUS, *leaders_powers])
        return Game([leader, bo(strike=1, charge=2, powers=[FOCUS], passion="doubt")], goals=(GATE,))

    with refused("Only Ada may pay"):
        join(lead_gate(party()), "bo", powers=(FOCUS,))
    game = join(lead_gate(party("leadership"), powers=(FOCUS,)), "bo", powers=(FOCUS,)).answer("roll", *[1] * 10)
    assert (game.pools("ada"), game.pools("bo")) == ((10, 1, 0), (10, 1, 2))


def test_exhaustion_wounds_a_helper_too():
    game = Game([ada(strike=1), bo(strike=1, action=0)], goals=(GATE,), options=Options(exhaustion=True))
    join(lead_gate(game), "bo").answer("roll", *[1] * 6)
    assert (game["ada"].wounds, game["bo"].wounds) == (0, 1)


@pytest.mark.parametrize("edit", [changes.Bench("bo"), changes.Remove("bo"), changes.Adjust("bo", "action", -9)])
def test_a_helper_whom_the_gm_leaves_unable_drops_out(edit):
    game = join(lead(trio()), "bo", dice=2).do(edit)
    assert game.state.action.helpers == ()
    game.answer("roll", 3, 3, 3)


@pytest.mark.parametrize("edit", [changes.Skip("ada"), changes.Adjust("ada", "strike", -1)])
def test_without_its_leader_it_is_off_and_the_helpers_keep_their_turns(edit):
    game = join(lead_gate(Game([ada(strike=1), bo(strike=1)], goals=(GATE,))), "bo").do(edit)
    assert (game.state.action, game["bo"].turn, game["bo"].strike) == (None, "waiting", 1)


@pytest.mark.parametrize("start", [lead, lead_gate])
def test_one_hidden_adversary_hides_what_went_into_the_roll(start):
    secret = imp(hidden=True, strike=1, skills=(Skill("Secret art", 1),))
    game = Game(foes=[ogre(strike=1), secret], opener="foes", goals=(GATE,))
    join(start(game, who="ogre"), "imp", 0)
    assert [(part.who, part.dice) for part in game.view(PUBLIC).conflict.action.helpers] == [("imp", 0)]
    game.answer("roll", 3, 3, 3, 1, 1)
    seen = [game.view(PUBLIC), *(event.seen_by(PUBLIC) for event in game.events)]
    assert "Secret art" not in repr(seen)
    assert "Secret art" in repr(game.events)


def enumerated(dice, result):
    counts = Counter(result(sum(face >= 3 for face in faces)) for faces in product(range(1, 7), repeat=dice))
    return {outcome: Fraction(count, 6**dice) for outcome, count in counts.items()}


def test_the_odds_with_and_without_a_helper_match_every_throw():
    game = lead(trio())
    with_bo, without = game.forecast(joining(game, "bo"), by=seat("bo")).parts
    assert (with_bo.summary, without.summary) == ("With Bo: 6 dice", "Without: 3 dice")
    assert dict(with_bo.charts[0].outcomes) == enumerated(6, lambda made: str(min(made, 5)))
    assert dict(without.charts[0].outcomes) == enumerated(3, str)


def test_the_leaders_odds_follow_those_who_join():
    game = lead_gate(Game([ada(strike=1), bo(strike=1)], goals=(GATE,)))
    roll = RULES.defaults(game.view(seat("ada")))[0].command
    assert game.forecast(roll).chances[0][1] == 0
    assert join(game, "bo").forecast(roll).chances[0][1] == enumerated(6, lambda made: made >= 5)[True]


def bot(game, who):
    return bot_command(GAME, game.state, who, Random(0))


def test_the_bot_leads_and_joins_for_a_goal_that_one_cannot_reach():
    hard = Goal("gate", "Open the gate", 11, effects=(GoalEffect("end"),))
    game = Game([ada(strike=6), bo(strike=6)], [ogre(defense=9)], goals=(hard,))
    command = bot(game, "ada")
    assert (type(command), command.combined) == (c.Achieve, True)
    assert isinstance(bot(game.do(command), "bo"), c.JoinAction)


def test_the_bot_stays_out_of_a_maneuver_that_is_at_its_cap_and_leads_one_that_is_not():
    assert isinstance(bot(lead(trio(), FOUR, 3), "bo"), c.StayOut)
    assert not bot(trio(), "ada").combined
    game = trio(powers=TACTICIAN)
    assert isinstance(bot(game.do(bot(game, "ada")), "bo"), c.JoinAction)
