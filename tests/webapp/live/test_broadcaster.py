import json
import re

import pytest

from tests.webapp.kit import Browser, pushes


def test_a_socket_gets_everything_once_and_then_only_what_changed(table):
    socket = table.listen("display")
    [whole] = pushes(socket)
    assert whole["whole"]
    assert set(whole["regions"]) == {
        "heading",
        "banner",
        "presence",
        "portraits",
        "page-checksum",
        "shown-handout",
        "board",
    }
    table.do("gm", type="award", who="wren")
    table.do("wren", type="say", text="Thanks")
    award, chat = pushes(socket)
    assert (set(award["regions"]), chat["regions"]) == ({"vitals-wren"}, {})
    assert [push["n"] for push in (whole, award, chat)] == [1, 2, 3]


def test_the_gm_screen_is_pushed_only_while_it_is_open_and_catches_up_when_opened(table):
    socket = table.listen("gm")
    pushes(socket)
    table.do("gm", type="rename", who="wren", name="Lark")
    assert "combatant-wren" not in str(pushes(socket))
    socket.emit("screen", True)
    assert "Lark" in pushes(socket)[0]["regions"]["combatants"]
    table.do("gm", type="award", who="wren")
    assert {"combatant-wren", "cells-wren"} & pushes(socket)[0]["regions"].keys() == {"cells-wren"}
    socket.emit("screen", False)
    table.do("gm", type="award", who="wren")
    assert "cells-wren" not in str(pushes(socket))


@pytest.mark.parametrize("key", ["nonsense", "invite", ""])
def test_a_socket_needs_a_key_that_may_see_the_table(table, key):
    assert not table.listen(key).is_connected()


def test_people_are_seen_to_come_and_go(table):
    gm = table.listen("gm")
    pushes(gm)
    wren = table.listen("wren")
    assert "Wren" in pushes(gm)[-1]["regions"]["presence"]
    wren.disconnect()
    assert "Wren" not in pushes(gm)[-1]["regions"]["presence"]


def test_an_open_socket_loses_a_seat_at_once(site, table):
    tom = Browser(site)
    tom.join(table.keys["invite"], "Tom", "pike")
    socket = table.listen(tom.link("own").rpartition("/")[2])
    assert "moves-pike" in pushes(socket)[0]["regions"]["actions"]
    table.do("gm", type="assign", seat="pike")
    assert "moves-pike" not in pushes(socket)[0]["regions"]["actions"]


def test_hidden_numbers_are_in_no_byte_that_a_player_receives(site, table):
    table.do("gm", type="hide", who="harrow")
    browsers, sockets = {}, {}
    for who in ("gm", "wren", "display"):
        browsers[who], sockets[who] = Browser(site), table.listen(who)
        browsers[who].open(f"/join/{table.keys[who]}")
    table.do("gm", type="adjust", who="harrow", number="defense", by=84)
    table.do("gm", type="make_power", who="harrow", name="Undertow", text="A secret")
    table.do("gm", type="adjust", who="wren", number="strike", by=1)

    def received(who):
        browser = browsers[who]
        strike = {"offer": "wren.strike", "command": "{}", "target": "harrow"}
        pages = [browser.http.get(f"{browser.path}{part}") for part in ("", "/sheet?piece=harrow", "/log")]
        replies = [*pages, browser.ask("compose", **strike), table.get(who)]
        return json.dumps(pushes(sockets[who])) + "".join(reply.text for reply in replies)

    secret = re.compile(r"Undertow|[> :]87\b")
    assert {found[-2:] for found in secret.findall(received("gm"))} == {"ow", "87"}
    assert secret.findall(received("wren") + received("display")) == []


def test_what_people_type_stays_text(site, table):
    markup = "<img src=x onerror='a'>\"&"
    tom, gm = Browser(site), Browser(site)
    tom.join(table.keys["invite"], markup, "pike")
    table.do("gm", type="rename", who="wren", name=markup)
    table.do("gm", type="add_goal", name=markup, difficulty=3, story=markup)
    table.do("gm", type="make_power", who="wren", name=markup, text=markup)
    table.do("wren", type="maneuver", who="wren", skill=0, dice=1, text=markup)
    tom.command(type="say", text=markup)
    pages = [gm.open(f"/join/{table.keys['gm']}"), gm.http.get(f"{gm.path}/sheet?piece=wren"), tom.open("/")]
    for page in (*pages, gm.ask("compose", offer="wren.strike")):
        assert "&lt;img src=x" in page.text
        assert "<img src=x" not in page.text


def test_a_move_sends_the_unit_and_not_the_terrain(site):
    table = site.table("tactics")
    socket = table.listen("display")
    assert 'id="terrain"' in pushes(socket)[0]["regions"]["board"]
    [move, *_] = [offer["command"] for offer in table.get().json["offers"] if offer["label"] == "Move"]
    table.do("gm", **move)
    assert set(pushes(socket)[0]["regions"]) == {"banner", f"unit-{move['unit']}"}


def test_a_secret_step_sends_others_nothing_and_leaves_no_gap_in_their_pushes(table):
    wren, gm = table.listen("wren"), table.listen("gm")
    last = pushes(wren)[-1]["n"]
    pushes(gm)
    table.do("gm", type="say", text="/gmroll d20")
    table.do("gm", type="save_page", title="Plans", text="None yet.")
    assert (len(pushes(gm)), pushes(wren)) == (2, [])
    table.do("bastian", type="say", text="/w Wren hush")
    assert (pushes(gm), [push["n"] for push in pushes(wren)]) == ([], [last + 1])
