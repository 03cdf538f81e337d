"""Steps that arrive during one flush share the next."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest
from sqlalchemy import insert
from sqlalchemy.exc import OperationalError

from tests.hosting.services import eventually
from webapp.storage.bus import channel
from webapp.storage.database import Database
from webapp.storage.disk import Disk
from webapp.storage.schema import snapshots
from webapp.storage.store import Entry, Overtaken, Record, Store

TABLES = ("a", "b", "c", "d")
on_sqlite = pytest.mark.parametrize("url", ["sqlite"], indirect=True)
on_postgresql = pytest.mark.parametrize("url", ["postgresql"], indirect=True)


def step(seq, text=""):
    return Record(Entry(seq, 0, "Ana", ()), f"receipt {seq}", {"text": text}, (), [])


class SlowDisk:
    """Holds each flush until the test lets it go."""

    def __init__(self, database, pool):
        self.store, self.flushes = Store(database), 0
        self._database, self._pool, self._allowed = database, pool, threading.Semaphore(0)
        for table in ("first", *TABLES):
            self.store.create(table, b"seed", step(1), "{}")
        flush = database._error_of

        def held(work):
            self.flushes += 1
            assert self._allowed.acquire(timeout=30)
            return flush(work)

        database._error_of = held

    def queue(self, *appends):
        """Behind a flush that has begun. Returns a future for each."""
        self._pool.submit(self.store.append, "first", step(2))
        eventually(lambda: self.flushes == 1)
        futures = [self._pool.submit(self.store.append, *each) for each in appends]
        eventually(lambda: len(self._database._batches._queue) == 1 + len(appends))
        return futures

    def allow(self, flushes=100):
        self._allowed.release(flushes)

    def latest(self):
        return [self.store.latest(table) for table in TABLES]


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request, tmp_path):
    return f"sqlite:///{tmp_path}/db" if request.param == "sqlite" else request.getfixturevalue("database_url")


@pytest.fixture
def disk(url):
    with closing(Database(url)) as database, ThreadPoolExecutor(8) as pool:
        disk = SlowDisk(database, pool)
        yield disk
        disk.allow()


def errors(futures):
    return [future.exception(30) and type(future.exception()) for future in futures]


def test_a_lone_step_is_flushed_with_no_company(disk):
    disk.allow(1)
    disk.store.append("a", step(2))
    assert (disk.flushes, disk.latest()) == (1, [2, 1, 1, 1])


def test_waiting_steps_share_one_flush_and_none_is_acknowledged_before_it(disk):
    futures = disk.queue(*((table, step(2, f"It’s 100%s {table}?")) for table in TABLES))
    disk.allow(1)
    eventually(lambda: disk.flushes == 2)
    assert not any(future.done() for future in futures)
    disk.allow(1)
    assert (errors(futures), disk.flushes) == ([None] * 4, 2)
    for table in TABLES:
        assert list(disk.store.commands(table, 2, 9)) == [(2, "Ana", {"text": f"It’s 100%s {table}?"})]


def test_a_taken_step_number_fails_only_its_own_write(disk):
    futures = disk.queue(("a", step(2)), ("b", step(1)), ("c", step(2), '{"whole": 1}'), ("gone", step(2)))
    disk.allow()
    assert errors(futures) == [None, Overtaken, None, Overtaken]
    assert disk.latest() == [2, 1, 2, 1]
    assert disk.store.load("c").state == {"whole": 1}


def test_a_step_whose_snapshot_is_refused_is_not_stored_either(disk, url):
    with closing(Database(url)) as other:
        other.write((insert(snapshots), {"table_id": "b", "seq": 2, "format": 1, "state": "{}"}))
    futures = disk.queue(("a", step(2)), ("b", step(2), "{}"))
    disk.allow()
    assert (errors(futures), disk.latest()) == ([None, Overtaken], [2, 1, 1, 1])


@on_sqlite
def test_a_step_too_large_for_the_disk_fails_alone(disk, monkeypatch):
    monkeypatch.setattr(Disk, "_free", lambda _: 3 * 2**20)
    futures = disk.queue(("a", step(2)), ("b", step(2, "x" * 2**21)), ("c", step(2)))
    disk.allow()
    assert (errors(futures), disk.latest()) == ([None, OperationalError, None], [2, 1, 2, 1])


@on_postgresql
def test_only_the_stored_steps_of_a_batch_are_announced(disk, url):
    with psycopg.connect(url, autocommit=True) as listener:
        for table in TABLES:
            listener.execute(f"LISTEN {channel(table)}")
        futures = disk.queue(("a", step(2)), ("b", step(1)), ("c", step(2)))
        disk.allow()
        assert errors(futures) == [None, Overtaken, None]
        disk.store.append("d", step(2))
        heard = [json.loads(notice.payload)["table"] for notice in listener.notifies(timeout=30, stop_after=3)]
    assert sorted(heard) == ["a", "c", "d"]


@on_postgresql
def test_a_table_that_another_server_left_locked_does_not_stop_the_rest(disk, url):
    with psycopg.connect(url) as stuck:
        stuck.execute("SELECT * FROM tables WHERE id = 'b' FOR UPDATE")
        futures = disk.queue(("a", step(2)), ("b", step(2)))
        disk.allow()
        assert errors(futures) == [None, OperationalError]


@on_postgresql
def test_connections_that_died_while_idle_are_replaced_unnoticed(disk, postgres):
    disk.allow()
    disk.store.append("a", step(2))
    assert disk.latest() == [2, 1, 1, 1]
    postgres.stop()
    postgres.start()
    disk.store.append("a", step(3))
    assert disk.latest() == [3, 1, 1, 1]
