"""Setting alerts up, keeping their addresses secret, and ending them."""

import io
import json
import sqlite3
import zipfile
from contextlib import closing
from urllib.parse import urlencode

import pytest

from tests.alert_receiver import SECRET
from tests.webapp.kit import Browser, Group, pushes


def webhook_of(table, who):
    return table.site.http.get(f"{table.url}/alerts", headers=table.header(who)).json["webhook"]


def rows_holding(site, text):
    with closing(sqlite3.connect(site.path)) as database:
        return [line.split('"')[1] for line in database.iterdump() if text in line]


def test_the_command_works_by_the_api_by_post_and_by_socket_and_leaves_no_trace(site, receiver):
    group, url = Group(site), receiver.inbox("hook").url
    table, seq, socket = group.api, group.live.seq, group.tom.listen()
    assert table.do("gm", type="alerts", url=url) == seq
    group.ana.do(type="alerts", url=url)
    form = urlencode({"command": json.dumps({"type": "alerts", "url": url})})
    assert socket.emit("command", form, callback=True) == {"status": 200, "seq": seq}
    assert rows_holding(site, SECRET) == ["alert_channels"] * 3
    assert webhook_of(table, "gm") == {"host": "127.0.0.1", "paused": False, "problem": ""}
    assert "your webhook at 127.0.0.1" in group.tom.page("/alerts")

    group.gm.do(type="export")
    with group.gm.http.get(f"{group.gm.path}/export") as reply, zipfile.ZipFile(io.BytesIO(reply.data)) as export:
        exported = [export.read(name).decode() for name in export.namelist()]
    shown = [table.get().text, group.gm.page(), group.ana.page(), group.ana.page("/alerts"), str(pushes(socket))]
    assert SECRET not in "".join(shown + exported)

    table.do("gm", type="alerts", url=None)
    assert webhook_of(table, "gm") is None
    assert len(rows_holding(site, SECRET)) == 2


@pytest.mark.parametrize(
    ("who", "fields", "status"),
    [
        ("display", {"url": "https://example.org/"}, 403),
        ("invite", {"url": "https://example.org/"}, 403),
        ("wren", {}, 400),
        ("wren", {"url": [SECRET]}, 400),
        ("wren", {"url": SECRET}, 400),
        ("wren", {"url": None, "seat": "odile"}, 400),
        ("wren", {"url": f"http://example.org/{SECRET}"}, 422),
    ],
)
def test_a_bad_command_is_refused_without_quoting_it(site, table, who, fields, status):
    reply = table.post(who, {"type": "alerts", **fields})
    assert (reply.status_code, SECRET in reply.text) == (status, False)
    assert rows_holding(site, 'INTO "alert_') == []


def test_the_command_cannot_be_proposed(site, duel):
    reply = duel.mover.command(type="propose", change={"type": "alerts", "url": duel.hook.url})
    assert (reply.status_code, rows_holding(site, SECRET)) == (400, ["alert_channels"])


def test_a_subscription_passes_the_same_guard_and_needs_real_keys(duel, receiver):
    good = receiver.inbox("phone").subscription
    changes = ({"endpoint": "http://push.example.test/"}, {"p256dh": "B" * 87}, {"auth": "é" * 22}, {"auth": ""})
    assert [duel.other.ask("alerts/browser", **good | each).status_code for each in changes] == [422, 400, 400, 400]


def test_removing_a_member_ends_their_alerts(site, receiver, clock):
    group = Group(site)
    group.ana.do(type="alerts", url=receiver.inbox("ana").url)
    group.gm.do(type="say", text="/w Ana Goodbye")
    clock.wait(1)
    group.gm.do(type="remove_member", member=group.ids["Ana"])
    clock.wait(1)
    assert rows_holding(site, SECRET) == []
    clock.wait(5)
    assert receiver.inbox("ana").got == []


def test_withdrawing_a_link_ends_the_alerts_that_were_set_up_with_it_and_no_others(site, receiver, clock):
    group, thief = Group(site), Browser(site)
    own, stolen = receiver.inbox("own"), receiver.inbox("stolen")
    group.ana.ask("alerts/browser", **own.subscription)
    thief.open(group.ana.link("own"))
    thief.do(type="alerts", url=stolen.url)
    group.ana.ask("links", replace="own")
    group.gm.do(type="say", text="/w Ana Midnight")
    clock.wait(5)
    assert (len(own.got), len(stolen.got)) == (1, 0)
    assert rows_holding(site, stolen.url) == []


def test_deleting_a_table_deletes_its_alerts(site, duel, clock):
    duel.other.listen()
    duel.hand_over()
    clock.wait(3)
    assert len(set(rows_holding(site, 'INTO "alert_'))) == 4
    site.services.upkeep.delete_table(duel.live.id)
    clock.wait(30)
    assert (rows_holding(site, duel.live.id), duel.hook.got) == ([], [])
