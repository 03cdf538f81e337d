"""What the preview of an imported map says, and where a scenario on that map starts."""

import base64
import html
import json

import pytest
import shapely

from tests.webapp.files.kit import checked, uvtt
from tests.webapp.kit import picture
from tests.webapp.owner import Owner

# A hall of 14 by 6 squares, well inside a map of 30 by 20, with a door in its north wall.
HALL = uvtt([[(15, 7), (22, 7), (22, 13), (8, 13), (8, 7), (14, 7)]], [((14, 7), (15, 7), True)], size=(30, 20))


def preview_of(owner, data):
    reply = owner.send_file(json.dumps(data), "tactics")
    assert reply.status_code == 200, reply.text
    return reply.text, html.unescape(owner.http.get(reply.text).text)


def upload(owner, size):
    return owner.http.post("/library/pictures", data=picture(size), headers=owner.headers).text


@pytest.mark.parametrize("image", ["hall.png", "C:\\Maps\\Old hall.JPEG", "https://example.org/maps/hall.webp?v=2"])
def test_the_walls_load_when_the_image_is_a_name(tmp_path, image):
    found = checked(tmp_path, HALL | {"image": image})
    assert (found["walls"], found["doors"], found["image"]) == (5, 1, False)


def test_the_preview_asks_for_a_named_picture_and_says_if_it_is_stretched(site):
    owner = Owner(site)
    address, page = preview_of(owner, HALL | {"image": "maps/hall.png"})
    assert "only names its picture, <b><bdi>hall.png<" in page
    assert "beyond the map’s edge" not in page
    square, fitting = upload(owner, (300, 300)), upload(owner, (300, 200))
    assert "stretched to fit" in owner.post(address, picture=square).text
    assert "stretched to fit" not in owner.post(address, picture=fitting).text
    assert owner.post(address, picture="0" * 64, add="").status_code == 422
    added = owner.post(address, picture=fitting, add="")
    assert fitting in owner.http.get(added.location).text


def test_the_preview_says_what_was_clipped_and_stretched(site):
    walls = [[(1, 1), (4, 1), (14, 1)], [(20, 20), (21, 20)], [(0, 0), (0, 8)]]
    _, page = preview_of(Owner(site), uvtt(walls) | {"image": base64.b64encode(picture((200, 100))).decode()})
    assert "2 stretches of wall or door went beyond the map’s edge" in page
    assert "stretched to fit" in page


@pytest.mark.parametrize("ruleset", ["tactics", "confrontation"])
def test_sides_start_within_the_walls_of_an_imported_map(site, ruleset):
    owner = Owner(site)
    source = owner.add_file(json.dumps(HALL), ruleset, ruleset=ruleset, square="5").id + "/"
    started, changed = owner.new(ruleset, "scenario", map=source), owner.new(ruleset, "scenario")
    changed.edit("add", "grid" if ruleset == "tactics" else "ground", source=source)
    for raw in (started.raw, changed.raw):
        if ruleset == "tactics":
            west, east = (shapely.MultiPoint([(x + 0.5, y + 0.5) for x, y in clan["zone"]]) for clan in raw["clans"])
        else:
            west, east = (shapely.Polygon([(x / 5, y / 5) for x, y in army["zone"]]) for army in raw["armies"])
        assert shapely.box(8, 7, 15, 13).contains(west)
        assert shapely.box(15, 7, 22, 13).contains(east)
