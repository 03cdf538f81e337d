"""What nothing refers to is cleared, and nothing else."""

import json
import os
import socket
from datetime import date

import pytest
from sqlalchemy import select

from tests.hosting.services import eventually
from tests.webapp.files.kit import uvtt
from tests.webapp.kit import Browser, Site, picture
from tests.webapp.owner import Owner
from webapp.common import temp_folders
from webapp.server import clear_unused
from webapp.storage import schema, unused


@pytest.fixture(params=["sqlite", "postgresql"])
def site(request, tmp_path):
    site = Site(tmp_path, request.getfixturevalue("database_url") if request.param == "postgresql" else "")
    yield site
    site.database.close()


def gm_of_a_table(site):
    gm = Browser(site)
    gm.open(f"/join/{site.table().keys['gm']}")
    return gm


def given(site, gm, data):
    """What an upload stores, without the wait for its conversion."""
    stored = site.services.store.pictures
    return stored.give(gm.path.split("/")[2], stored.add(data))


def pictures(site):
    return {row.hash for row in site.database.read(select(schema.pictures.c.hash))}


def clear_daily(site, days):
    for _ in range(days):
        clear_unused.clear(site.database)


def test_a_picture_stays_while_any_step_shows_it_and_one_never_used_goes_after_a_week(site):
    gm, other_gm = gm_of_a_table(site), gm_of_a_table(site)
    replaced, current, never_used, used_elsewhere = (given(site, gm, data) for data in (b"a", b"b", b"c", b"d"))
    gm.do(type="save_page", title="Map", text="", picture=replaced)
    gm.do(type="save_page", title="Map", text="", picture=current, page=2)
    other_gm.do(type="save_page", title="Map", text="", picture=given(site, other_gm, b"d"))

    clear_daily(site, 7)
    assert pictures(site) == {replaced, current, never_used, used_elsewhere}
    clear_daily(site, 3)
    assert pictures(site) == {replaced, current, used_elsewhere}
    assert site.services.store.pictures.names_at(gm.path.split("/")[2]) == {replaced, current}
    assert unused.counts(site.database) == {}


def test_a_picture_that_is_uploaded_again_gets_a_new_week(site):
    gm = gm_of_a_table(site)
    name = given(site, gm, b"a")
    clear_daily(site, 7)
    given(site, gm, b"a")
    clear_daily(site, 7)
    assert site.services.store.pictures.names_at(gm.path.split("/")[2]) == {name}


def test_a_picture_that_is_used_while_a_clearing_is_looking_stays(site, monkeypatch):
    gm = gm_of_a_table(site)
    name, search = given(site, gm, b"a"), clear_unused._named_in_history
    clear_daily(site, 7)

    def search_then_use(database, part, *rest):
        found = search(database, part, *rest)
        if part is schema.snapshots:
            gm.do(type="save_page", title="Map", text="", picture=name)
        return found

    monkeypatch.setattr(clear_unused, "_named_in_history", search_then_use)
    clear_daily(site, 1)
    assert gm.fetch(name).data == b"a"


def test_a_library_loses_an_unused_picture_and_an_abandoned_preview_and_keeps_its_map(site):
    owner = Owner(site)
    kept = owner.add_file(json.dumps(uvtt(image=True)), "tactics")
    owner.http.post("/library/pictures", data=picture(), headers=owner.headers)
    preview = owner.send_file(json.dumps(uvtt()), "tactics").text
    clear_daily(site, 7)
    assert (len(pictures(site)), owner.http.get(preview).status_code) == (2, 200)
    clear_daily(site, 3)
    assert (pictures(site), owner.http.get(preview).status_code) == ({kept.raw["backdrop"]["picture"]}, 409)


def test_there_is_one_clearing_a_day_however_far_the_clock_moves(site):
    days = [date(2030, 1, 1), date(2030, 1, 2), date(2030, 1, 2), date(2040, 1, 1), date(2040, 1, 1), date(2030, 1, 3)]
    assert [unused.claim_clearing(site.database, day) for day in days] == [False, True, False, True, False, True]


def test_a_server_clears_by_itself_and_clears_the_upload_that_a_killed_one_left(serve, tmp_path, monkeypatch):
    site, temporary = Site(tmp_path), tmp_path / "temporary"
    temporary.mkdir()
    gm = gm_of_a_table(site)
    options = {"env": {**os.environ, "TMPDIR": str(temporary)}}
    killed = serve("--database-url", site.url, **options)
    with socket.create_connection(("127.0.0.1", int(killed.url.rsplit(":")[-1]))) as half_sent:
        cookie = gm.http.get_cookie(site.app.config["SESSION_COOKIE_NAME"])
        head = f"POST {gm.path}/pictures HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1000000\r\n"
        head += f"Cookie: {cookie.key}={cookie.value}\r\nX-CSRFToken: {gm.token}\r\n\r\n"
        half_sent.sendall(head.encode() + bytes(500_000))
        [left] = eventually(lambda: list(temporary.glob("*/upload")))
        killed.kill()

    given(site, gm, b"never used")
    clear_daily(site, 8)
    assert left.exists()
    assert pictures(site)
    for day in (date(2020, 1, 1), date(2020, 1, 2)):
        unused.claim_clearing(site.database, day)

    monkeypatch.setattr("tempfile.tempdir", str(temporary))
    with temp_folders.temporary_folder() as in_use:
        serve("--database-url", site.url, **options)
        eventually(lambda: not pictures(site))
        assert (left.parent.exists(), in_use.exists()) == (False, True)
    assert list(temporary.iterdir()) == []
    site.database.close()
