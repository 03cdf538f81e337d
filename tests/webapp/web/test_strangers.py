"""Every route and socket event, tried by people who have no business there."""

import re

import pytest

from tests.webapp.kit import Browser, Group, Site, picture
from tests.webapp.owner import Owner
from webapp.folders import static_files
from webapp.live import broadcaster

# By endpoint and view, all that a key opens at its own table. Anything else must be refused.
WATCHING = {
    f"table.{name}"
    for name in ("page", "compose", "overlay", "sheet", "point", "log", "search", "board_text", "shortcuts")
}
WATCHING |= {"replays.page", "replays.frame", "replays.mark_watched", "replays.battle_report", "at_table.choices"}
WATCHING |= {"house_rules.listed", "house_rules.page", "journal.ids", "table.mark_news_read"}
WATCHING |= {"table.menu", "table.tab", "table.emblem", "table.whispers_received"}
PLAYING = WATCHING | {"table.command", "pictures.upload", "writing.notes", "at_table.use", "at_table.edit_own"}
PLAYING |= {"rolls_by_hand.dialog", "table.campaign", "journal.preview", "journal.search_pages", "journal.titles"}
PLAYING |= {"dice_tray.odds", "dice_tray.saved", "dice_tray.editor", "dice_tray.roll", "dice_tray.forecast"}
PLAYING |= {"alerts.dialog", "alerts.change"}
OPEN_TO = {
    "nobody": set(),
    "another table": set(),
    "display": {
        ("api.table", ""),
        ("map_pieces.listed", ""),
        ("dice.page", ""),
        ("dice.record", ""),
        *((endpoint, "display") for endpoint in WATCHING),
    },
}
OPEN_TO["wren"] = (
    OPEN_TO["display"]
    | {("api.command", ""), ("api.alerts", ""), ("joining.links", "play"), ("dice.reveal", "")}
    | {(endpoint, view) for endpoint in PLAYING for view in ("play", "handouts")}
)
SECRET = "Midnight"


@pytest.fixture
def group(site):
    group = Group(site)
    group.picture = group.gm.upload(picture()).text
    group.gm.do(type="save_page", title=SECRET, picture=group.picture)
    group.page = group.live.seq
    group.gm.do(type="say", text=f"/w Tom {SECRET}")
    group.gm.ask("notes", text=SECRET)
    group.gm.do(type="export")
    return group


def key_for(site, group, who):
    return {"nobody": "", "another table": site.table().keys["gm"]}.get(who, group.api.keys.get(who))


def table_routes(site, group):
    """Each with every view that it takes."""
    urls = site.app.url_map.bind("localhost")
    for rule in (rule for rule in site.app.url_map.iter_rules() if "table_id" in rule.arguments):
        views = ("gm", "play", "display", "handouts", "as-wren") if rule.arguments & {"mode", "view"} else ("",)
        for view in views[:2] if rule.endpoint == "joining.links" else views:
            values = {
                "table_id": group.api.id,
                "mode": view,
                "view": view,
                "name": group.picture,
                "page_id": group.page,
                **({"action": "kinds"} if rule.endpoint == "alerts.change" else {}),
                "scene_id": group.live.table.fight.scene_id,
            }
            for method in rule.methods - {"HEAD", "OPTIONS"}:
                yield (
                    rule.endpoint,
                    view,
                    method,
                    urls.build(rule.endpoint, {k: values[k] for k in rule.arguments}, method),
                )


@pytest.mark.parametrize("who", OPEN_TO)
def test_each_of_a_tables_routes_opens_only_to_those_it_is_for(site, group, who):
    key, browser, opened = key_for(site, group, who), Browser(site), set()
    browser.open(f"/join/{key}")
    query = {"seq": 1, "purpose": "bring", "piece": "wren"}
    form = {
        "command": '{"type": "say", "text": "Hi"}',
        "purpose": "bring",
        "seat": "wren",
        "source": "",
        "offer": "none",
    }
    for endpoint, view, method, url in table_routes(site, group):
        body = {"json": {"id": "1", "command": {"type": "say", "text": "Hi"}}} if "api" in endpoint else {"data": form}
        body = {"data": {"command": form["command"]}} if endpoint == "table.command" else body
        by_key = "api" in endpoint or endpoint in ("map_pieces.listed", "map_pieces.by_key")
        headers = {"X-CSRFToken": browser.token} | ({"Authorization": f"Bearer {key}"} if by_key else {})
        with browser.http.open(url, method=method, query_string=query, headers=headers, **body) as reply:
            assert (reply.status_code < 500, SECRET.encode() in reply.data) == (True, False), url
            opened |= {(endpoint, view)} if reply.status_code not in (401, 403, 404) else set()
    assert opened == OPEN_TO[who]


