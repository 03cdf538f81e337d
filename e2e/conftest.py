import os
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from e2e.support import chromium
from e2e.support.harness import LAPTOP, PHONE, Person, Server
from tests.alert_receiver import HOST

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture(scope="session")
def idle_servers():
    """Holds this worker's server between tests."""
    servers = []
    yield servers
    for server in servers:
        server.kill()
        assert "Traceback" not in server.errors()


@pytest.fixture
def server(request, idle_servers, tmp_path_factory):
    """Passed on from test to test, unless one leaves it stopped, locked by the host key, or with a traceback."""
    shared = not request.node.get_closest_marker("own_server")
    server = idle_servers.pop() if shared and idle_servers else Server(tmp_path_factory.mktemp("server"))
    yield server
    if shared and server.lets_anyone_host() and "Traceback" not in server.errors():
        idle_servers.append(server)
    else:
        server.kill()
        assert "Traceback" not in server.errors()


@pytest.fixture
def alerting_server(tmp_path):
    """A server of the test's own, whose alerts may reach a receiver on loopback."""
    server = Server(tmp_path, env=os.environ | {"FRAYTABLE_ALERT_HOSTS": HOST})
    yield server
    server.kill()
    assert "Traceback" not in server.errors()


@pytest.fixture
def person(request, browser):
    """Makes people, and fails the test if any of their pages had a script error or broke the CSP."""
    people = []
    # Drawing animations is about a quarter of what a move costs the browser.
    is_animated = request.config.getoption("long") or request.node.get_closest_marker("animated")
    motion = "no-preference" if is_animated else "reduce"

    def make(**device):
        people.append(Person(browser, **{"reduced_motion": motion, **(device or LAPTOP)}))
        return people[-1]

    yield make
    for each in people:
        each.context.close()
    assert [fault for each in people for fault in each.faults] == []


@pytest.fixture
def group(server, person):
    """The Toll Bridge, not yet begun: a GM, Ana as Wren on a laptop, and Tom as Odile on a phone."""
    gm = person().host(server)
    invite = gm.link("Invite link")
    ana, tom = person().join(invite, "Ana", "Wren"), person(**PHONE).join(invite, "Tom", "Odile")
    for earlier in (gm, ana):
        earlier.reach(tom.seq)
    return SimpleNamespace(gm=gm, ana=ana, tom=tom, invite=invite)
