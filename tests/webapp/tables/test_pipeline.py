"""The order of a command's stages, with no request anywhere."""

import json

import pytest

from tests.webapp.kit import Group, pushes
from webapp.tables import pipeline
from webapp.tables.access import Caller
from webapp.tables.commands import TABLE_COMMANDS
from webapp.tables.commands.chat import Say
from webapp.tables.handlers import dispatch

THE_GM = Caller("gm", ("gm",), "gm")


@pytest.fixture
def live(site, table):
    return site.services.registry.load(table.id)


@pytest.fixture
def socket(table):
    socket = table.listen("display")
    pushes(socket)
    return socket


def test_a_step_is_stored_before_the_reply_and_broadcast_after_it(site, live, socket):
    seq = pipeline.commit(live, THE_GM, "1", Say("Hello"))
    assert (site.services.store.latest(live.id), pushes(socket)) == (seq, [])
    live.broadcast()
    assert [(push["seq"], "Hello" in push["log"]) for push in pushes(socket)] == [(seq, True)]


def test_steps_that_wait_for_their_broadcast_go_out_together_once_and_in_order(live, socket):
    for word in ("First", "Second"):
        pipeline.commit(live, THE_GM, word, Say(word))
    live.broadcast()
    live.broadcast()
    [push] = pushes(socket)
    assert push["log"].index("First") < push["log"].index("Second")


def test_a_page_that_arrives_before_a_broadcast_does_not_make_the_others_miss_it(table, live, socket):
    pipeline.commit(live, THE_GM, "1", Say("Hello"))
    table.listen("gm")
    assert "Hello" in pushes(socket)[0]["log"]


def test_a_route_broadcasts_when_its_response_is_closed(site, table, socket):
    body = json.dumps({"id": 1, "command": {"type": "say", "text": "Hello"}})
    with site.app.test_request_context(f"{table.url}/commands", method="POST", data=body, headers=table.header("gm")):
        response = site.app.full_dispatch_request()
    assert (response.status_code, pushes(socket)) == (200, [])
    response.close()
    assert "Hello" in pushes(socket)[0]["log"]


def test_preparing_a_step_changes_nothing_until_it_is_committed(site, live):
    table, seq = live.table, live.seq
    commit = pipeline.prepare(live, live.participant(THE_GM), "receipt", Say("/roll 3d6"))
    assert (live.table is table, live.seq, site.services.store.latest(live.id)) == (True, seq, seq)
    assert (live.commit(commit), live.table.dice.used) == (seq + 1, table.dice.used + 3)


def test_each_of_the_tables_commands_has_a_handler():
    assert set(TABLE_COMMANDS) <= dispatch._HANDLERS.keys()


def test_the_log_marks_a_gms_move_only_if_it_was_a_players_to_make(site):
    group = Group(site, "tactics")

    def wait():
        return next(offer for offer in group.api.get().json["offers"] if offer["label"] == "Wait")

    group.gm.do(**wait()["command"])
    assert group.ana.page().count("by the GM") == 1
    group.gm.do(type="assign", seat=wait()["seat"])
    group.gm.do(**wait()["command"])
    page = group.ana.page()
    assert (page.count("</b> waits."), page.count("by the GM")) == (2, 1)
