"""Scenes on their way from a library, an editor or a file, their rating, their secrecy and their export."""

import json
from urllib.parse import parse_qsl, urlsplit

import pytest

from engine.core.game.viewer import GM
from tests.webapp.files.kit import uvtt
from tests.webapp.files.test_exports import document, exported, received
from tests.webapp.kit import Duel, Group, Site, add_scene, picture, pushes
from tests.webapp.owner import Owner, Thing
from webapp.tables.scene_documents import read_scenario

GAMES = ["anima", "confrontation", "tactics"]
ROOM = [[(1, 1), (19, 1), (19, 15), (1, 15), (1, 1)]]


def with_owner(site, ruleset):
    """A group whose GM uses a library."""
    group = Group(site, ruleset)
    group.gm = Owner(site)
    group.gm.open(f"/join/{group.api.keys['gm']}")
    return group


def made(group, reply):
    assert reply.status_code == 200, reply.text
    return group.live.table.scenes.find(reply.text.rpartition("scene=")[2])


def editing(group, **fields):
    """The working copy, and the fields with which its editor saves it."""
    reply = group.gm.ask("scenes/editor", **fields)
    assert reply.status_code == 200, reply.text
    assert "Save it to the scene" in group.gm.http.get(reply.text).text
    thing, query = Thing(group.gm, reply.text), dict(parse_qsl(urlsplit(reply.text).query))
    return thing, {"source": f"{thing.id}/", "scene": query["scene"], "folder": query.get("folder", "")}


def send_file(group, data):
    return group.gm.http.post(f"{group.gm.path}/scenes/import?name=cellar.dd2vtt", data=data, headers=group.gm.headers)


def last_sample(group):
    return list(group.live.game.rules.samples)[-1]


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_fight_is_edited_as_a_working_copy_and_stored_once(site, ruleset):
    group = with_owner(site, ruleset)
    fight = add_scene(group, title="Ambush", sample=last_sample(group))
    thing, saving = editing(group, scene=fight)
    before = group.live.seq
    for typed in ("A", "At", "At dawn."):
        thing.edit("type", "blurb", text=typed)
    assert (group.live.seq, editing(group, scene=fight)[0].id) == (before, thing.id)

    scene = made(group, group.gm.ask("scenes/from-library", **saving))
    assert (scene.id, scene.title, group.live.seq, group.gm.names(ruleset)) == (fight, "Ambush", before + 1, [])
    group.gm.do(type="show_scene", scene=fight)
    assert "At dawn." in group.ana.page()
    assert sorted(group.live.table.people.players.values()) == ["Ana", "Tom"]


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_fight_comes_from_a_library_which_keeps_its_own_or_from_its_file(site, ruleset):
    group = with_owner(site, ruleset)
    thing = group.gm.new(ruleset, "scenario", f"sample:{last_sample(group)}/")
    thing.edit("type", "title", text="Mine")
    assert "Mine" in group.gm.page("/library?purpose=scene")
    kept = made(group, group.gm.ask("scenes/from-library", source=f"{thing.id}/", folder="Act one"))
    imported = made(group, send_file(group, thing.export()))
    assert (kept.title, kept.folder, imported.title, group.gm.names(ruleset)) == ("Mine", "Act one", "Mine", ["Mine"])
    scenarios = [read_scenario(group.live.documents, group.live.game, scene) for scene in (kept, imported)]
    assert scenarios[0] == scenarios[1] == group.live.game.campaign.opposition(scenarios[0])


def test_a_fight_from_scratch_needs_no_party_and_is_not_saved_while_it_has_problems(site):
    group = with_owner(site, "anima")
    thing, saving = editing(group, folder="Act two")
    assert "cannot be used yet" in group.gm.ask("scenes/from-library", **saving).text
    thing.edit("type", "title", text="Wolves")
    thing.edit("add", "foes", source="sample:toll-bridge/foes.0")
    scene = made(group, group.gm.ask("scenes/from-library", **saving))
    assert (scene.title, scene.folder, scene.kind) == ("Wolves", "Act two", "fight")


