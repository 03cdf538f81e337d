import html
import json
import re

import pytest
from sqlalchemy import select

from engine.core.content.drafts import Draft
from tests.games import WITH_CONTENT
from tests.webapp.files.kit import checked, uvtt
from tests.webapp.kit import Browser, picture
from tests.webapp.owner import Owner, Thing
from webapp.library.sources import dotted
from webapp.storage import schema

every_game = pytest.mark.parametrize("game", WITH_CONTENT.values(), ids=WITH_CONTENT)
BRIDGE = "sample:toll-bridge/"
MAP = json.dumps(uvtt([[(3, 0), (3, 4)]], [((3, 4), (3, 5), False)], image=True))


@pytest.fixture
def owner(site):
    return Owner(site)


def stored_pictures(site):
    return {row.hash for row in site.database.read(select(schema.pictures.c.hash))}


@every_game
def test_a_page_of_every_form_is_drawn_and_a_copy_survives_export(owner, game):
    drawn = set()
    for sample in game.rules.samples:
        thing = owner.new(game.id, "scenario", f"sample:{sample}/")
        for node in Draft.of(game.content.forms, "scenario", thing.raw).nodes():
            if node.form.id not in drawn:
                drawn.add(node.form.id)
                assert "Ready to use" in thing.page(dotted(node.path))
    assert owner.add_file(thing.export()).raw == thing.raw
    for form in (form for form in game.content.forms.values() if form.kept):
        assert f"Start a blank {form.noun}" in owner.http.get(f"/library/{game.id}/new/{form.id}").text
        assert re.search("Ready to use|to fix", owner.new(game.id, form.id).page())


@every_game
@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_a_template_is_a_roster_that_survives_export(owner, game, extension, tmp_path):
    template = owner.http.get(f"/library/{game.id}/template.{extension}").data
    entries = checked(tmp_path, template, game.id)["entries"]
    assert len(entries) == 2
    assert checked(tmp_path, owner.add_file(template, game.id).export(extension))["entries"] == entries


def test_a_wrong_value_is_kept_and_bars_the_way_to_a_table(owner):
    thing = owner.new("anima", "scenario", BRIDGE)
    thing.edit("type", "foes.0.defense", text="<lots>")
    assert 'value="<lots>"' in thing.page("foes.0")
    assert "<lots>" not in owner.http.get(f"{thing.url}?at=foes.0").text
    refused = owner.post(f"{thing.url}/play")
    assert (refused.status_code, "Captain Harrow › Defense: Must be a whole number." in refused.text) == (400, True)
    thing.edit("type", "foes.0.defense", text=" ７ ")
    assert thing.play().table.game.fighter("captain-harrow").sheet.defense == 7


def test_references_follow_a_rename_and_come_back_with_undo(owner):
    thing = owner.new("anima", "scenario", BRIDGE)
    thing.edit("type", "foes.1.name", text="Party")
    before = thing.raw
    assert before["goals"][0]["effects"][0]["whom"] == before["foes"][1]["id"] == "party-2"
    undo = thing.edit("remove", "foes.1")["undo"]
    assert "Pick whom it affects" in thing.page()
    thing.edit("put", values=undo)
    assert thing.raw == before


def test_a_duplicated_clan_goes_last_so_that_the_others_keep_their_colours(owner):
    thing = owner.new("tactics", "scenario")
    thing.try_edit(do="copy", at="clans.0")
    assert [clan["team"] for clan in thing.raw["clans"]] == [1, 2, 1]


def test_an_edit_from_a_page_that_is_out_of_date_changes_nothing(owner):
    thing = owner.new("anima", "scenario", BRIDGE)
    thing.edit("type", "title", text="Elsewhere", layout=0)
    thing.edit("type", "blurb", text="Another field", layout=0)
    thing.edit("remove", "foes.0", layout=0)
    before = thing.raw
    assert thing.try_edit("type", "foes.0.name", layout=0, text="Meant for Harrow").status_code == 409
    assert thing.raw == before


