"""What each release stored must open, replay, undo, verify and play to the end. See `saved/make.py`."""

import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from operator import attrgetter
from pathlib import Path
from random import Random

import pytest

from engine.core.game.viewer import GM
from tests.webapp.files.test_exports import document, exported, received
from tests.webapp.kit import ApiTable, Browser, Site, next_move
from tests.webapp.replay.test_checkable_dice import dice_record, verified
from webapp.tables import access, pipeline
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


def replays_undoes_and_verifies(gm, live, tmp_path):
    assert gm.http.get(f"/t/{live.id}/replay-gm").status_code == 200
    for seq in (1, live.seq // 3, live.seq):
        assert "board" in gm.http.get(f"/t/{live.id}/replay-gm/frame?seq={seq}").json["regions"]
    game, action = live.table.game, live.table.history.action
    gm.do(type="undo")
    assert live.table.game == live.game.rules.rewound(live.table_at(action.since).game, game) != game
    gm.do(type="restore", seq=live.seq - 1)
    assert live.table.game == live.game.rules.rewound(game, live.table.game)
    gm.do(type="export")
    status, found = verified(tmp_path, exported(gm))
    assert (status, found.get("error"), found["dice"] > 0) == (0, None, True)


@pytest.mark.parametrize("name", TABLES)
def test_a_table_opens_whole_and_is_played_to_its_end(site, tmp_path, name):
    was, rng = TABLES[name], Random(0)
    gm, table = opened(site, was)
    now, live = table.get().json, site.services.registry.load(was["id"])
    assert (now["seq"], len(now["log"]), now["handouts"][0]["text"]) == (was["seq"], len(was["log"]), "Meet at dusk.")
    assert sorted({offer["question"] for offer in now["offers"]} - {""}) == was["questions"]
    assert gm.fetch(now["handouts"][0]["picture"]).status_code == 200
    assert [table.get(seat).status_code for seat in was["seats"]] == [200] * len(was["seats"])

    if live.table.dice.pending:
        gm.do(type="faces", throw=live.table.dice.pending.id, faces="50")
        gm.do(type="real_dice", on=False)
    replays_undoes_and_verifies(gm, live, tmp_path)
    while not live.status.over:
        pipeline.submit(live, THE_GM, str(live.seq), live.read(next_move(live, rng)))
    site.restart()
    assert site.services.registry.load(live.id).table == live.table


@pytest.mark.parametrize("name", TABLES)
def test_an_export_verifies_and_is_imported_as_the_table_that_it_came_from(site, tmp_path, name):
    data, original = (RELEASE / f"{name}.fraytable").read_bytes(), site.services.registry.load(TABLES[name]["id"])
    assert verified(tmp_path, data)[0] == 0
    gm, live = received(site, data)
    for part in map(attrgetter, ("game", "journal", "people.members", "people.locked", "dice.pending")):
        assert part(live.table) == part(original.table)
    assert list(live.entries(GM))[2:] == list(original.entries(GM))
    replays_undoes_and_verifies(gm, live, tmp_path)


def test_a_seed_that_gave_secret_rolls_is_revealed_to_the_gm_alone(site, tmp_path):
    gm, table = opened(site, TABLES["anima-turn"])
    record = dice_record(gm, site.services.registry.load(table.id))
    assert [bool(table.get(who).json["seeds"][0]["revealed"]) for who in ("gm", "wren")] == [True, False]
    status, found = verified(tmp_path, record)
    assert (status, found["skipped"] > 0, found["dice"] > 0) == (0, True, True)


@pytest.mark.parametrize("imported", [False, True])
@pytest.mark.parametrize(
    ("stage", "states"), [("play", ["ready", "shown"]), ("rest", ["shown", "left"]), ("prepare", ["shown", "private"])]
)
def test_a_tables_picture_and_fight_are_its_scenes(tmp_path, stage, states, imported):
    unpack("scenes", tmp_path)
    site, was = Site(tmp_path), json.loads((RELEASE / "scenes.json").read_text())[f"scene-{stage}"]
    gm, table = opened(site, was)
    if imported:
        data = (RELEASE / f"scene-{stage}.fraytable").read_bytes()
        assert verified(tmp_path, data)[0] == 0
        gm, live = received(site, data)
        keys = dict(zip(("gm", "display"), access.mint(site.services.store, live.id, "gm", "display"), strict=True))
        table = ApiTable(site, {"id": live.id, "keys": {**keys, "seats": {}}})
    live, player = site.services.registry.load(table.id), next(key for key in table.keys if key != "gm")
    (rain, fight), status = table.get().json["scenes"], live.status
    assert ([rain["state"], fight["state"]], fight["title"]) == (states, status.title)
    assert ("shutters" in table.get(player).text, "Crow Keep" in table.get(player).text) == (stage != "play", False)

    gm.do(type="show_scene", scene=rain["id"])
    site.restart()
    assert table.get(player).json["scene"]["text"] == "Rain on the *shutters*."
    assert site.http.get(f"/t/{table.id}/pictures/{rain['picture']}", headers=table.header(player)).status_code == 200
    table.do("gm", type="show_scene", scene=fight["id"])
    assert site.services.registry.load(table.id).status == status
    site.database.close()


def test_a_table_that_its_history_had_locked_opens_plays_on_and_moves(tmp_path):
    unpack("locked", tmp_path)
    site, was = Site(tmp_path), json.loads((RELEASE / "locked.json").read_text())["locked"]
    gm, table = opened(site, was)
    table.do("gm", **table.get().json["offers"][0]["command"])
    gm.do(type="export")
    for data in (exported(gm), (RELEASE / "locked.fraytable").read_bytes()):
        assert [len(page.text) for page in received(site, data)[1].table.journal.pages] == [20_000] * 105
    site.database.close()


@pytest.mark.parametrize("name", TABLES)
def test_a_seed_that_the_release_retired_is_withheld_if_it_gave_secret_rolls(site, name):
    data, stored = (RELEASE / f"{name}.fraytable").read_bytes(), site.services.registry.load(TABLES[name]["id"])
    secret = any(roll.get("secret") for step in document(data)["steps"] for roll in step["rolls"])
    pipeline.submit(stored, THE_GM, "reveal", stored.read({"type": "reveal_seed"}))
    for live in (stored, received(site, data)[1]):
        gm, display = access.mint(site.services.store, live.id, "gm", "display")
        table = ApiTable(site, {"id": live.id, "keys": {"gm": gm, "display": display, "seats": {}}})
        revealed = [bool(table.get(who).json["seeds"][0]["revealed"]) for who in ("gm", "display")]
        assert (secret, revealed) == (True, [True, False])


def test_the_home_page_lists_every_table_and_then_needs_to_load_none(site):
    gm = Browser(site)
    for was in TABLES.values():
        gm.open(f"/join/{was['gm']}")
    gm.open("/")
    site.restart()
    gm.http.application = site.app
    home = gm.open("/").text
    assert [was["id"] for was in TABLES.values() if f"/t/{was['id']}/gm" not in home] == []
    assert not site.services.registry.loaded()