@pytest.mark.parametrize("ruleset", ["confrontation", "tactics"])
def test_a_fight_is_made_on_an_imported_map_or_on_a_plain_picture(site, ruleset):
    group = with_owner(site, ruleset)
    cellar = made(group, send_file(group, json.dumps(uvtt(ROOM, size=(20, 16), image=True))))
    assert (cellar.title, cellar.kind, group.gm.fetch(cellar.picture).status_code) == ("cellar", "map", 200)
    field = add_scene(group, title="Field", kind="map", picture=group.gm.upload(picture((300, 200)), "map").text)
    for scene in map(group.live.table.scenes.find, (cellar.id, field)):
        thing, saving = editing(group, scene=scene.id, squares=30)
        assert (saving["scene"], thing.raw["title"], scene.picture in json.dumps(thing.raw)) == (
            "new",
            scene.title,
            True,
        )
        assert group.gm.http.get(f"/library/pictures/{scene.picture}").status_code == 200


def test_a_file_that_is_no_map_or_scenario_of_the_game_is_refused(site):
    group = with_owner(site, "anima")
    group.gm.do(type="export")
    other = group.gm.new("tactics", "scenario", "sample:crow-keep/").export()
    for data in (exported(group.gm), other):
        assert "A scene is made from" in send_file(group, data).text
    assert group.live.table.scenes.listed == ()


def test_a_fight_is_rated_against_the_party_as_it_is_now(site):
    group = Group(site)
    group.gm.do(type="rename", who="wren", name="Lark")
    fight, before = add_scene(group, sample="tide-throne"), group.live.seq
    *_earlier, last = map(json.loads, group.gm.ask(f"scenes/{fight}/rating", games=12).text.splitlines())
    assert (last["games"], last["problem"], group.live.seq) == (12, "", before)
    assert ("Lark" in last["html"], "Wren" in last["html"]) == (True, False)


def test_a_rating_with_no_party_says_why(site):
    table, gm = site.table(campaign=True), Owner(site)
    gm.open(f"/join/{table.keys['gm']}")
    fight = f"s{table.do('gm', type='save_scene', sample='tide-throne')}"
    assert gm.ask(f"scenes/{fight}/rating", games=1).text == gm.command(type="show_scene", scene=fight).text != ""


def test_only_whoever_runs_the_table_reaches_its_scenes(site):
    group = Group(site)
    fight = add_scene(group, sample="tide-throne")
    for part in ("editor", "from-library", "import", f"{fight}/rating"):
        assert group.ana.ask(f"scenes/{part}", scene=fight, games=1).status_code == 403
    for command in ("save_scene", "copy_scene", "move_scene", "delete_scene", "show_scene"):
        assert group.ana.command(type=command, scene=fight).status_code == 403
    as_ana = group.gm.http.get(f"/t/{group.live.id}/as-{group.ids['Ana']}/campaign?section=scenes&scene={fight}").text
    assert ("Tide Throne" in as_ana, "scenes" in group.api.get("wren").json) == (False, False)


def test_a_host_sees_the_pictures_of_their_scenes_and_their_opponent_does_not(site):
    duel = Duel(site)
    name = duel.ana.upload(picture((900, 600)), "map").text
    duel.ana.do(type="save_scene", title="Camp", picture=name)
    assert (duel.ana.fetch(name).status_code, duel.tom.fetch(name).status_code) == (200, 404)


