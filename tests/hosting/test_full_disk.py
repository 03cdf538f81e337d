"""On a disk that is really full: a small one in memory, which only this test's processes can see."""

import base64
import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
import requests

from tests.hosting.services import FRAYTABLE, program
from webapp.storage.database import Database


class SmallDisk:
    def __init__(self, folder, holder):
        self.folder = folder
        self._contents = Path(f"/proc/{holder.pid}/root{folder}")
        enter = [program("nsenter"), f"--target={holder.pid}", "--user", "--mount", "--preserve-credentials"]
        self.fraytable = [*enter, f"--wd={Path.cwd()}", *FRAYTABLE]

    def put(self, file):
        (self._contents / file.name).write_bytes(file.read_bytes())

    def fill(self, leaving=0):
        """As another program would."""
        live = os.statvfs(self._contents)
        with (self._contents / "other").open("ab") as other:
            other.write(bytes(live.f_bavail * live.f_frsize - leaving))

    def run(self, *arguments):
        command = [*self.fraytable, *arguments, "--data-dir", self.folder]
        return subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)


@pytest.fixture
def disk(tmp_path):
    folder = tmp_path / "disk"
    folder.mkdir()
    script = 'mount -t tmpfs -o size=12m tmpfs "$0" && echo mounted && cat'
    command = [program("unshare"), "--map-root-user", "--mount", "sh", "-c", script, folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as holder:
        if not holder.stdout.readline():
            pytest.skip("this system does not let a test mount a disk of its own")
        yield SmallDisk(folder, holder)


def health(server):
    reply = requests.get(f"{server.url}/healthz", timeout=30)
    return reply.status_code, reply.json().get("error", "")


def write_until_refused(table):
    for _ in range(290):
        reply = table.post("gm", type="save_page", title="Long", text=base64.b64encode(os.urandom(14_000)).decode())
        if reply.status_code != 200:
            return reply
    pytest.fail("the disk never filled")


@pytest.mark.parametrize("can_shrink", [True, False], ids=["a new file", "a file that cannot shrink"])
def test_health_says_that_the_disk_is_full_and_deleting_a_table_lets_play_go_on(serve, disk, tmp_path, can_shrink):
    if not can_shrink:
        disk.put(without_auto_vacuum(tmp_path / "fraytable.sqlite3"))
    server = serve(folder=disk.folder, command=disk.fraytable)
    large, kept = server.table(), server.table()
    assert health(server) == (200, "")

    disk.fill(leaving=2 * 2**20)
    refused = write_until_refused(large)
    assert (refused.status_code, "disk" in refused.json()["error"]) == (503, True)
    disk.fill()
    status, error = health(server)
    assert (status, "disk is full" in error) == (503, True)

    deleted = disk.run("tables", "delete", large.id, "--yes")
    assert deleted.returncode == 0, deleted.stderr
    assert health(server) == (200, "")
    assert kept.do("gm", type="say", text="Back again") == 2


def test_a_server_that_is_restarted_on_a_full_disk_starts(serve, disk):
    first = serve(folder=disk.folder, command=disk.fraytable)
    table = first.table()
    first.process.terminate()
    first.process.communicate()
    disk.fill()
    assert table.on(serve(folder=disk.folder, command=disk.fraytable)).get()["seq"] == 1


def without_auto_vacuum(file):
    """As schemas up to 0003 were made."""
    Database(f"sqlite:///{file}").close()
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript("PRAGMA auto_vacuum=NONE; VACUUM")
    return file
