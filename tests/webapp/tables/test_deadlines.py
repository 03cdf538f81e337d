"""Deadlines at a table that plays by post, and the schedule that keeps them while nobody is there."""

import gc
from random import Random

import pytest

from tests.webapp.files.test_exports import exported, received
from tests.webapp.kit import Browser, Duel, Group, Site, next_move
from webapp.replay.verify import verify
from webapp.storage.alerts import Channel
from webapp.tables.events import DeadlineMissed
from webapp.tables.parts.post import Post
from webapp.tables.schedule import Schedule

HOUR = 3_600_000


@pytest.fixture
def wait(site, clock, timers):
    """Lets time pass with the schedule running, hour by hour."""

    def wait(hours=0, minutes=0):
        for step in [60] * hours + [minutes]:
            clock.add(minutes=step)
            Schedule(site.services.store, site.services.registry).one_round()

    return wait


@pytest.fixture
def duel(site, wait):
    """With a deadline of 8 hours, where one player is to activate a figure."""
    duel = Duel(site, post="8")
    duel.play(until=lambda: awaits_one_activation(duel.live))
    ana_first = duel.live.status.waiting[0].seat == duel.seats[0]
    duel.late, duel.other = (duel.ana, duel.tom) if ana_first else (duel.tom, duel.ana)
    duel.name, duel.other_name = ("Ana", "Tom") if ana_first else ("Tom", "Ana")
    return duel


def awaits_one_activation(live):
    battle = live.table.game
    return battle.stage == "activation" and not battle.decisions and len(live.status.waiting) == 1


def outcomes(live):
    events = (event for entry in live.store.entries_from(live.id, 1, 10**6) for event in entry.events)
    return [(str(missed.name), missed.outcome) for event in events if (missed := event.read(DeadlineMissed))]


def hours_left(live, clock):
    names = {member.id: member.name for member in live.table.people.members}
    running = (each for each in live.table.post.deadlines if each.is_running)
    return {names.get(each.person, each.person): (each.due - clock.ms) / HOUR for each in running}


def test_it_reminds_once_and_then_the_computer_moves_until_the_turn_changes_hands(site, duel, wait, timers, clock):
    live, alerts, person = duel.live, site.services.store.alerts, duel.ids[duel.name]
    alerts.add_channel(Channel("hook", live.id, person, "holder", "https://hooks.invalid/1"))
    due, seats = clock.ms + 8 * HOUR, live.table.people.players
    assert f'data-due="{due}"' in duel.other.page()

    wait(5, 59)
    assert alerts.queued("hook") == []
    wait(0, 1)
    [reminder] = alerts.queued("hook")
    assert (reminder.kind, reminder.at) == ("deadline", due)
    wait(1, 59)
    assert (alerts.queued("hook"), outcomes(live), timers.pending()) == ([reminder], [], [])

    wait(0, 1)
    assert f"The deadline has passed for <b>{duel.name}</b>. The computer plays" in duel.other.page()
    assert timers.run() > 0
    assert hours_left(live, clock)[duel.other_name] == 8
    assert (live.table.post.stand_ins, live.table.people.bots, live.table.people.players) == ((), (), seats)


def test_it_passes_after_a_restart_at_a_table_that_nobody_loads_and_lets_the_table_go(site, duel, wait, timers):
    table_id = duel.live.id
    site.restart()
    wait(5)
    assert table_id not in site.services.registry.loaded()
    wait(3)
    # The server stops again before the computer has moved.
    timers.clear()
    site.restart()
    wait(0, 1)
    assert timers.run() > 0
    live = site.services.registry.load(table_id)
    assert outcomes(live) == [(duel.name, "computer")]
    assert duel.ids[duel.other_name] in [each.person for each in live.table.post.deadlines]

    del live
    timers.clear()
    site.services.registry._recent.clear()
    gc.collect()
    assert table_id not in site.services.registry.loaded()


def test_after_an_outage_it_reminds_first_and_leaves_an_hour(duel, wait, clock):
    clock.add(hours=30)
    wait()
    assert (outcomes(duel.live), hours_left(duel.live, clock)) == ([], {duel.name: 1})


def test_of_two_servers_only_one_acts(site, duel, wait, clock, tmp_path):
    other = Site(tmp_path)
    behind = other.services.registry.load(duel.live.id)
    wait(7)
    clock.add(hours=1)
    assert other.services.store.summaries.claim(behind.id, clock.ms, clock.ms + 60_000)
    wait()
    assert outcomes(duel.live) == []

    # That one stopped before it had acted.
    wait(0, 1)
    Schedule(other.services.store, other.services.registry).one_round()
    assert outcomes(duel.live) == [(duel.name, "computer")]
    other.database.close()


