"""Uploads at different tables do not wait for each other, and only a few are read at once."""

import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import Queue

import pytest

from tests.webapp.kit import Browser
from tests.webapp.owner import Owner
from webapp.pictures import upload_worker


class SlowReaders:
    """Stands in for the processes that read uploads. Each refuses its file, and a slow one only when let go."""

    def __init__(self):
        self.limits, self.finish = Queue(), threading.Event()

    def __call__(self, command, timeout, **_):
        if Path(command[3]).read_bytes() == b"slow":
            self.limits.put(timeout)
            self.finish.wait(20)
        return subprocess.CompletedProcess(command, 3, b'"late"' if self.finish.is_set() else b'"read"')


@pytest.fixture
def start_slow(monkeypatch):
    """Sends a slow file, and gives the time limit of its process once that has started."""
    readers = SlowReaders()
    monkeypatch.setattr(subprocess, "run", readers)
    with ThreadPoolExecutor(10) as pool:

        def start(send):
            pool.submit(send, b"slow")
            return readers.limits.get(timeout=10)

        yield start
        readers.finish.set()


def gm_at(table):
    gm = Browser(table.site)
    gm.open(f"/join/{table.keys['gm']}")
    return gm


def test_slow_uploads_hold_up_no_other_table(site, start_slow):
    busy, other = gm_at(site.table()), gm_at(site.table())
    assert start_slow(busy.upload) == 120
    assert [start_slow(Owner(site).send_file) for _ in range(3)] == [600] * 3
    assert other.upload(b"quick").text == "read"


def test_a_table_has_one_process_and_the_server_three(site, start_slow, monkeypatch):
    monkeypatch.setattr(upload_worker, "MAX_WAIT_SECONDS", 0)
    tables = [site.table() for _ in range(4)]
    start_slow(gm_at(tables[0]).upload)
    assert "still reading other files" in gm_at(tables[0]).upload(b"quick").text
    for table in tables[1:3]:
        start_slow(gm_at(table).upload)
    assert "still reading other files" in gm_at(tables[3]).upload(b"quick").text
