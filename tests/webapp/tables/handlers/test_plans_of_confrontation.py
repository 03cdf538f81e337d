"""A turn that is planned ahead, at a table that plays by post. Tom plans while Ana's captain acts."""

import json

import pytest

from tests.webapp.kit import Duel, Group, pushes

CARDS = {"watch": ["card-1", "card-2", "card-3"], "brood": ["card-4", "card-5", "card-6"]}


@pytest.fixture
def group(site):
    group = Group(site, "confrontation")
    group.gm.do(type="by_post", on=True)
    return with_the_captain_to_act(group)


def with_the_captain_to_act(group):
    players = {"watch": group.ana, "brood": group.tom}
    # Ana starts, whoever wins the Tactical roll.
    group.ana.do(type="order", seat="watch", kind="lead", choice="default")
    group.tom.do(type="order", seat="brood", kind="lead", choice="second")
    for army, player in players.items():
        player.do(type="order_cards", army=army, cards=CARDS[army])
    group.ana.do(type="answer", decision=battle(group).decisions[0].id, choice="top")
    return group


def battle(group):
    return group.live.table.game


def plan_a_walk(group):
    group.tom.do(type="plan_turn", army="brood", choice="top")
    group.tom.do(type="move", figure="troll-1", to="50,20")
    group.tom.do(type="end_turn", army="brood")


def test_neither_the_enemy_nor_the_gm_is_sent_anything_of_a_plan_or_of_its_drags(group):
    anas, gms, toms = group.ana.listen(), group.gm.listen(), group.tom.listen()
    toms.emit("gesture", {"kind": "drag", "piece": "troll-1", "points": [[50, 20]]})
    plan_a_walk(group)
    assert "Mire Troll walks." in group.tom.page()
    for heard in (json.dumps(pushes(anas)), json.dumps(pushes(gms)), group.ana.page(), group.gm.page()):
        assert "Mire Troll walks." not in heard
        assert '"kind": "drag"' not in heard
    anas.emit("gesture", {"kind": "drag", "piece": "captain-1", "points": [[15, 26]]})
    assert '"kind": "drag"' in json.dumps(pushes(toms))


def test_a_proposal_that_would_set_the_enemys_plan_off_shows_nothing_of_it(site):
    proposals = []
    for has_planned in (False, True):
        duel = Duel(site, post="0")
        duel.play(until=lambda duel=duel: battle(duel).stage == "order")
        with_the_captain_to_act(duel)
        if has_planned:
            x, y = battle(duel).figure("troll-1").at
            duel.tom.do(type="plan_turn", army="brood", choice="top")
            duel.tom.do(type="move", figure="troll-1", to=f"{x - 2},{y}")
            duel.tom.do(type="end_turn", army="brood")
        duel.ana.do(type="skip", army="watch")
        proposal = duel.live.table.proposals.open
        proposals.append((proposal.consequences, proposal.open_ended, proposal.sketch))
    assert proposals[1] == proposals[0]
    duel.tom.do(type="consent", proposal=proposal.id, agree=True)
    assert battle(duel).figure("troll-1").at == pytest.approx((x - 2, y))


def test_a_turn_that_the_enemys_plan_hands_straight_back_has_a_whole_deadline(group, clock):
    group.gm.do(type="by_post", hours=8)
    plan_a_walk(group)
    clock.add(hours=7)
    group.ana.do(type="end_turn", army="watch")
    [deadline] = group.live.table.post.deadlines
    assert (deadline.person, deadline.due - clock.ms) == (group.ids["Ana"], 8 * 3_600_000)


def test_a_plan_survives_a_restart_and_comes_back_with_an_undo_but_not_with_the_enemys_own(site, group):
    plan_a_walk(group)
    site.restart()
    group.api.do("watch", type="end_turn", army="watch")
    live = site.services.registry.load(group.api.id)
    assert live.table.game.figure("troll-1").at == (50, 20)
    assert group.api.post("watch", {"type": "retract"}).status_code != 200
    group.api.do("gm", type="undo")
    assert (live.table.game.figure("troll-1").at, len(live.table.game.plans)) == ((56, 20), 1)


def test_undo_goes_past_a_plan_to_the_last_move_and_drops_the_plan(group):
    group.ana.do(type="move", figure="captain-1", to="12,33")
    plan_a_walk(group)
    group.gm.do(type="undo")
    assert (battle(group).figure("captain-1").deeds, battle(group).plans) == ((), ())


def test_with_real_dice_a_planned_roll_is_asked_of_the_player_who_planned_it(group):
    x, y = battle(group).figure("captain-1").at
    # Half of each base's width.
    group.gm.do(type="put", figure="troll-1", to=f"{x},{y + 1.25 + 1.875}")
    group.gm.do(type="real_dice")
    group.tom.do(type="plan_turn", army="brood", choice="top")
    group.tom.do(type="disengage", figure="troll-1")
    group.tom.do(type="end_turn", army="brood")
    group.ana.do(type="end_turn", army="watch")
    pending = group.live.table.dice.pending
    assert pending.seat == "brood"
    group.tom.do(type="faces", throw=pending.id, faces="1")
    assert (battle(group).figure("troll-1").deeds, battle(group).lead) == (("stuck",), "watch")
