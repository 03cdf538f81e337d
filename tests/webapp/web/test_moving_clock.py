"""The server's clock may be set while it runs. These move only what Python reads, never the machine's clock."""

import time

import pytest
from flask.sessions import SecureCookieSessionInterface

from tests.webapp.kit import Browser, Group
from tests.webapp.owner import Owner

YEAR = 365 * 24 * 3600


@pytest.fixture
def move_clock(monkeypatch):
    real_time, real_time_ns = time.time, time.time_ns

    def move(seconds):
        monkeypatch.setattr(time, "time", lambda: real_time() + seconds)
        monkeypatch.setattr(time, "time_ns", lambda: real_time_ns() + seconds * 10**9)

    return move


@pytest.mark.parametrize("seconds", [-5, -3 * YEAR, 3 * YEAR])
def test_a_browser_keeps_its_seat_its_token_and_its_socket(site, move_clock, seconds):
    ana = Group(site).ana
    move_clock(seconds)
    # The test client would drop the cookie by the moved clock, where a browser has its own.
    name = site.app.config["SESSION_COOKIE_NAME"]
    ana.http.set_cookie(name, ana.http.get_cookie(name).value)
    ana.do(type="say", text="Still me")
    assert ana.listen().is_connected()


def test_a_browser_is_told_how_long_to_keep_the_cookie_and_not_until_when(site):
    cookie = site.http.get("/").headers["Set-Cookie"]
    assert (f"Max-Age={400 * 24 * 3600}" in cookie, "Expires" in cookie) == (True, False)


def test_a_cookie_signed_as_flask_signs_it_is_valid_and_an_altered_one_is_not(site, table):
    gm, name = Browser(site), site.app.config["SESSION_COOKIE_NAME"]
    gm.open(f"/join/{table.keys['gm']}")
    with gm.http.session_transaction() as session:
        cookie = SecureCookieSessionInterface().get_signing_serializer(site.app).dumps(dict(session))
    for value, status in ((cookie, 200), (cookie.rpartition(".")[0] + ".forged", 403)):
        assert site.http.get(gm.path, headers={"Cookie": f"{name}={value}"}).status_code == status


def test_a_rate_limit_does_not_last_as_long_as_the_clock_went_back(site, table, move_clock):
    site.restart(command_rate="1/minute")
    say = {"type": "say", "text": "Hello"}
    assert [table.post("gm", say).status_code for _ in range(2)] == [200, 429]
    move_clock(-YEAR)
    allowed, refused = (table.post("gm", say) for _ in range(2))
    assert (allowed.status_code, refused.status_code, int(refused.headers["Retry-After"]) <= 61) == (200, 429, True)


def test_a_page_that_asks_for_everything_again_is_not_kept_waiting(table, move_clock, monkeypatch):
    socket, pauses = table.listen("gm"), []
    move_clock(-YEAR)
    monkeypatch.setattr(time, "sleep", pauses.append)
    # More than a second's allowance.
    for _ in range(10):
        socket.emit("sync")
    assert max(pauses) <= 1


def test_a_library_stays_in_the_order_of_its_changes(site, move_clock):
    owner = Owner(site)
    move_clock(3600)
    first = owner.new("anima", "scenario")
    first.edit("type", "title", text="First")
    move_clock(0)
    owner.new("anima", "scenario").edit("type", "title", text="Second")
    assert owner.names("anima")[:2] == ["Second", "First"]
