"""A combined action and bonus dice at a table: bots, absence, the timer, real dice and undo."""

import pytest

from tests.webapp.kit import Group


@pytest.fixture
def group(site, timers):
    """Ana plays Wren, and Tom plays Bastian. Both have strike dice, and there is a hard goal that wins."""
    group = Group(site)
    for who in ("wren", "bastian"):
        group.gm.do(type="adjust", who=who, number="strike", by=6)
    group.gm.do(type="add_goal", name="Sink the bridge", difficulty=12, side="party", effect="end")
    group.goal = group.live.table.game.goals[-1].id
    return group


def action(group):
    return group.live.table.game.action


def rolled_by(group):
    latest = action(group) or group.live.table.game.last_action
    return latest.participants if latest.faces else ()


def lead(group):
    group.ana.do(type="achieve", who="wren", goal=group.goal, skill=0, dice=6, combined=True)


def join(group):
    group.tom.do(type="join_action", who="bastian", action=action(group).id, skill=0, dice=6)


def test_a_bot_answers_a_person_who_leads_and_does_not_roll_for_them(group, timers):
    lead(group)
    group.tom.do(type="bot", seat="bastian")
    assert timers.pending()[0].interval < 2
    assert (timers.run(), action(group).participants, action(group).stage) == (1, ("wren", "bastian"), "gifts")


def test_a_bot_that_leads_gives_people_a_while_and_goes_on_when_they_have_answered(group, timers):
    lead(group)
    group.ana.do(type="bot", seat="wren")
    assert timers.pending()[0].interval == 12
    join(group)
    assert timers.pending()[0].interval < 2
    timers.run(1)
    assert rolled_by(group) == ("wren", "bastian")


def test_a_bot_that_leads_rolls_without_someone_who_never_answers(group, timers):
    lead(group)
    group.ana.do(type="bot", seat="wren")
    timers.run(1)
    assert rolled_by(group) == ("wren",)


@pytest.mark.parametrize("why", ["away", "timer"])
def test_a_leader_who_is_away_or_out_of_time_rolls_with_those_who_have_joined(group, timers, why):
    lead(group)
    join(group)
    if why == "away":
        group.gm.do(type="away", seat="wren")
    else:
        group.gm.do(type="timer", seconds=30)
        timers.run(1)
    assert rolled_by(group) == ("wren", "bastian")


def test_the_leader_throws_all_the_real_dice_and_one_undo_takes_the_whole_action_back(group):
    group.gm.do(type="real_dice")
    before = group.live.table.game
    lead(group)
    join(group)
    group.ana.do(type="answer", decision=group.live.table.game.decisions[0].id, choice="roll")
    pending = group.live.table.dice.pending
    assert (pending.seat, pending.count) == ("wren", 4 + 6 + 4 + 6)
    assert group.tom.command(type="leave_action", who="bastian", action=action(group).id).status_code == 409
    group.ana.do(**group.api.get("wren").json["offers"][0]["command"] | {"faces": "6 " * 20})
    assert group.live.status.over
    group.gm.do(type="undo")
    assert group.live.table.game == before


def test_a_player_adds_bonus_dice_to_their_own_roll_at_once_and_the_gm_can_withdraw_them(group):
    group.ana.do(type="adjust_roll", whose="wren", kind="strike", dice=2, reason="High ground")
    [bonus] = group.live.table.dice.waiting_adjustments
    assert "High ground" in group.tom.page()
    group.gm.do(type="withdraw_adjustment", adjustment=bonus.id)
    assert not group.live.table.dice.waiting_adjustments


@pytest.mark.parametrize("fields", [{"whose": "bastian"}, {"whose": "harrow", "dice": -1}, {"modifier": 1}])
def test_anything_more_than_that_is_asked_of_the_gm(group, fields):
    group.ana.do(**{"type": "adjust_roll", "whose": "wren", "kind": "strike", "dice": 1, "reason": "Luck"} | fields)
    assert group.live.table.proposals.open
    assert not group.live.table.dice.waiting_adjustments


def test_a_reroll_takes_bonus_dice_too(group):
    group.gm.do(type="real_dice")
    group.ana.do(type="maneuver", who="wren", skill=2, dice=1, at_once=True)
    group.ana.do(**group.api.get("wren").json["offers"][0]["command"] | {"faces": "1 3 3"})
    group.ana.do(type="adjust_roll", whose="wren", kind="reroll", dice=2, reason="A lucky charm")
    group.ana.do(type="answer", decision=group.live.table.game.decisions[0].id, choice="wren.0")
    group.ana.do(**group.api.get("wren").json["offers"][0]["command"] | {"faces": "4 5 1"})
    assert action(group).faces == (4, 3, 3, 5, 1)


def test_by_post_a_bot_that_leads_does_not_linger_for_the_invited(group, timers):
    group.gm.do(type="by_post")
    lead(group)
    group.ana.do(type="bot", seat="wren")
    assert timers.pending()[0].interval < 2
