"""Under fog, the map's picture comes in pieces that are cut to what the viewer has seen."""

import hashlib
import io
import json
import re

import numpy as np
import pytest
from PIL import Image

from tests.webapp.cellar import GAMES, PIXELS, ROOM_COLOURS, Cellar
from tests.webapp.kit import Browser
from webapp.pictures import cutter
from webapp.pictures.limits import SIDES


@pytest.fixture(params=GAMES)
def cellar(request, site):
    return Cellar(site, request.param)


def listed(page):
    return json.loads(re.search(r'id="fog-picture" data-json="(.*?)" hidden', page)[1])


def assembled(cellar, browser):
    """The pieces on this page, laid out as the whole picture is."""
    whole = Image.new("RGBA", (18 * PIXELS, 6 * PIXELS))
    for name, box in listed(browser.page()).items():
        piece = Image.open(io.BytesIO(browser.http.get(f"{browser.path}/map/{name}").data))
        whole.paste(piece, [round(edge / cellar.square * PIXELS) for edge in box[:2]])
    return np.array(whole).astype(int)


def test_a_player_gets_the_rooms_that_they_have_seen_and_no_pixel_of_the_rest(cellar):
    # Without tiles, sight reaches up to a centimetre past a wall.
    past_a_wall = PIXELS // 5
    pixels = assembled(cellar, cellar.ana)
    assert np.allclose(pixels[60, 60], (*ROOM_COLOURS[0], 255), atol=6)
    assert not pixels[:, 6 * PIXELS + past_a_wall :, 3].any()

    before = set(listed(cellar.ana.page()))
    cellar.walk_to_the_door()
    cellar.open_the_door()
    pixels = assembled(cellar, cellar.ana)
    assert np.allclose(pixels[55, 180], (*ROOM_COLOURS[1], 255), atol=6)
    assert not pixels[:, 12 * PIXELS + past_a_wall :, 3].any()
    assert any(name.startswith("0-0-") for name in before & set(listed(cellar.ana.page())))


def test_a_piece_is_served_only_while_its_viewer_knows_that_ground(cellar, site):
    ana, gm, table = cellar.ana, cellar.gm, f"/t/{cellar.live.id}"
    lair = {"type": "fog_ground", "shape": "rectangle", "places": [cellar.at(14, 0), cellar.at(17.9, 5.9)]}
    before = set(listed(ana.page()))
    gm.do(**lair)
    uncovered_at, name = cellar.live.seq, min(set(listed(ana.page())) - before)
    display, stranger = Browser(site), Browser(site)
    display.open(f"/join/{cellar.key('display')}")
    key = {"Authorization": f"Bearer {cellar.key(f'seat:{cellar.seat}')}"}
    as_ana = f"{table}/as-{cellar.live.table.people.members[0].id}"

    def statuses():
        return [
            ana.http.get(f"{ana.path}/map/{name}").status_code,
            display.http.get(f"{display.path}/map/{name}").status_code,
            gm.http.get(f"{as_ana}/map/{name}").status_code,
            site.http.get(f"{table}/map/{name}", headers=key).status_code,
        ]

    assert statuses() == [200] * 4
    assert name in site.http.get(f"{table}/map", headers=key).json
    assert stranger.http.get(f"{ana.path}/map/{name}").status_code == 403
    gm.do(**lair, uncover=False)
    assert statuses() == [404] * 4
    in_replay = [ana.http.get(f"{table}/replay-play/map/{name}?seq={uncovered_at + by}") for by in (-1, 0, 1)]
    assert [reply.status_code for reply in in_replay] == [404, 200, 404]


def test_the_whole_picture_is_refused_under_fog_even_as_a_portrait_or_from_a_frame_without_fog(cellar):
    ana, gm = cellar.ana, cellar.gm
    assert (ana.fetch(cellar.picture).status_code, gm.fetch(cellar.picture).status_code) == (404, 200)
    assert cellar.picture not in ana.page()
    gm.do(type="fog", mode="off")
    assert ana.fetch(cellar.picture).status_code == 200
    ana.http.get(f"/t/{cellar.live.id}/replay-play/frame?seq={cellar.live.seq}")
    gm.do(type="fog", mode="sight")
    ana.do(type="portrait", piece=cellar.piece, picture=cellar.picture)
    assert ana.fetch(cellar.picture).status_code == 404


def test_a_picture_is_decoded_once_for_all_its_pieces(site, monkeypatch):
    cellar, decoded, unpacked = Cellar(site, "confrontation"), [], cutter.unpacked
    monkeypatch.setattr(cutter, "unpacked", lambda *given: decoded.append(1) or unpacked(*given))
    assembled(cellar, cellar.ana)
    assert (len(listed(cellar.ana.page())) > 4, len(decoded)) == (True, 1)


def test_two_uploads_that_differ_only_in_an_unseen_room_give_the_same_pieces(site):
    def first_room(lair_seed):
        pixels = np.random.default_rng(0).integers(0, 256, (6 * PIXELS, 18 * PIXELS, 3), np.uint8)
        pixels[:, 6 * PIXELS :] = 255 * lair_seed
        file = io.BytesIO()
        Image.fromarray(pixels).save(file, "PNG")
        stored = site.services.upload_worker.convert_picture(io.BytesIO(file.getvalue()), SIDES["map"], "test")
        cellar = Cellar(site, "tactics", picture=stored)
        whole = cellar.gm.fetch(cellar.picture).data
        assert (hashlib.sha256(whole).hexdigest(), len(whole) < len(stored) / 2) == (cellar.picture, True)
        return [cellar.ana.http.get(f"{cellar.ana.path}/map/{name}").data for name in listed(cellar.ana.page())]

    pieces = first_room(0)
    assert pieces[0].startswith(b"RIFF")
    assert pieces == first_room(1)