def test_chat_and_toying_with_a_seat_gain_no_time(duel, wait, clock):
    seat = duel.live.status.waiting[0].seat
    wait(7)
    duel.late.do(type="say", text="Nearly there")
    for command in ({"type": "stand"}, {"type": "sit"}, {"type": "bot"}, {"type": "bot", "on": False}):
        duel.late.do(seat=seat, **command)
    assert hours_left(duel.live, clock) == {duel.name: 1}


def test_moves_put_it_off_by_a_quarter_of_an_hour_each_and_by_an_hour_at_most(duel, wait, clock):
    seat, kind = duel.live.status.waiting[0].seat, duel.live.game.rules.order_kinds[0]
    wait(7, 50)
    for turn in range(7):
        duel.late.do(type="order", seat=seat, kind=kind.id, choice=kind.choices[turn % 2].id)
        assert outcomes(duel.live) == []
        wait(0, 10)
    assert outcomes(duel.live) == [(duel.name, "computer")]


def test_a_proposal_stops_its_makers_time_and_is_dropped_if_nobody_answers(duel, wait, clock):
    wait(3)
    duel.late.do(type="real_dice")
    assert hours_left(duel.live, clock) == {duel.other_name: 8}
    wait(8)
    assert outcomes(duel.live) == [(duel.other_name, "declined")]
    assert (duel.live.table.dice.physical, hours_left(duel.live, clock)) == (False, {duel.name: 5})


def test_someone_who_comes_back_takes_over_from_the_computer(duel, wait, timers, clock):
    wait(8)
    duel.late.do(type="say", text="Here I am")
    assert (timers.pending(), hours_left(duel.live, clock)) == ([], {duel.name: 0.25})


def test_a_table_that_everyone_has_left_stops_until_someone_is_back(site, duel, wait, timers, clock):
    for _ in range(12):
        wait(8)
        timers.run()
    missed = outcomes(duel.live)
    assert missed[-1][1] == "suspended"
    assert all(sum(each == name and how != "suspended" for each, how in missed) <= 2 for name in ("Ana", "Tom"))
    assert (duel.live.status.over, site.services.store.summaries.due(2**62, 1)) == (False, [])
    assert "Deadline suspended" in duel.ana.page()

    duel.ana.do(type="say", text="Sorry!")
    assert set(hours_left(duel.live, clock).values()) == {8}


def test_nobody_is_timed_until_there_is_someone_to_keep_waiting(site, wait):
    host = Browser(site)
    host.submit("/tables", ruleset="confrontation", solo="ford", post="8")
    assert site.services.registry.load(host.path.split("/")[2]).table.post.deadlines == ()


def test_the_computer_deploys_for_someone_who_is_late(site, wait, timers):
    duel = Duel(site, post="8")
    wait(8)
    assert timers.run() > 0
    assert {how for _, how in outcomes(duel.live)} == {"computer"}
    assert ("The Lantern Watch</b> deploys" in duel.ana.page(), duel.live.table.post.stand_ins) == (True, ())


def test_the_computer_cannot_bring_an_army(site, wait, timers):
    ana, tom = Browser(site), Browser(site)
    ana.submit("/duel/confrontation", points="300", battlefield="sample:ford", post="8")
    live = site.services.registry.load(ana.path.split("/")[2])
    first, second = (each.seat for each in live.status.waiting)
    ana.submit(ana.path, name="Ana", seat=first)
    tom.join(ana.link("invite").rsplit("/", 1)[1], "Tom", second)
    wait(30)
    assert (outcomes(live), timers.pending()) == ([("Ana", "overdue"), ("Tom", "overdue")], [])


@pytest.fixture
def group(site, wait):
    group = Group(site)
    group.gm.do(type="by_post", hours=8)
    return group


def test_real_dice_that_are_not_typed_are_rolled_from_the_seed(group, wait, tmp_path):
    group.gm.do(type="real_dice")
    while not group.live.table.dice.pending:
        group.ana.do(**next_move(group.live, Random(0), "wren"))
    wait(8)
    assert (outcomes(group.live), group.live.table.dice.pending) == ([("Ana", "rolled")], None)
    assert group.live.store.command_and_rolls(group.live.id, group.live.seq)[1][0].faces

    group.gm.do(type="export")
    (tmp_path / "table.zip").write_bytes(exported(group.gm))
    findings = verify(tmp_path / "table.zip", group.api.site.services.registry.games)
    assert (findings.dice > 0, findings.uncompared) == (True, [])