@pytest.mark.parametrize("who", OPEN_TO)
def test_no_key_opens_anothers_library(site, group, who):
    thing, browser = Owner(site).new("anima", "scenario", "sample:toll-bridge/"), Browser(site)
    browser.open(f"/join/{key_for(site, group, who)}")
    values = {"item_id": thing.id, "upload_id": thing.id, "extension": "fraytable", "name": group.picture}
    game = [
        r
        for r in site.app.url_map.iter_rules()
        if r.rule.startswith("/library") and r.arguments & {"item_id", "upload_id", "name"}
    ]
    for rule, method in ((each, method) for each in game for method in each.methods - {"HEAD", "OPTIONS"}):
        url = site.app.url_map.bind("localhost").build(rule.endpoint, {k: values[k] for k in rule.arguments}, method)
        reply = browser.http.open(
            url, method=method, json={"do": "remove", "at": "", "layout": 0}, headers={"X-CSRFToken": browser.token}
        )
        assert reply.status_code in (404, 409), url
    assert (len(game) > 7, "Toll Bridge" in thing.page()) == (True, True)


@pytest.mark.parametrize("who", OPEN_TO)
def test_each_socket_event_opens_only_to_those_it_is_for(site, who):
    group = Group(site, "tactics")
    group.gm.do(type="save_page", title=SECRET, text=SECRET)
    events = set(site.app.extensions["socketio"].server.handlers["/"])
    assert events == {"connect", "disconnect", "sync", "hidden", "screen", "pane", "command", "gesture"}
    watcher, socket = (
        group.gm.listen(),
        group.api.listen({"wren": "first"}.get(who) or key_for(site, group, who) or "-"),
    )
    assert socket.is_connected() == (who in ("display", "wren"))
    if socket.is_connected():
        socket.emit("gesture", {"kind": "ping", "points": [[1, 1]]})
        socket.emit("screen", True)
        said = socket.emit("command", 'command={"type":"say","text":"Hello"}', callback=True)
        undone = socket.emit("command", 'command={"type":"show_now","handout":1}', callback=True)
        assert (said["status"], undone["status"]) == (200 if who == "wren" else 403, 403)
        received = str(socket.get_received())
        assert (SECRET in received, "combatant-" in received) == (False, False)
    assert ("gesture" in [message["name"] for message in watcher.get_received()]) == (who == "wren")


def test_every_form_needs_its_token_and_no_other_site_can_post(site, group):
    for endpoint, _, method, url in table_routes(site, group):
        if method == "POST" and "api" not in endpoint:
            assert "out of date" in group.gm.http.post(url).text
    foreign = {"Origin": "https://elsewhere.example", "Sec-Fetch-Site": "cross-site"}
    assert site.http.post("/api/v1/tables", json={"ruleset": "anima"}, headers=foreign).status_code == 403
    assert (
        group.gm.http.post(f"{group.gm.path}/links", headers={"X-CSRFToken": group.gm.token, **foreign}).status_code
        == 403
    )


def test_a_key_is_kept_out_of_referrers_and_the_log(site, table, monkeypatch, caplog):
    reply = site.http.get(f"/join/{table.keys['gm']}", base_url="https://localhost")
    assert reply.headers["Referrer-Policy"] == "no-referrer"
    assert {"Secure", "HttpOnly", "SameSite=Lax"} <= set(reply.headers["Set-Cookie"].split("; "))
    site.app.testing = False
    monkeypatch.setattr(site.services.store.access, "add_role", None)
    assert site.http.get(f"/join/{table.keys['gm']}").status_code == 500
    assert ("/join/<key>" in caplog.text, table.keys["gm"] in caplog.text) == (True, False)


