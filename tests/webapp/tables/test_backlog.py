from contextlib import ExitStack

import gevent.event
import pytest

from webapp.tables.backlog import MAX_WAITING, MAX_WAITING_A_TABLE, Backlog, Busy


def status_at(backlog, table_id):
    try:
        with backlog.admitting(table_id):
            return 200
    except Busy as busy:
        return busy.status


def test_a_full_server_turns_a_command_away_unplayed_and_takes_it_once_there_is_room(site, table):
    with ExitStack() as waiting:
        for n in range(MAX_WAITING):
            waiting.enter_context(site.services.backlog.admitting(f"table {n}"))
        reply = table.post("gm", {"type": "say", "text": "Hello"}, id="once")
        by_socket = table.listen("gm").emit("command", 'command={"type":"say","text":"Hello"}', callback=True)
    assert (reply.status_code, reply.headers["Retry-After"], "too busy" in reply.json["error"]) == (503, "1", True)
    assert (by_socket["status"], by_socket["retry_after"]) == (503, 1)
    assert table.post("gm", {"type": "say", "text": "Hello"}, id="once").json == {"seq": 2}


def test_one_slow_table_is_turned_away_alone():
    backlog = Backlog()
    with ExitStack() as waiting:
        for _ in range(MAX_WAITING_A_TABLE):
            waiting.enter_context(backlog.admitting("slow"))
        assert (status_at(backlog, "slow"), status_at(backlog, "other")) == (429, 200)
    assert status_at(backlog, "slow") == 200


def test_a_command_that_fails_gives_its_place_back():
    backlog = Backlog()
    for n in range(MAX_WAITING):
        with pytest.raises(ZeroDivisionError), backlog.admitting(f"table {n}"):
            _ = 1 / 0
    assert status_at(backlog, "other") == 200


def test_a_table_waits_for_its_push_once_and_a_stuck_push_holds_up_no_other():
    backlog, pushed, released = Backlog(in_background=True), [], gevent.event.Event()

    def first():
        pushed.append("first")

    def second():
        pushed.append("second")

    for broadcast in (released.wait, first, second, first):
        backlog.push(broadcast)
    assert pushed == []
    gevent.idle()
    assert pushed == ["first", "second"]
    released.set()


def test_pushes_that_wait_count_towards_the_limit():
    backlog = Backlog(in_background=True)
    for _ in range(MAX_WAITING):
        backlog.push(lambda: None)
    assert status_at(backlog, "other") == 503
    gevent.idle()
    assert status_at(backlog, "other") == 200
