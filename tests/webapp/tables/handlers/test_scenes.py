"""Preparing scenes, and keeping them in order."""

import re

import pytest

from engine.registry import installed_games
from tests.webapp.kit import Group, add_scene, picture
from webapp.tables import scene_list


def listed(group):
    return [(scene["folder"], scene["title"]) for scene in group.api.get().json["scenes"] if scene["id"] != "f1"]


def panel(group, query=""):
    return group.gm.page(f"/campaign?section=scenes&{query}")


def test_scenes_are_kept_in_folders_copied_moved_and_deleted(site):
    group = Group(site)
    inn, sea, road = (
        add_scene(group, title=title, folder=folder)
        for folder, title in (("One", "Inn"), ("Two", "Sea"), ("One", "Road"))
    )
    assert listed(group) == [("One", "Inn"), ("One", "Road"), ("Two", "Sea")]
    group.gm.do(type="copy_scene", scene=inn)
    group.gm.do(type="move_scene", scene=road, by=-1)
    assert listed(group) == [("One", "Inn"), ("One", "Road"), ("One", "Inn 2"), ("Two", "Sea")]
    group.gm.do(type="move_scene", scene=inn, by=-5)
    group.gm.do(type="move_scene", scene=road, to=sea)
    group.gm.do(type="scene_folder", folder="Two", name="  Prologue ", by=-1)
    assert listed(group) == [("Prologue", "Road"), ("Prologue", "Sea"), ("One", "Inn"), ("One", "Inn 2")]
    group.gm.do(type="save_scene", scene=inn, title="Tavern", folder="Prologue")
    group.gm.do(type="delete_scene", scene=sea)
    assert listed(group) == [("Prologue", "Road"), ("Prologue", "Tavern"), ("One", "Inn 2")]
    assert group.gm.command(type="show_scene", scene=sea).status_code == 409


def test_a_scene_that_is_showing_follows_its_edits_and_goes_when_it_is_deleted(site):
    group = Group(site)
    inn = add_scene(group, title="Inn", text="Warm.")
    group.gm.do(type="show_scene", scene=inn)
    group.gm.do(type="save_scene", scene=inn, text="Cold <b>now</b>.")
    assert "Cold &lt;b&gt;now" in group.ana.http.get(group.ana.path).text
    group.gm.do(type="delete_scene", scene=inn)
    assert (group.api.get("wren").json["scene"], "Cold" in group.ana.page()) == (None, False)


def test_saving_a_scene_stores_only_the_text_that_changed(site):
    group = Group(site)
    inn = add_scene(group, title="Inn", text="Warm.", notes="A spy.")
    before = group.live.table.scenes.find(inn)
    group.gm.do(type="save_scene", scene=inn, title="Inn", text="Warm.\r\n", notes="Two spies.")
    after = group.live.table.scenes.find(inn)
    assert (after.text == before.text, after.notes == before.notes) == (True, False)


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({}, "Give the scene a title"),
        ({"title": "x" * 41}, "40"),
        ({"title": "Inn", "text": "x" * 5001}, "5,000|5000"),
        ({"title": "Inn", "kind": "fight"}, "needs a “sample” or a “fight”"),
        ({"sample": "nowhere"}, "no such scenario"),
        ({"fight": {"title": 3}}, "scenario"),
        ({"title": "Inn", "picture": "0" * 64}, "has not been uploaded"),
        ({"scene": "f1", "kind": "map"}, "cannot become"),
        ({"scene": "s99", "title": "Inn"}, "no such scene"),
    ],
)
def test_a_wrong_scene_is_refused_with_the_cause(table, fields, why):
    reply = table.post("gm", {"type": "save_scene", **fields})
    assert re.search(why, reply.json["error"]), reply.json


def test_past_the_limit_no_scene_is_added_but_all_can_be_changed(site, monkeypatch):
    monkeypatch.setattr(scene_list, "MAX_SCENES", 2)
    group = Group(site)
    first, _second = (add_scene(group, title=title) for title in "AB")
    for command in ({"type": "save_scene", "title": "C"}, {"type": "copy_scene", "scene": first}):
        assert "at most 2 scenes" in group.gm.command(**command).text
    group.gm.do(type="save_scene", scene=first, folder="Moved")


def test_the_list_is_searched_and_opens_one_folder_of_many_scenes(site):
    group = Group(site)
    for number in range(32):
        add_scene(group, title=f"Room {number}.", folder=f"Floor {number // 8}", notes="A trap" * (number == 20))
    assert ("Room 3." in panel(group, "folder=Floor 0"), "Room 20." in panel(group, "folder=Floor 0")) == (True, False)
    found = panel(group, "q=TRAP")
    assert ("Room 20." in found, "Room 21." in found) == (True, False)
    assert "No scene matches" in panel(group, "kind=map")


@pytest.mark.parametrize("ruleset", installed_games())
def test_every_page_of_the_section_is_drawn(site, ruleset):
    group = Group(site, ruleset)
    name, sample = group.gm.upload(picture()).text, list(group.live.game.rules.samples.values())[-1]
    played = "which you set up on the board" if group.live.game.rules.freeform else "Rate it against the party"
    made = {
        add_scene(group, title="Inn", text="*Warm*", notes="**Spy**", picture=name): "<strong>Spy</strong>",
        add_scene(group, title="Coast", kind="map", picture=name): "Make it a plain picture",
        add_scene(group, sample=sample.id): played,
        "f1": "Showing now",
    }
    for scene, expected in made.items():
        assert expected in panel(group, f"scene={scene}")
    assert sample.title in panel(group, "scene=newest")
    for query in ("new=picture", "new=map", "new=open", "new=fight", "arrange=1"):
        assert 'class="column scenes"' in panel(group, query)
