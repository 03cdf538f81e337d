"""Commands and panes by socket, and a first push that repeats nothing."""

import json
import re
from urllib.parse import urlencode

import msgspec
import pytest
from sqlalchemy.exc import OperationalError

from engine.core.game.viewer import GM
from tests.webapp.kit import Group, Site, pushes


def command(socket, command_id="1", offer="", **fields):
    body = {"id": command_id, "command": json.dumps(fields), "offer": offer}
    return socket.emit("command", urlencode(body), callback=True)


def pane(socket, name, serial=1, **form):
    return socket.emit("pane", {"name": name, "serial": serial, "form": urlencode(form)}, callback=True)


def panes_pushed(socket):
    return [each for push in pushes(socket) for each in push.get("panes", ())]


@pytest.fixture
def group(site):
    return Group(site)


def test_a_command_is_played_once_whether_it_comes_by_socket_or_again_by_post(group):
    socket, seq = group.ana.listen(), group.live.seq
    assert [command(socket, type="say", text="Hello") for _ in range(2)] == [{"status": 200, "seq": seq + 1}] * 2
    assert group.ana.ask("commands", id="1", command='{"type": "say", "text": "Hello"}').status_code == 204
    assert (group.live.seq, group.tom.page().count("Hello")) == (seq + 1, 1)


@pytest.mark.parametrize(
    ("fields", "status"),
    [({"type": "fly"}, 400), ({"type": "lock"}, 403), ({"type": "answer", "decision": 99, "choice": "yes"}, 409)],
)
def test_a_refusal_by_socket_is_the_one_that_a_post_gets(group, fields, status):
    posted = group.ana.command(**fields)
    assert command(group.ana.listen(), **fields) == {"status": status, "text": posted.text}
    assert posted.status_code == status


@pytest.mark.parametrize("body", [None, 3, {"command": "{}"}, "", "command=%ff", "command=\ud800"])
def test_a_malformed_message_plays_nothing_and_leaves_the_socket_open(group, body):
    socket, seq = group.ana.listen(), group.live.seq
    handlers = socket.socketio.server.handlers["/"]
    sid = socket.socketio.server.manager.sid_from_eio_sid(socket.eio_sid, "/")
    assert (handlers["command"](sid, body) or {"status": 400})["status"] == 400
    assert handlers["pane"](sid, body) is None
    assert (group.live.seq, command(socket, type="say", text="Hello")["status"]) == (seq, 200)


def test_a_key_that_was_withdrawn_with_no_step_commands_nothing_by_its_open_socket(site, table):
    socket = table.listen("gm")
    site.services.store.access.withdraw_keys(table.id, "gm", sparing="")
    assert command(socket, type="say", text="Hello")["status"] == 403


def test_when_the_database_fails_the_page_is_sent_to_post_instead(site, group, monkeypatch):
    def fail(*_arguments):
        raise OperationalError(None, None, Exception("gone"))

    socket = group.ana.listen()
    monkeypatch.setattr(site.services.store, "append", fail)
    assert not command(socket, type="say", text="Hello")


def test_one_senders_sockets_share_the_limit_on_commands(tmp_path):
    site = Site(tmp_path, command_rate="2/minute")
    table = site.table()
    sockets = [table.listen("gm"), table.listen("gm"), table.listen("gm"), table.listen("wren")]
    replies = [command(socket, str(n), type="say", text="Hello") for n, socket in enumerate(sockets)]
    assert [reply["status"] for reply in replies] == [200, 200, 429, 200]
    assert 0 < replies[2]["retry_after"] <= 60
    site.database.close()


def test_an_open_sheet_comes_in_the_push_when_it_changes_and_only_then(group):
    socket = group.ana.listen()
    opened = pane(socket, "sheet", serial=7, piece="wren")
    assert opened["text"] == group.ana.http.get(f"{group.ana.path}/sheet?piece=wren").text
    group.gm.do(type="say", text="Hello")
    assert panes_pushed(socket) == []

    group.gm.do(type="rename", who="wren", name="Robin")
    [pushed] = panes_pushed(socket)
    assert (pushed["serial"], "Robin" in pushed["text"]) == (7, True)
    assert pushed["text"] == group.ana.http.get(f"{group.ana.path}/sheet?piece=wren").text

    socket.emit("pane", {"name": "sheet"})
    group.gm.do(type="rename", who="wren", name="Lark")
    assert panes_pushed(socket) == []


def test_an_open_pane_shows_no_more_than_its_viewer_may_know_now(site):
    group = Group(site, "tactics")
    unit, socket = group.live.table.game.units[-1], group.ana.listen()
    assert unit.name in pane(socket, "sheet", piece=unit.id)["text"]
    assert pane(socket, "overlay", piece=unit.id)["status"] == 200
    group.gm.do(type="hide", unit=unit.id)
    [sheet] = [each for each in panes_pushed(socket) if each["name"] == "sheet"]
    assert unit.name not in sheet["text"]
    group.gm.do(type="show_scene", scene="f1", private=True)
    assert [each["status"] for each in panes_pushed(socket) if each["name"] == "overlay"] == [409]


def test_an_open_form_is_told_when_its_move_closes_but_not_when_it_was_itself_sent(group):
    offer = next(each for each in group.live.game.rules.offers(group.live.view(GM)) if each.confirm)
    sender, other = group.gm.listen(), group.gm.listen()
    for socket in (sender, other):
        assert offer.key in pane(socket, "compose", offer=offer.key)["text"]
    assert command(sender, offer=offer.key, **msgspec.to_builtins(offer.command))["status"] == 200
    assert (panes_pushed(sender), len(panes_pushed(other))) == ([], 1)
    group.gm.do(type="show_scene", scene="")
    assert [each["status"] for each in panes_pushed(other)] == [409]


def first_push(browser, token, **wanted):
    _, _, table, view = browser.path.split("/")
    app, auth = browser.http.application, {"table": table, "view": view, "csrf": browser.token}
    socket = app.extensions["socketio"].test_client(app, auth=auth, flask_test_client=browser.http)
    socket.emit("sync", {"page": token, **wanted})
    return pushes(socket)[-1]


def token_of(browser):
    return re.search('data-drawn="([^"]+)"', browser.page())[1]


def test_a_gm_screen_that_is_open_from_the_start_is_sent_what_the_page_came_without(group):
    empty = set(re.findall(r'<div id="([\w-]+)"></div>', group.gm.page()))
    sent = first_push(group.gm, token_of(group.gm), gm_screen=True)["regions"]
    assert empty & sent.keys() == {"combatants", "recruits", "waiting", "view-as", "fog-setting"}
    assert "combatant-wren" in sent["combatants"]


def test_a_page_that_was_just_drawn_is_sent_only_what_has_changed_since(group):
    push = first_push(group.ana, token_of(group.ana))
    assert (push["whole"], push["regions"], "log" in push) == (True, {}, False)
    token = token_of(group.ana)
    group.tom.listen()
    assert list(first_push(group.ana, token)["regions"]) == ["presence"]


@pytest.mark.parametrize("since", ["a step", "its use", "nothing, but it is another's"])
def test_a_page_is_sent_everything_if_its_token_no_longer_tells_what_it_has(group, since):
    token = token_of(group.gm if "another" in since else group.ana)
    if since == "a step":
        group.gm.do(type="say", text="Hello")
    elif since == "its use":
        first_push(group.ana, token)
    push = first_push(group.ana, token)
    assert ("board" in push["regions"], "log" in push) == (True, True)