@pytest.mark.parametrize(
    "edit",
    [
        {"do": "put", "values": {"clans": 3}},
        {"do": "put", "values": {"grid.heights": [1]}},
        {"do": "put", "values": {"title": {"a": 1}}},
        {"do": "put", "values": {"nothing.here": 1}},
        {"do": "put", "values": {"": 1}},
        {"do": "type", "at": "clans", "text": "x"},
        {"do": "type", "at": ""},
        {"do": "remove", "at": "clans.0"},
        {"do": "remove", "at": "grid"},
        {"do": "copy", "at": "clans.9"},
        {"do": "add", "at": "title"},
        {"do": "add", "at": "clans", "source": "sample:toll-bridge/party.0"},
    ],
)
def test_an_edit_that_would_break_the_shape_is_refused(owner, edit):
    thing = owner.new("tactics", "scenario")
    before = thing.raw
    assert 400 <= thing.try_edit(**edit).status_code < 500
    assert thing.raw == before


def test_a_library_is_private_until_its_link_is_followed_and_again_once_that_is_replaced(site, owner):
    thing, phone = owner.add_file(MAP, "tactics"), Owner(site)
    address = f"/library/pictures/{thing.raw['backdrop']['picture']}"
    phone.new("tactics", "unit")

    def reach():
        copied = phone.post("/library/tactics/new/map", source=f"{thing.id}/")
        return {phone.http.get(thing.url).status_code, phone.http.get(address).status_code, copied.status_code}

    assert reach() == {404}
    link = re.search(r'value="http://localhost([^"]+)"', owner.post("/library/link").text)[1]
    assert "1 thing of its own" in phone.open(link).text
    assert reach() == {404}
    phone.submit(phone.path)
    assert reach() == {200}
    assert "New unit" in owner.names("tactics")
    owner.post("/library/link", replace="")
    assert (reach(), phone.open(link).status_code) == ({404}, 404)
    site.restart()
    assert sorted(owner.names("tactics")) == ["New unit", "file", "file"]


def test_a_map_is_imported_as_its_preview_says(owner):
    grid = owner.add_file(MAP, "tactics", gaps="window").raw
    assert (len(grid["walls"]), grid["doors"], grid["windows"]) == (4, [], [{"x": 3, "y": 4, "side": "west"}])
    usual, larger = (owner.add_file(MAP, ruleset="confrontation", **more).raw for more in ({}, {"square": "3,5"}))
    assert (usual["width"], usual["depth"], larger["width"]) == (25, 20, 35)
    assert usual["walls"][1] == {"a": [7.5, 10], "b": [7.5, 12.5], "door": True, "open": True, "window": False}


def seated(site, gm, name, seat):
    player = Owner(site)
    player.join(gm.link("invite").rsplit("/", 1)[1], name, seat)
    return player


def test_a_player_changes_only_their_own_side_and_only_before_play(site, owner):
    live = owner.new("anima", "scenario", BRIDGE).play()
    ana = seated(site, owner, "Ana", "wren")
    own = Thing(ana, ana.ask("own", seat="wren").text)
    assert ana.ask("own", seat="wren").text == own.url
    own.edit("type", "name", text="Wren the Red")

    def bring(seat):
        return ana.ask("library", purpose="bring", seat=seat, source=f"{own.id}/").status_code

    assert [ana.ask("own", seat=seat).status_code for seat in ("pike", "adversaries")] == [403, 403]
    assert (bring("pike"), bring("wren")) == (403, 200)
    assert live.table.game.fighter("wren").name == "Wren the Red"
    assert ana.ask("own", seat="wren").text == own.url
    assert ana.ask("library", purpose="recruit", side="party", source=f"{own.id}/").status_code == 403
    owner.do(type="begin")
    assert bring("wren") == 409


def test_a_scenario_prepared_in_secret_shows_its_map_only_when_it_starts(site, owner):
    live = owner.new("tactics", "scenario", "sample:" + next(iter(WITH_CONTENT["tactics"].rules.samples)) + "/").play()
    ana = seated(site, owner, "Ana", "clan-heron")
    cellar = owner.add_file(MAP, "tactics")
    scenario = owner.new("tactics", "scenario", map=f"{cellar.id}/")
    scenario.edit("type", "title", text="The Cellar")
    scenario.edit("put", values={"options.diagonals": True, "fog.mode": "off"})
    for clan in (0, 1):
        scenario.edit("add", f"clans.{clan}.units")
    assert owner.ask("library", purpose="next", source=f"{scenario.id}/", prepare="on").status_code == 200
    picture = cellar.raw["backdrop"]["picture"]
    assert (ana.fetch(picture).status_code, "The Cellar" in ana.page()) == (404, False)
    owner.do(type="show_scene", scene=live.table.fight.scene_id)
    assert (ana.fetch(picture).status_code, live.table.title) == (200, "The Cellar")
    assert (live.table.people.players, live.table.game.options.diagonals) == ({"clan-heron": "Ana"}, True)
    assert live.table.game.open_doors == (0,)