@pytest.mark.parametrize("ruleset", GAMES)
def test_nothing_of_a_private_fight_reaches_a_player_even_once_it_is_left(site, ruleset):
    group = Group(site, ruleset)
    group.tom.do(type="stand", seat=list(group.api.seats)[1])
    name, seat = group.gm.upload(picture()).text, next(iter(group.api.seats))
    inn = add_scene(group, title="Inn", text="Warm.\n:::gm\nHemlock.\n:::", notes="Spies.")
    fight = add_scene(group, title="Ambush", text="Arrows.", sample=last_sample(group), picture=name)

    def names():
        view, rules = group.live.view(GM), group.live.game.rules
        return {*map(str, rules.pieces(view).values()), *(str(each.name) for each in rules.seats(view))}

    known, socket = names(), group.ana.listen()
    group.gm.do(type="show_scene", scene=inn)
    group.gm.do(type="show_scene", scene=fight, private=True)
    unknown = {each for each in names() - known if not any(each in other for other in known)}
    secrets = [*unknown, "Ambush", "Arrows", "Hemlock", "Spies", name]
    assert unknown

    def leaked():
        heard = [str(pushes(socket)), group.api.get(seat).text, group.api.get("display").text]
        parts = ("", "/sheet", "/campaign?section=party", "/campaign?section=chronicle", "/report.txt", "/log")
        heard += [browser.page(part) for browser in (group.ana, group.tom) for part in parts]
        heard += [group.ana.http.get(f"/t/{group.live.id}/replay-play/frame?seq={group.live.seq}").text]
        heard += [Owner(site).open(f"/join/{group.api.keys['invite']}").text]
        assert group.ana.fetch(name).status_code == 404
        return [(secret, place) for secret in secrets for place, text in enumerate(heard) if secret in text]

    assert leaked() == []
    for command in ({"type": "show_scene", "scene": inn}, {"type": "undo"}, {"type": "undo"}):
        group.gm.do(**command)
        assert leaked() == [], command


def test_scenes_that_the_gm_tried_before_anyone_came_are_in_no_players_log(site):
    table = site.table(campaign=True)
    for title in ("Finale", "Prologue"):
        table.do("gm", type="show_scene", scene=f"s{table.do('gm', type='save_scene', title=title)}")
    assert [entry["text"] for entry in table.get("display").json["log"]] == ["The scene is Prologue."]


@pytest.fixture
def campaign(site):
    """With a map that has a line, a fight that was left, and a fight in play."""
    group = Group(site, "tactics")
    group.name = group.gm.upload(picture(), "map").text
    group.coast = add_scene(group, title="Coast", kind="map", picture=group.name, text="Fog.", notes="Reefs.")
    group.gm.do(type="show_scene", scene=group.coast)
    group.ana.do(type="draw", points=[[1, 1], [5, 5]])
    group.gm.do(type="show_scene", scene=add_scene(group, sample="crow-keep"))
    group.gm.do(type="export")
    return group


def test_an_export_carries_every_scene_to_another_server(campaign, tmp_path_factory):
    elsewhere = Site(tmp_path_factory.mktemp("elsewhere"))
    gm, live = received(elsewhere, exported(campaign.gm))
    assert (live.table.scenes, gm.fetch(campaign.name).status_code) == (campaign.live.table.scenes, 200)
    assert "Reefs." in gm.page(f"/campaign?section=scenes&scene={campaign.coast}")
    gm.do(type="show_scene", scene=campaign.coast)
    assert (live.table.scene.text, len(live.table.scene.drawings)) == ("Fog.", 1)
    gm.do(type="show_scene", scene="f1")
    assert (live.status.title, live.status.preparing) == ("Mill Terraces", False)
    elsewhere.database.close()


@pytest.mark.parametrize("damage", ["missing", "wrong type", "broken fight"])
def test_an_export_with_a_damaged_scene_is_refused(site, campaign, damage):
    data = document(exported(campaign.gm))
    for step in (step for step in data["steps"] if step.get("documents")):
        if damage == "missing":
            step["documents"] = []
        elif damage == "wrong type":
            step["documents"] = [7 for _each in step["documents"]]
        for left in (each for each in step["documents"] if isinstance(each, dict) and "game" in each):
            left["game"]["units"] = "none"
    reply = Owner(site).send_file(json.dumps(data))
    assert (reply.status_code, "is damaged at the scene" in reply.text) == (422, True), reply.text
