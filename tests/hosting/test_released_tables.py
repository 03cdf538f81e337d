"""What each release stored must open, replay, undo, verify and play to the end. See `saved/make.py`."""

import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from engine.core.viewer import GM
from tests.webapp.kit import ApiTable, Browser, Site, next_move
from tests.webapp.test_checkable_dice import dice_record, verified
from tests.webapp.test_exports import exported, received
from webapp.tables.access import Caller

RELEASE = Path(__file__).with_name("saved") / "1d46ae9"
TABLES = json.loads((RELEASE / "tables.json").read_text())
THE_GM = Caller("gm", ("gm",), "gm")


def unpack(name, folder):
    with closing(sqlite3.connect(folder / "test.sqlite3")) as connection:
        connection.executescript(gzip.decompress((RELEASE / f"{name}.sql.gz").read_bytes()).decode())
    return folder / "test.sqlite3"


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    return unpack("tables", tmp_path_factory.mktemp("released"))


@pytest.fixture
def site(database, tmp_path):
    shutil.copy(database, tmp_path)
    site = Site(tmp_path)
    yield site
    site.database.close()


def opened(site, was):
    gm = Browser(site)
    gm.open(f"/join/{was['gm']}")
    return gm, ApiTable(site, {"id": was["id"], "keys": {"gm": was["gm"], "seats": was["seats"]}})


def replays_undoes_and_verifies(gm, room, tmp_path):
    assert gm.http.get(f"/t/{room.id}/replay-gm").status_code == 200
    for seq in (1, room.seq // 3, room.seq):
        assert "board" in gm.http.get(f"/t/{room.id}/replay-gm/frame?seq={seq}").json["regions"]
    game, action = room.table.game, room.table.action
    gm.do(type="undo")
    assert room.table.game == room.rules.rewound(room.table_at(action.since).game, game) != game
    gm.do(type="restore", seq=room.seq - 1)
    assert room.table.game == room.rules.rewound(game, room.table.game)
    gm.do(type="export")
    status, found = verified(tmp_path, exported(gm))
    assert (status, found.get("error"), found["dice"] > 0) == (0, None, True)


@pytest.mark.parametrize("name", TABLES)
def test_a_table_opens_whole_and_is_played_to_its_end(site, tmp_path, name):
    was, rng = TABLES[name], Random(0)
    gm, table = opened(site, was)
    now, room = table.get().json, site.services.hall.room(was["id"])
    assert (now["seq"], len(now["log"]), now["handouts"][0]["text"]) == (was["seq"], len(was["log"]), "Meet at dusk.")
    assert sorted({offer["question"] for offer in now["offers"]} - {""}) == was["questions"]
    assert gm.fetch(now["handouts"][0]["picture"]).status_code == 200
    assert [table.get(seat).status_code for seat in was["seats"]] == [200] * len(was["seats"])

    if room.table.throw:
        gm.do(type="faces", throw=room.table.throw.id, faces="50")
        gm.do(type="real_dice", on=False)
    replays_undoes_and_verifies(gm, room, tmp_path)
    while not room.status.over:
        room.submit(THE_GM, str(room.seq), room.read(next_move(room, rng)))
    site.restart()
    assert site.services.hall.room(room.id).table == room.table


@pytest.mark.parametrize("name", TABLES)
def test_an_export_verifies_and_is_imported_as_the_table_that_it_came_from(site, tmp_path, name):
    data, original = (RELEASE / f"{name}.fraytable").read_bytes(), site.services.hall.room(TABLES[name]["id"])
    assert verified(tmp_path, data)[0] == 0
    gm, room = received(site, data)
    for part in ("game", "handouts", "members", "drawings", "locked", "throw"):
        assert getattr(room.table, part) == getattr(original.table, part)
    assert list(room.entries(GM))[2:] == list(original.entries(GM))
    replays_undoes_and_verifies(gm, room, tmp_path)


def test_a_seed_that_gave_secret_rolls_is_revealed_to_the_gm_alone(site, tmp_path):
    gm, table = opened(site, TABLES["anima-turn"])
    record = dice_record(gm, site.services.hall.room(table.id))
    assert [bool(table.get(who).json["seeds"][0]["revealed"]) for who in ("gm", "wren")] == [True, False]
    status, found = verified(tmp_path, record)
    assert (status, found["skipped"] > 0, found["dice"] > 0) == (0, True, True)


def test_a_table_that_its_history_had_locked_opens_plays_on_and_moves(tmp_path):
    unpack("locked", tmp_path)
    site, was = Site(tmp_path), json.loads((RELEASE / "locked.json").read_text())["locked"]
    gm, table = opened(site, was)
    table.do("gm", **table.get().json["offers"][0]["command"])
    gm.do(type="export")
    for data in (exported(gm), (RELEASE / "locked.fraytable").read_bytes()):
        assert [len(page.text) for page in received(site, data)[1].table.handouts] == [20_000] * 105
    site.database.close()
