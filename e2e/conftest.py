from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from e2e import chromium
from e2e.stagehand import PHONE, Person, Server

expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path)
    yield server
    server.kill()
    assert "Traceback" not in server.errors()


@pytest.fixture
def person(browser):
    """Makes people, and fails the test if any of their pages had a script error or broke the CSP."""
    people = []

    def make(**device):
        people.append(Person(browser, **device))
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