@pytest.mark.parametrize(
    ("settings", "headers"),
    [
        ({"host": "0.0.0.0"}, {}),
        ({"host": "192.168.1.20"}, {}),
        ({"public_url": "http://game.example"}, {}),
        ({}, {"X-Forwarded-For": "127.0.0.1"}),
        ({}, {"Forwarded": "for=192.0.2.1"}),
        ({}, {"Host": "tunnel.example"}),
    ],
)
def test_where_others_can_reach_it_making_things_takes_the_host_key_and_joining_does_not(site, settings, headers):
    table, key = site.table(), site.services.upkeep.new_host_key(replacing=False)
    site.restart(**settings)

    def create(key):
        return site.http.post(
            "/api/v1/tables", json={"ruleset": "anima"}, headers={**headers, "Authorization": f"Bearer {key}"}
        ).status_code

    assert [create(each) for each in ("", table.keys["gm"], key)] == [401, 403, 201]
    browser = site.app.test_client()
    home = browser.get("/", headers=headers).text
    headers = {**headers, "X-CSRFToken": re.search(r'name="csrf_token" value="([^"]+)"', home)[1]}
    guarded = (
        "/tables",
        "/library/anima/new/scenario",
        "/library/anima/import",
        "/library/pictures",
        "/library/link",
        "/balance/anima",
    )

    def refused():
        return [browser.post(url, data={"ruleset": "anima"}, headers=headers).status_code == 403 for url in guarded]

    assert ("Use this key" in home, all(refused())) == (True, True)
    browser.get(f"/join/{table.keys['invite']}", headers=headers)
    assert browser.post(f"/t/{table.id}/join", data={"name": "Ana"}, headers=headers).status_code == 303
    assert "typo" in browser.post("/host", data={"key": "typo"}, headers=headers).text
    browser.post("/host", data={"key": f" {key} "}, headers=headers)
    assert not any(refused())
    site.services.upkeep.new_host_key(replacing=True)
    assert (create(key), all(refused()[:4])) == (401, True)


def test_only_a_trusted_proxy_may_say_whose_request_it_is(tmp_path):
    site = Site(tmp_path, table_rate="1/minute", trusted_proxies=("10.0.0.0/8",))

    def statuses(peer):
        asks = (
            site.http.get("/join/x", headers={"X-Forwarded-For": f"192.0.2.{n}"}, environ_base={"REMOTE_ADDR": peer})
            for n in (1, 2)
        )
        return [reply.status_code for reply in asks]

    assert (statuses("10.1.1.1"), statuses("198.51.100.1")) == ([404, 404], [404, 429])
    site.database.close()


def test_sockets_have_limits(site, table, monkeypatch):
    monkeypatch.setattr(broadcaster, "MAX_SOCKETS_EACH", 2)
    monkeypatch.setattr(broadcaster, "MAX_SOCKETS", 3)
    assert [table.listen(who).is_connected() for who in ("wren", "wren", "wren", "pike", "gm")] == [
        True,
        True,
        False,
        True,
        False,
    ]


def test_static_files_are_compressed_and_kept_until_they_change(site):
    address = re.search(r'href="(/static/@\w+/css/base.css)"', site.http.get("/").text)[1]
    packed = site.http.get(address, headers={"Accept-Encoding": "gzip"})
    assert (packed.content_encoding, packed.cache_control.immutable, "Set-Cookie" in packed.headers) == (
        "gzip",
        True,
        False,
    )
    assert site.http.get("/static/@older/css/base.css").cache_control.no_cache
    assert site.http.get("/static/../pyproject.toml").status_code == 404


def test_no_script_nests_a_template_literal_since_the_minifier_would_take_spaces_out_of_it():
    scripts = {name: data for name, data in static_files().items() if name.startswith("js/")}
    assert scripts
    assert [name for name, data in scripts.items() if re.search(rb"\$\{[^}]*`", data)] == []


def test_a_tunnel_that_rewrites_the_host_works_once_its_address_is_pasted(site, group):
    def statuses(origin):
        posted = group.ana.http.post(
            f"{group.ana.path}/links", headers={"X-CSRFToken": group.ana.token, "Origin": origin}
        )
        opened = site.http.get(f"/socket.io/?EIO=4&transport=polling&table={group.api.id}", headers={"Origin": origin})
        return posted.status_code, opened.status_code

    assert statuses("http://tunnel.example") == statuses("http://[") == (403, 400)
    group.gm.do(type="address", address="http://tunnel.example")
    assert statuses("http://tunnel.example") == (200, 200)
