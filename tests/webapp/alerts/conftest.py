import time
from types import SimpleNamespace

import pytest

from tests.alert_receiver import HOST, Receiver
from tests.webapp.kit import Duel, Site
from webapp.alerts.dispatcher import Dispatcher


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path, alert_hosts=(HOST,))
    yield site
    site.database.close()


@pytest.fixture
def receiver():
    with Receiver() as running:
        yield running


class Clock:
    """The server's time, which passes only when a test says so. The dispatcher makes its rounds meanwhile."""

    def __init__(self, site):
        self._site, self.ns = site, time.time_ns()
        self.restarted()

    def restarted(self):
        services = self._site.services
        self._dispatcher = Dispatcher(services.store.alerts, services.registry, (HOST,), spawn=lambda job: job())

    def wait(self, seconds):
        self._dispatcher.round()
        step = max(1, seconds // 10)
        for passed in range(0, seconds, step):
            self.ns += min(step, seconds - passed) * 10**9
            self._dispatcher.round()

    def time_ns(self):
        self.ns += 10**6
        return self.ns


@pytest.fixture
def clock(site, monkeypatch, caplog):
    clock = Clock(site)
    monkeypatch.setattr("webapp.storage.store.time", clock)
    yield clock
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelname == "ERROR"] == []


@pytest.fixture
def duel(site, receiver, clock):
    """The table waits for `mover` alone. The `other` has a webhook, which posts to `hook`."""
    table = Duel(site)
    table.play(until=lambda: not table.live.status.preparing and len(table.live.status.waiting) == 1)
    browsers = dict(zip(table.seats, (table.ana, table.tom), strict=True))
    first = table.live.status.waiting[0].seat
    (second,) = set(table.seats) - {first}

    def waits_only_for(seat):
        return lambda: {wait.seat for wait in table.live.status.waiting} == {seat}

    def hand_over():
        table.play(until=lambda: any(wait.seat == second for wait in table.live.status.waiting))

    hook = receiver.inbox("hook")
    browsers[second].do(type="alerts", url=hook.url)
    return SimpleNamespace(
        live=table.live,
        mover=browsers[first],
        other=browsers[second],
        name=table.live.table.people.players[second],
        hook=hook,
        hand_over=hand_over,
        hand_back=lambda: table.play(until=waits_only_for(first)),
        table=table,
    )
