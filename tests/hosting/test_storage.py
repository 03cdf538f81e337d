import json
from random import Random

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import NullPool, create_engine

from engine.core.dice.sources import SeededDice
from tests.webapp.files.kit import uvtt
from tests.webapp.kit import Browser, Group, Site, picture, pushes
from tests.webapp.owner import Owner
from webapp.storage.database import Database, Unusable
from webapp.storage.schema import metadata


@pytest.fixture(params=["sqlite", "postgresql"])
def site(request, tmp_path):
    site = Site(tmp_path, request.getfixturevalue("database_url") if request.param == "postgresql" else "")
    yield site
    site.database.close()


@pytest.fixture
def table(site):
    return site.table()


def sql(site, statement):
    engine = create_engine(site.url, poolclass=NullPool)
    with engine.begin() as connection:
        result = connection.exec_driver_sql(statement)
        return result.all() if result.returns_rows else None


def play(table, steps):
    rng = Random(0)
    for _ in range(steps):
        offers = table.get(before=0).json["offers"]
        table.do("gm", **(rng.choice(offers)["command"] if offers else {"type": "say", "text": "Well played"}))


def test_a_table_loads_past_a_snapshot_without_running_any_rule(site, table, monkeypatch):
    play(table, 120)
    before = table.get().json
    site.restart()
    game = site.services.registry.games["anima"]
    for part, rule in ((game.rules, "start"), (game.rules, "play"), (game.gm, "override")):
        monkeypatch.setattr(type(part), rule, None)
    assert table.get().json == before
    assert sql(site, "select seq from snapshots order by seq") == [(1,), (101,)]


def test_the_stored_rolls_are_one_run_of_the_seed_across_a_restart(site, table):
    play(table, 20)
    site.restart()
    play(table, 20)
    rolls = [roll for (row,) in sql(site, "select rolls from steps order by seq") for roll in json.loads(row)]
    faces = [face for roll in rolls for face in roll["faces"]]
    [(seed,)] = sql(site, "select seed from tables")
    assert len(faces) > 10
    assert faces == list(SeededDice(bytes.fromhex(seed)).roll(len(faces), 6, roller="", purpose=""))
    assert seed not in table.get().text


def test_no_key_is_stored(site, table):
    Browser(site).open(f"/join/{table.keys['gm']}")
    stored = str([sql(site, f"select * from {name}") for name in metadata.tables]).encode()
    assert table.id.encode() in stored
    assert not any(key.encode() in stored for key in table.keys.values())


def test_a_step_that_cannot_be_stored_is_refused_and_never_shown(site, table):
    socket, before = table.listen("wren"), table.get().json
    pushes(socket)
    sql(site, "alter table steps rename column patch to broken")
    assert table.post("wren", {"type": "breathe", "who": "wren"}).status_code == 503
    assert (table.get().json, pushes(socket)) == (before, [])
    sql(site, "alter table steps rename column broken to patch")
    assert table.do("wren", type="breathe", who="wren") == before["seq"] + 1


def test_a_process_that_loses_the_race_catches_up_and_plays_again(site, table):
    other = Site(site.path.parent, site.url)
    other.services.registry.load(table.id)
    table.do("wren", type="breathe", who="wren")
    table.site = other
    assert table.post("wren", {"type": "breathe", "who": "wren"}).status_code == 422
    assert table.do("pike", type="breathe", who="pike") == 3
    other.database.close()


def test_the_migrations_make_the_schema(site):
    engine = create_engine(site.url)
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    engine.dispose()


def test_what_a_newer_version_wrote_is_refused(site, table):
    sql(site, "update snapshots set format = 99")
    site.restart()
    assert "newer Fraytable" in table.get().json["error"]
    sql(site, "update alembic_version set version_num = '9999'")
    with pytest.raises(Unusable, match="newer Fraytable"):
        Database(site.url)


def test_a_map_that_is_deleted_takes_its_picture_once_no_copy_is_left(site):
    owner = Owner(site)
    first, second = (owner.add_file(json.dumps(uvtt(image=True)), "tactics") for _ in range(2))
    first.delete()
    assert sql(site, "select hash from pictures") == [(second.raw["backdrop"]["picture"],)]
    second.delete()
    assert sql(site, "select hash from pictures") == []


def test_pictures_notes_and_libraries_are_kept_and_a_deleted_table_takes_only_its_own(site):
    doomed, kept, owner = Group(site), Group(site), Owner(site)
    doomed.gm.upload(picture(colour="blue"))
    shared = {group.gm.upload(picture()).text for group in (doomed, kept)}
    kept.gm.ask("notes", text="Café \0 🎲")
    owner.new("anima", "scenario", "sample:toll-bridge/")
    assert owner.post("/library/link", replace="").status_code == 200
    site.services.upkeep.delete_table(doomed.api.id)
    assert {name for (name,) in sql(site, "select hash from pictures")} == shared
    assert (doomed.api.get().status_code, [row[0] for row in site.services.upkeep.tables()]) == (401, [kept.api.id])
    assert sql(site, "select text from private_notes") == [("Café  🎲",)]
    assert "The Toll Bridge" in "".join(owner.names("anima"))
    assert owner.http.get("/library/items/a%00b").status_code in (400, 404)