def test_a_hidden_piece_from_a_library_stays_hidden(site, owner):
    owner.new("confrontation", "scenario", "sample:ford/").play()
    ana, lurker = seated(site, owner, "Ana", "the-lantern-watch"), owner.new("confrontation", "profile")
    lurker.edit("type", "name", text="Marsh Wyrm")
    added = owner.ask("library", purpose="recruit", side="the-fen-brood", hidden="on", source=f"{lurker.id}/")
    owner.do(type="add", kind="troll", side="the-fen-brood")
    assert (added.status_code, "Wyrm" in owner.page(), "yrm" in ana.page()) == (200, True, False)
    assert "Marsh Wyrm" in html.unescape(owner.page("/library?purpose=recruit"))
    assert Browser(site).open(lurker.url).status_code == 404


def test_a_full_library_lets_go_of_the_pictures_that_nothing_uses(owner, monkeypatch):
    monkeypatch.setattr("webapp.library.library.MAX_PICTURES", 2)
    used = owner.add_file(MAP, "tactics").raw["backdrop"]["picture"]
    spare, last = (
        owner.http.post("/library/pictures", data=picture(colour=c), headers=owner.headers).text
        for c in ("red", "blue")
    )
    assert [owner.http.get(f"/library/pictures/{name}").status_code for name in (used, spare, last)] == [200, 404, 200]
    assert stored_pictures(owner.site) == {used, last}


def test_a_picture_is_deleted_with_the_last_thing_that_has_it(site, owner):
    first, second, another = (who.add_file(MAP, "tactics") for who in (owner, owner, Owner(site)))
    name = first.raw["backdrop"]["picture"]
    unsaved = owner.http.post("/library/pictures", data=picture(colour="red"), headers=owner.headers).text
    first.delete()
    assert owner.http.get(f"/library/pictures/{name}").status_code == 200
    second.delete()
    assert [who.http.get(f"/library/pictures/{name}").status_code for who in (owner, another.owner)] == [404, 200]
    another.delete()
    assert stored_pictures(site) == {unsaved}


def test_a_table_keeps_the_picture_of_a_scenario_that_is_deleted(owner):
    cellar = owner.add_file(MAP, "tactics")
    name, scenario = cellar.raw["backdrop"]["picture"], owner.new("tactics", "scenario", map=f"{cellar.id}/")
    for clan in (0, 1):
        scenario.edit("add", f"clans.{clan}.units")
    scenario.play()
    for thing in (cellar, scenario):
        thing.delete()
    assert (owner.http.get(f"/library/pictures/{name}").status_code, owner.fetch(name).status_code) == (404, 200)


def test_a_map_sent_again_keeps_its_picture_when_its_first_preview_is_dropped(site, owner):
    owner.send_file(MAP, "tactics")
    for _ in range(2):
        owner.send_file(json.dumps(uvtt([[(3, 0), (3, 4)]])), "tactics")
    name = owner.add_file(MAP, "tactics").raw["backdrop"]["picture"]
    assert owner.http.get(f"/library/pictures/{name}").status_code == 200


def test_an_edit_between_conflicts_heals_nobody(site, owner):
    live = owner.new("anima", "scenario", BRIDGE).play()
    ana = seated(site, owner, "Ana", "wren")
    for command in ({"type": "begin"}, {"type": "adjust", "who": "wren", "number": "wounds", "by": 2}):
        owner.do(**command)
    owner.do(type="mark_trait", who="wren", trait=0, marked=False)
    owner.do(type="next_game", scenario="tide-throne", end=True)
    own = Thing(ana, ana.ask("own", seat="wren").text)
    assert ana.ask("library", purpose="bring", seat="wren", source=f"{own.id}/").status_code == 200
    wren = live.table.game.fighter("wren")
    assert (wren.wounds, wren.marked_traits) == (2, (1, 2))
