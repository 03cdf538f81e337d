"""Files that the GM drops on an open table."""

import json

from tests.webapp.files.kit import uvtt
from tests.webapp.kit import Group, picture


def drop(browser, route, name, data):
    headers = {"X-CSRFToken": browser.token, "HX-Request": "1"}
    address = f"{browser.path.rsplit('/', 1)[0]}/gm/{route}"
    return browser.http.post(address, query_string={"name": name}, data=data, headers=headers)


def board(group, who="gm"):
    return group.api.get(who).json["view"]["board"]


def test_a_picture_becomes_the_map_and_players_can_fetch_it(site):
    group = Group(site, "open")
    assert drop(group.gm, "map-picture", "Inn 8x6.png", picture((80, 60))).text == "set_map"
    ground = board(group, "red")["ground"]
    assert (ground["width"], ground["height"]) == (8, 6)
    assert group.ana.fetch(ground["backdrop"]["picture"]).status_code == 200


def test_a_universal_vtt_file_is_under_fog_at_once(site):
    group = Group(site, "open")
    drop(group.gm, "file", "crypt.dd2vtt", json.dumps(uvtt(walls=[[(5, 0), (5, 8)]], image=True)))
    ground = board(group)["ground"]
    assert (len(ground["walls"]), board(group, "red")["ground"]["walls"]) == (1, [])
    assert group.ana.fetch(ground["backdrop"]["picture"]).status_code == 404


def test_a_spreadsheet_becomes_hidden_tokens(site):
    group = Group(site, "open")
    assert drop(group.gm, "file", "pack.csv", "Name,HP\nWolf,11\nWolf,9").text == "import_tokens"
    assert ([token["name"] for token in board(group)["tokens"]], board(group, "red")["tokens"]) == (
        ["Wolf", "Wolf 2"],
        [],
    )


def test_only_the_gm_brings_a_map_and_only_to_a_game_that_takes_one(site):
    assert drop(Group(site, "open").ana, "map-picture", "map.png", picture()).status_code == 403
    assert "through the library" in drop(Group(site, "anima").gm, "map-picture", "map.png", picture()).text


def test_a_hidden_tokens_picture_is_refused_to_players_until_it_is_revealed(site):
    group = Group(site, "open")
    face = group.gm.upload(picture(), "portrait").text
    group.gm.do(type="add_token", name="Spy", picture=face, hidden=True)
    assert group.ana.fetch(face).status_code == 404
    group.gm.do(type="hide_tokens", tokens=[board(group)["tokens"][0]["id"]], hidden=False)
    assert group.ana.fetch(face).status_code == 200
    assert "not been uploaded" in group.ana.command(type="add_token", name="Me", picture="a" * 64).text
