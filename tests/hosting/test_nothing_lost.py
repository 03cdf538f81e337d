import resource
import threading

import pytest
import requests

from tests.hosting.crashes import survive
from tests.hosting.services import command_line


def test_every_acknowledged_command_outlives_a_kill(tmp_path):
    assert survive(tmp_path, 3) > 12


def test_a_full_disk_refuses_a_command_clearly_and_play_goes_on_once_there_is_room(serve, tmp_path):
    server = serve()
    table = server.table()
    seq, most = table.do("gm", type="say", text="Before"), resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    # No file may grow, which is what a full disk comes to.
    resource.prlimit(
        server.process.pid, resource.RLIMIT_FSIZE, ((tmp_path / "fraytable.sqlite3-wal").stat().st_size, most[1])
    )
    # After a checkpoint, SQLite writes over its log from the start, so a few steps may still fit.
    for n in range(500):
        if not (refused := table.post("gm", f"during {n}", type="say", text="During")).ok:
            break
        seq += 1
    assert (refused.status_code, "disk" in refused.json()["error"], table.get()["seq"]) == (503, True, seq)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, most)
    assert table.post("gm", f"during {n}", type="say", text="During").json() == {"seq": seq + 1}


@pytest.mark.parametrize(
    ("source", "target"), [("sqlite", "sqlite"), ("sqlite", "postgresql"), ("postgresql", "sqlite")]
)
def test_a_backup_made_while_serving_is_restored_and_plays_on(serve, tmp_path, request, source, target):
    def place(kind, name):
        (tmp_path / name).mkdir()
        url = ["--database-url", request.getfixturevalue("database_url")] if kind == "postgresql" else []
        return tmp_path / name, url

    (old, old_url), (new, new_url) = place(source, "old"), place(target, "new")
    server, done, file = serve(*old_url, folder=old), threading.Event(), tmp_path / "backup"
    still, busy = server.table("tactics"), server.table()
    still.do("gm", **still.get()["offers"][0]["command"])

    def chatter():
        while not done.is_set():
            busy.do("gm", type="say", text="Still talking")

    talker = threading.Thread(target=chatter)
    talker.start()
    made = command_line("backup", file, "--data-dir", old, *old_url)
    done.set()
    talker.join()
    assert (made.returncode, file.stat().st_mode & 0o777) == (0, 0o600), made.stderr
    assert "already there" in command_line("backup", file, "--data-dir", old, *old_url).stderr
    assert "already holds tables" in command_line("restore", file, "--data-dir", old, *old_url).stderr
    assert command_line("restore", file, "--data-dir", new, *new_url).returncode == 0

    restored = serve(*new_url, folder=new)
    original, copy = still.get(), still.on(restored).get()
    [first_seed], [retired, _] = original.pop("seeds"), copy.pop("seeds")
    assert (copy, retired["hash"], restored.host_key) == (original, first_seed["hash"], "")
    kept = busy.on(restored).log()
    assert kept == busy.log()[: len(kept)]
    for table in (still, still.on(restored)):
        table.do("gm", type="say", text="/roll 10d20")
    assert still.on(restored).log()[-1]["text"] != still.log()[-1]["text"]


def test_tables_are_listed_given_a_new_gm_link_and_deleted_while_serving(serve, tmp_path):
    server, here = serve(), ("--data-dir", tmp_path)
    doomed, kept = server.table("tactics"), server.table()
    listed = command_line("tables", *here).stdout
    assert [words in listed for words in (doomed.id, "Mill Terraces", kept.id)] == [True] * 3
    link = command_line("tables", "gm-link", kept.id, *here, "--public-url", server.url).stdout.strip()
    assert requests.get(link, timeout=30).url.endswith(f"/t/{kept.id}/gm")
    assert command_line("tables", "delete", doomed.id, "--yes", *here).returncode == 0
    assert (doomed.post("gm", type="say", text="Hello?").status_code, kept.do("gm", type="say", text="Hello")) == (
        401,
        2,
    )
    assert "no table" in command_line("tables", "delete", doomed.id, "--yes", *here).stderr
    assert "no Fraytable database" in command_line("tables", "--data-dir", tmp_path / "typo").stderr
