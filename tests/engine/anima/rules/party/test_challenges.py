"""Fights among player characters."""

from random import Random

import pytest

from engine.anima.game import GAME
from engine.anima.model import changes
from engine.anima.model import commands as c
from engine.anima.model import party_commands as p
from engine.anima.rules.contract import RULES
from engine.core.dice.sources import ScriptedDice, SeededDice
from engine.core.errors import NotYours
from engine.core.game.viewer import GM, PUBLIC
from engine.core.simulation import bot_command
from tests.engine.anima.kit import Game, ada, bo, sheet
from tests.engine.playthrough import step_checker
from tests.engine.scripted import refused, seat


def ask(game, command, by, *faces):
    step = GAME.campaign.play(game.state, by, command, ScriptedDice(faces))
    assert RULES.faults(step.state) == []
    game.state, game.events = step.state, [*game.events, *step.events]
    return game


def answer(game, who, agree=True):
    return ask(game, p.AnswerChallenge(seat=who, agree=agree), seat(who))


@pytest.fixture
def challenged():
    """Ada has challenged Bo and Cy."""
    summoner = bo(powers=["summoning"], eidolons=(sheet("Wisp"),))
    game = Game([ada(strike=6), summoner, sheet("Cy")], opener=None)
    return ask(game, p.MakeChallenge(seat="ada", against=("bo", "cy"), text="The last biscuit"), seat("ada"))


@pytest.fixture
def duel(challenged):
    """Cy has declined, and Ada has won the roll-off."""
    return ask(answer(answer(challenged, "cy", agree=False), "bo"), p.StartChallenge(), GM, 5, 2)


def test_dice_need_the_consent_of_each_player_and_nobody_else_can_give_it(challenged):
    for other in (GM, seat("ada")):
        with refused("own player|Bo", NotYours):
            ask(challenged, p.AnswerChallenge(seat="bo", agree=True), other)
    with refused("whoever plays Cy"):
        ask(answer(challenged, "bo"), p.StartChallenge(), GM)


def test_if_a_whole_side_declines_there_is_no_fight(challenged):
    answer(answer(answer(challenged, "bo"), "cy", agree=False), "bo", agree=False)
    assert (challenged.state.party.challenge, challenged.state.among_pcs) == (None, False)


def test_whoever_declines_is_out_of_reach_and_the_gm_cannot_bring_them_in(duel):
    assert [(each.id, each.side) for each in duel.state.standing()] == [("ada", "party"), ("bo", "foes")]
    assert str(RULES.status(duel.view()).phase) == "Round 1 · the challengers"
    with refused("not an enemy|not one"):
        duel.strike("ada", "cy", 1)
    with refused("has not agreed"):
        duel.do(changes.Bench("cy", benched=False))


def test_the_challenged_keep_their_seats_and_stay_in_sight(duel):
    assert [each.id for each in RULES.seats(duel.view(PUBLIC))] == ["ada", "bo", "cy", "adversaries"]
    assert duel.view(PUBLIC).conflict.fighter("bo_wisp").place == "away"
    with refused("Only an adversary"):
        duel.do(changes.HideNumbers("bo", True))


def test_its_wounds_last_and_afterwards_they_are_one_party_again(duel):
    duel.strike("ada", "bo", 6, *[6] * 6)
    assert "The challengers win." in duel.log()
    assert [each.id for each in duel.state.on_field("party")] == ["ada", "bo", "cy"]
    assert (duel["bo"].wounds, duel["cy"].wounds, duel["bo_wisp"].side) == (3, 0, "party")


def test_it_can_be_left_and_resumed(duel):
    left = duel.strike("ada", "bo", 2, 6, 6).state
    rested = GAME.campaign.leave(left, ScriptedDice()).state
    assert [(each.side, each.wounds) for each in rested.standing()] == [("party", 0)] * 3
    resumed = GAME.campaign.resume(left, rested, ScriptedDice()).state
    assert [(each.id, each.side, each.wounds) for each in resumed.standing()] == [
        ("ada", "party", 0),
        ("bo", "foes", 1),
    ]


def test_a_goal_needs_every_player_in_it_and_the_gm_has_no_say(challenged):
    game = ask(answer(answer(challenged, "cy"), "bo"), p.StartChallenge(), GM, 5, 2)
    game.do(c.ProposeGoal(who="bo", name="Grab it", difficulty=5, unique=True, effect="end"), by=seat("bo"))
    proposal = game.state.proposals[0].id
    accept, drop = c.AcceptGoal(proposal=proposal, difficulty=3), c.DropProposal(proposal=proposal)
    for by_the_gm in (changes.AddGoal("Mine", 3), accept, drop, c.AgreeToGoal(proposal=proposal, who="ada")):
        with refused("the players in it agree"):
            game.do(by_the_gm)
    assert game.do(c.AgreeToGoal(proposal=proposal, who="ada"), by=seat("ada")).state.goals == ()
    [goal] = game.do(c.AgreeToGoal(proposal=proposal, who="cy"), by=seat("cy")).state.goals
    assert (goal.name, goal.difficulty, goal.side) == ("Grab it", 5, None)


def test_the_bots_can_play_one_to_its_end(duel):
    state, rng, dice, check = duel.state, Random(0), SeededDice(b""), step_checker(GAME, 0)
    while waiting := RULES.status(RULES.view(state, PUBLIC)).waiting:
        step = RULES.play(state, seat(waiting[0].seat), bot_command(GAME, state, waiting[0].seat, rng), dice)
        check(state, step)
        state = step.state
    assert state.outcome.reason == "defeat"


@pytest.mark.parametrize(
    ("terms", "agreed"),
    [
        ({"effect": "end", "unique": True}, True),
        ({"effect": "story"}, True),
        ({"effect": "end"}, False),
        ({"effect": "defense", "whom": "bo", "amount": -1, "unique": True}, False),
    ],
)
def test_the_computer_answers_a_proposal_at_once_and_agrees_if_it_is_fair(duel, terms, agreed):
    duel.do(c.ProposeGoal(who="ada", name="Grab it", **terms), by=seat("ada"))
    assert RULES.status(duel.view(PUBLIC)).invited == ("bo",)
    duel.do(bot_command(GAME, duel.state, "bo", Random(0)), by=seat("bo"))
    assert (bool(duel.state.goals), duel.state.proposals) == (agreed, ())


def test_an_eidolon_bonded_while_it_was_left_is_on_its_summoners_side(duel):
    left = duel.state
    duel.state = GAME.campaign.leave(left, ScriptedDice()).state
    ask(duel, p.BondEidolon(seat="bo", ready="spring-hart", replaces="wisp"), GM)
    resumed = GAME.campaign.resume(left, duel.state, ScriptedDice()).state
    assert [(each.name, each.side) for each in resumed.eidolons(resumed.fighter("bo"))] == [("Spring Hart", "foes")]
