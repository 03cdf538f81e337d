"""Tables that earlier versions saved, each in the middle of a decision. Add to `saved/`, but change nothing.

A database is kept as SQL, named for its schema, beside its made-up keys and what it held.
"""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from tests.webapp.files.test_exports import exported, received
from tests.webapp.kit import ApiTable, Browser, Site
from tests.webapp.replay.test_checkable_dice import verified
from webapp.storage.database import Database, Unusable

SAVED = Path(__file__).with_name("saved")


def unpacked(folder, schema):
    with closing(sqlite3.connect(folder / "test.sqlite3")) as connection:
        connection.executescript(gzip.decompress((SAVED / f"{schema}.sql.gz").read_bytes()).decode())
    return folder / "test.sqlite3"


def revision(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("select version_num from alembic_version").fetchone()[0]


@pytest.mark.parametrize("ruleset", ["anima", "confrontation", "tactics"])
@pytest.mark.parametrize("schema", sorted(path.stem for path in SAVED.glob("*.json")))
def test_a_saved_table_opens_whole_and_plays_on(tmp_path, schema, ruleset):
    unpacked(tmp_path, schema)
    site, was, rng = Site(tmp_path), json.loads((SAVED / f"{schema}.json").read_text())[ruleset], Random(0)
    table, gm = ApiTable(site, {"id": was["id"], "keys": {"gm": was["gm"], "seats": {}}}), Browser(site)
    now = table.get().json
    assert (now["seq"], len(now["log"]), now["handouts"][0]["text"]) == (was["seq"], was["entries"], "Meet at dusk.")
    assert was["decision"] in [offer["command"].get("decision") for offer in now["offers"]]
    gm.open(f"/join/{was['gm']}")
    assert (gm.fetch(was["picture"]).status_code, "ferryman" in gm.page("/notes")) == (200, True)
    assert gm.http.get(f"/t/{table.id}/replay-gm").status_code == 200
    table.do("gm", type="undo")
    for _ in range(15):
        if offers := table.get(before=0).json["offers"]:
            table.do("gm", **rng.choice(offers)["command"])
    gm.do(type="export")
    status, found = verified(tmp_path, exported(gm))
    assert (status, found.get("error")) == (0, None)
    site.database.close()


@pytest.mark.parametrize("file", sorted(SAVED.glob("*.fraytable")), ids=lambda file: file.stem)
def test_a_saved_export_verifies_and_is_imported(tmp_path, file):
    site = Site(tmp_path)
    _, live = received(site, file.read_bytes())
    assert (verified(tmp_path, file.read_bytes())[0], bool(live.table.game.decisions)) == (0, True)
    site.database.close()


def test_an_older_database_is_copied_before_it_is_migrated(tmp_path):
    path = unpacked(tmp_path, "0002")
    Database(f"sqlite:///{path}").close()
    assert revision(tmp_path / f"test.before-{revision(path)}.sqlite3") == "0002" != revision(path)


def test_a_newer_database_is_left_byte_for_byte(tmp_path):
    path = unpacked(tmp_path, "0003")
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("update alembic_version set version_num = '9999'")
    before = path.read_bytes()
    with pytest.raises(Unusable, match="newer Fraytable"):
        Database(f"sqlite:///{path}")
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])
