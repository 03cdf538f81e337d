"""Who is told, and when."""

from random import Random

from tests.webapp.kit import Group, next_move
from webapp.alerts import transport
from webapp.storage.store import now
from webapp.tables.awaited import everyone_awaited


def test_someone_who_is_away_is_told_once_for_each_wait(duel, clock):
    clock.wait(30)
    assert duel.hook.texts == []
    duel.hand_over()
    clock.wait(3)
    (text,) = duel.hook.texts
    task = duel.live.status.waiting[0].task
    assert text.startswith(f"For {duel.name} at “{duel.live.table.title}”: Your move: {task}")

    duel.mover.do(type="say", text="Well?")
    duel.other.listen().disconnect()
    clock.wait(60)
    assert len(duel.hook.got) == 1

    # The next wait begins before the server has looked again.
    duel.hand_back()
    duel.hand_over()
    clock.wait(3)
    assert len(duel.hook.got) == 2


def test_a_new_wait_is_told_however_many_steps_follow_it_before_the_server_looks(duel, clock):
    duel.hand_over()
    clock.wait(3)
    duel.hand_back()
    duel.hand_over()
    for _ in range(12):
        duel.mover.do(type="say", text="Well?")
    clock.wait(3)
    assert len(duel.hook.got) == 2


def test_a_move_that_is_made_while_its_alert_is_on_its_way_counts_as_coming_back(duel, clock, monkeypatch):
    send = transport.send

    def send_and_be_answered(*arguments):
        outcome = send(*arguments)
        monkeypatch.setattr(transport, "send", send)
        duel.hand_back()
        return outcome

    monkeypatch.setattr(transport, "send", send_and_be_answered)
    duel.hand_over()
    clock.wait(3)
    duel.hand_over()
    clock.wait(3)
    assert len(duel.hook.got) == 2


def test_an_alert_is_dropped_if_its_wait_ends_before_it_leaves(duel, clock):
    duel.hand_over()
    clock.wait(1)
    duel.hand_back()
    clock.wait(30)
    assert duel.hook.texts == []


def test_someone_who_is_looking_is_told_only_once_their_last_page_is_out_of_sight(duel, clock):
    phone, laptop = duel.other.listen(), duel.other.listen()
    duel.other.listen(view="display")
    duel.hand_over()
    clock.wait(20)
    laptop.disconnect()
    clock.wait(20)
    phone.emit("hidden")
    clock.wait(2)
    phone.emit("sync")
    clock.wait(20)
    assert duel.hook.texts == []
    phone.emit("hidden")
    clock.wait(12)
    assert len(duel.hook.got) == 1


def test_a_page_that_connects_in_the_background_is_not_looking(duel, clock):
    duel.other.listen().emit("sync", {"hidden": True})
    duel.hand_over()
    clock.wait(3)
    assert len(duel.hook.got) == 1


def test_a_burst_is_one_alert_that_holds_nothing_that_was_said(duel, clock):
    duel.other.ask("alerts/kinds", kind=["move", "whisper", "chat"])
    duel.mover.do(type="say", text=f"/w {duel.name} Midnight")
    clock.wait(1)
    duel.mover.do(type="say", text="Noon")
    duel.hand_over()
    clock.wait(30)
    (text,) = duel.hook.texts
    assert "Your move" in text
    assert text.endswith("Someone has whispered to you. There is something new in the chat.")
    assert "Midnight" not in text

    duel.mover.do(type="say", text="Hello?")
    clock.wait(30)
    assert len(duel.hook.got) == 1
    page = duel.other.listen()
    clock.wait(2)
    duel.mover.do(type="say", text="There you are")
    clock.wait(2)
    page.disconnect()
    clock.wait(30)
    assert len(duel.hook.got) == 1
    duel.mover.do(type="say", text="Gone again?")
    clock.wait(3)
    assert duel.hook.texts[1].endswith("”: There is something new in the chat.")


def test_a_person_hears_only_of_what_they_chose(duel, clock):
    duel.other.ask("alerts/kinds", kind=["end"])
    duel.mover.do(type="say", text=f"/w {duel.name} Midnight")
    duel.hand_over()
    clock.wait(5)
    assert duel.hook.texts == []
    duel.other.do(type="end")
    duel.mover.do(type="consent", proposal=duel.live.table.proposals.open.id, agree=True)
    clock.wait(30)
    (text,) = duel.hook.texts
    assert text.endswith(f"The game is over. {duel.live.status.result}")


def test_a_whisper_to_someone_else_is_no_news(site, receiver, clock):
    group = Group(site)
    for name, browser in (("ana", group.ana), ("tom", group.tom), ("gm", group.gm)):
        browser.do(type="alerts", url=receiver.inbox(name).url)
    group.gm.do(type="say", text="/w Ana Midnight")
    clock.wait(5)
    assert [len(receiver.inbox(name).got) for name in ("ana", "tom", "gm")] == [1, 0, 0]


def test_a_proposal_waits_for_the_opponent(duel, clock):
    duel.mover.do(type="export")
    clock.wait(3)
    assert duel.hook.texts[0].endswith("Your move: answer a proposal.")


def test_a_reminder_says_how_long_is_left_unless_the_wait_is_over(duel, clock):
    duel.hand_over()
    clock.wait(30)
    person, alerts = duel.table.ids[duel.name], duel.live.store.alerts
    alerts.remind(duel.live.id, person, now() + 6 * 3600 * 1000)
    clock.wait(1)
    assert duel.hook.texts[1].endswith("The deadline is in about 6 hours.")
    alerts.remind(duel.live.id, person, now() + 3600 * 1000)
    duel.hand_back()
    clock.wait(30)
    assert len(duel.hook.got) == 2


def test_a_seats_key_and_the_gm_are_each_called_for_their_own_seats(site, receiver, clock):
    table, rng = site.table(), Random(0)
    live = site.services.registry.load(table.id)
    for who in (*table.seats, "gm"):
        table.do(who, type="alerts", url=receiver.inbox(who).url)

    def awaited():
        return [each.person for each in everyone_awaited(live.table, live.game, by_key=table.seats)]

    assert "gm" not in awaited()
    clock.wait(5)
    assert [who for who in (*table.seats, "gm") if receiver.inbox(who).got] == []
    while "gm" not in awaited():
        table.do(live.status.waiting[0].seat, **next_move(live, rng))
    clock.wait(5)
    assert receiver.inbox("gm").texts[0].startswith("For GM at “The Toll Bridge”: Your move: ")


def test_a_step_that_was_stored_just_before_a_restart_is_told_after_it(site, duel, clock):
    duel.hand_over()
    site.restart(alert_hosts=("127.0.0.1",))
    clock.restarted()
    clock.wait(3)
    site.restart(alert_hosts=("127.0.0.1",))
    clock.restarted()
    clock.wait(60)
    assert len(duel.hook.got) == 1
