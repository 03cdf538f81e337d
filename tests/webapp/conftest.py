import threading
from types import SimpleNamespace

import pytest

from tests.webapp.kit import Site


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path)
    yield site
    site.database.close()


@pytest.fixture
def elsewhere(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("elsewhere"))
    yield site
    site.database.close()


@pytest.fixture
def table(site):
    return site.table()


class Timers(list):
    """The tables' timers, which go off only when a test says so."""

    def pending(self):
        self[:] = [timer for timer in self if not timer.finished.is_set()]
        return [timer for timer in self if timer.function.__module__.startswith("webapp")]

    def run(self, most=5000):
        for done in range(most):
            if not self.pending():
                return done
            timer = self.pending()[0]
            timer.finished.set()
            timer.function(*timer.args)
        return most


@pytest.fixture
def timers(monkeypatch):
    held = Timers()
    monkeypatch.setattr(threading.Timer, "start", lambda timer: held.append(timer))
    return held


@pytest.fixture
def frozen(monkeypatch):
    """Every table has the same dice, and every step the same time."""
    monkeypatch.setattr("webapp.tables.seeds.new_seed", lambda: b"twins")
    monkeypatch.setattr("webapp.storage.store.time", SimpleNamespace(time_ns=lambda: 10**18))


class Clock:
    """The time that steps are stamped with and deadlines go by."""

    def __init__(self):
        self.ms = 1_800_000_000_000

    def time_ns(self):
        return self.ms * 1_000_000

    def add(self, hours=0, minutes=0):
        self.ms += round((hours * 60 + minutes) * 60_000)


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr("webapp.storage.store.time", clock)
    return clock