def test_one_missed_deadline_rolls_all_the_real_dice_that_a_move_needs_of_its_player(site, wait):
    group, rng = Group(site, "tactics"), Random(0)
    live, rolled = group.live, ()
    group.gm.do(type="by_post", hours=8)
    group.gm.do(type="real_dice")
    while len(rolled) < 2:
        group.gm.do(**next_move(live, rng))
        while pending := live.table.dice.pending:
            wait(8)
            rolled = live.store.command_and_rolls(live.id, live.seq)[1]
            assert not live.table.dice.pending or live.table.dice.pending.seat != pending.seat


def test_a_question_takes_its_default_and_no_more(group, wait, timers):
    for who in ("wren", "bastian"):
        group.gm.do(type="adjust", who=who, number="strike", by=6)
    group.gm.do(type="add_goal", name="Sink the bridge", difficulty=30, side="party", effect="end")
    group.ana.do(type="achieve", who="wren", goal=group.live.table.game.goals[-1].id, skill=0, dice=6, combined=True)
    assert group.live.table.game.decisions
    wait(8)
    assert outcomes(group.live)[0] == ("Ana", "default")
    assert "Time is up: Wren takes the default." in group.tom.page()
    assert group.ids["Ana"] not in [each.person for each in group.live.table.post.stand_ins]


def test_the_computer_plays_the_gms_turn_and_an_undo_gives_a_new_deadline(group, wait, timers, clock):
    live, rng = group.live, Random(0)
    while list(hours_left(live, clock)) != ["gm"] or live.table.game.decisions:
        group.gm.do(**next_move(live, rng))
    wait(8)
    assert (outcomes(live), timers.run(1)) == ([("GM", "computer")], 1)
    group.gm.do(type="undo")
    deadline = {"name": "GM", "due": clock.ms + 8 * HOUR, "state": "running"}
    assert group.api.get("display").json["by_post"] == {"hours": 8, "deadlines": [deadline]}
    assert (timers.pending(), hours_left(live, clock)) == ([], {"gm": 8})


def test_the_computer_never_begins_a_fight_for_the_gm(site, wait, timers):
    gm = Browser(site)
    gm.submit("/tables", ruleset="anima", post="8")
    Browser(site).join(gm.link("invite").rsplit("/", 1)[1], "Ana", "wren")
    wait(20)
    live = site.services.registry.load(gm.path.split("/")[2])
    assert (outcomes(live), live.status.preparing, timers.pending()) == ([("GM", "overdue")], True, [])


def test_taking_a_move_back_gains_no_new_deadline(site, wait, clock):
    duel = Duel(site, post="8")
    live, rng, browsers = duel.live, Random(0), {duel.ids["Ana"]: duel.ana, duel.ids["Tom"]: duel.tom}
    while True:
        deadline = live.table.post.deadlines[0]
        wait(0, 5)
        browsers[deadline.person].do(**next_move(live, rng, deadline.seats[0]))
        if live.table.history.action.retractable and not live.table.post.deadline_of(deadline.person):
            break
    browsers[deadline.person].do(type="retract")
    assert live.table.post.deadline_of(deadline.person).due == deadline.due < clock.ms + 8 * HOUR


def test_at_the_open_table_there_is_no_computer_so_the_table_waits(site, wait, timers):
    group = Group(site, "open", scenario="cellar")
    group.gm.do(type="by_post", hours=8)
    assert group.live.table.post.deadlines == ()
    group.gm.do(type="add_entry", name="The tide", value=10)
    group.gm.do(type="next_turn")
    wait(20)
    assert ([how for _, how in outcomes(group.live)], timers.pending()) == (["overdue"], [])


def test_an_export_arrives_with_its_setting_and_nobody_on_the_clock(group, elsewhere, wait, timers):
    wait(8)
    group.gm.do(type="export")
    assert group.live.table.post.stand_ins
    gm, live = received(elsewhere, exported(group.gm))
    assert live.table.post == Post(on=True, hours=8)
    assert "By post" in gm.http.get("/").text.split('class="my-tables"')[1].split("</ul>")[0]


def test_by_post_the_computer_plays_on_after_a_restart_with_nobody_there(site, wait, timers):
    group = Group(site)
    group.gm.do(type="by_post")
    group.ana.do(type="bot", seat="wren")
    timers.clear()
    site.restart()
    wait(0, 1)
    assert timers.run() > 0
    assert site.services.store.latest(group.live.id) > group.live.seq
    assert site.services.store.summaries.due(2**62, 1) == []
