"""Open scenes at the table of another game, which waits meanwhile."""

import re

import pytest
from msgspec.structs import replace

from tests.webapp.files.test_exports import exported, received
from tests.webapp.kit import Duel, Group, add_scene, picture, pushes, scene_states
from webapp.replay.verify import verify

CELLAR = {"name": "Cellar", "width": 10, "height": 8, "segments": [{"a": [5, 0], "b": [5, 8], "kind": "wall"}]}


def tokens(group, who="gm"):
    return {token["name"]: token for token in group.api.get(who).json["view"]["board"]["tokens"]}


def fighters(group):
    """Resuming a conflict stamps them all as changed."""
    return [replace(fighter, stamp=0) for fighter in group.live.table.game.fighters]


def log(group, who="gm"):
    return " ".join(entry["text"] for entry in group.api.get(who).json["log"])


def show(group, scene, **how):
    return group.api.do("gm", type="show_scene", scene=scene, **how)


def walk(group, browser, name, to):
    browser.do(type="move", tokens=[tokens(group)[name]["id"]], to=to)


@pytest.fixture
def group(site):
    """Anima's first sample is under way, as the scene f1. Ana plays the first seat."""
    group = Group(site)
    group.seat, group.other_seat = list(group.api.seats)[:2]
    group.hero = group.live.table.game.fighter(group.seat).name
    group.road = add_scene(group, kind="open", title="The road")
    return group


def test_each_player_walks_a_token_of_their_own_character_between_two_conflicts(group):
    face = group.ana.upload(picture(), "portrait").text
    group.ana.do(type="portrait", piece=group.seat, picture=face)
    group.gm.do(type="set_number", holder=group.seat, number="strike", to=4)
    conflict = fighters(group)
    show(group, group.road)
    hero = tokens(group, group.seat)[group.hero]
    assert (hero["owner"], hero["picture"]) == (group.seat, face)
    assert group.tom.fetch(face).status_code == 200
    assert group.tom.command(type="move", tokens=[hero["id"]], to=[2.5, 2.5]).status_code == 403
    group.ana.do(type="roll_for", token=hero["id"], dice="d6")
    walk(group, group.ana, group.hero, [2.5, 2.5])
    assert group.api.get().json["scene"]["kind"] == "open"
    assert 'data-ruleset="open"' in group.ana.page()

    show(group, "f1")
    assert fighters(group) == conflict
    assert group.live.table.journal.portraits == {group.seat: face}
    assert scene_states(group.api) == {"f1": "shown", group.road: "left"}
    assert f"{group.hero} moves. The table leaves the scene. Back to the fight" in log(group, group.seat)
    assert re.search(rf"<b>{group.hero}</b> rolls.*rules/open#rule-rolls", group.ana.page(), re.DOTALL)
    show(group, group.road)
    assert tokens(group)[group.hero]["at"] == [2.5, 2.5]


@pytest.mark.parametrize("ruleset", ["tactics", "confrontation"])
def test_a_clan_or_an_army_walks_as_one_token_and_goes_on_to_the_next_battle(site, ruleset):
    group = Group(site, ruleset)
    players = group.live.table.people.players
    show(group, add_scene(group, kind="open", title="The road"))
    assert sorted(token["owner"] for token in tokens(group).values()) == sorted(players)
    assert group.ana.http.get(f"{group.ana.path}/campaign?section=party").status_code == 200
    show(group, add_scene(group, sample=next(iter(group.live.own_game.rules.samples))))
    assert (group.live.game.id, group.live.table.people.players) == (ruleset, players)


def test_someone_who_makes_a_character_meanwhile_gets_a_token_that_follows_its_portrait(site):
    group = Group(site, campaign="late-spring")
    show(group, add_scene(group, kind="open", title="The road"))
    group.ana.join(group.api.keys["invite"], "Ana")
    group.ana.do(type="new_character", name="Ada")
    assert "Ada" in group.ana.page("/campaign?section=party")
    group.api.do("gm", type="waive_sheet", seat="pc-1")
    face = group.ana.upload(picture(), "portrait").text
    group.ana.do(type="portrait", piece="pc-1", picture=face)
    assert [(name, token["owner"], token["picture"]) for name, token in tokens(group).items()] == [
        ("Ada", "pc-1", face)
    ]
    group.ana.do(type="crop_portrait", piece="pc-1", crop=70)
    assert tokens(group)["Ada"]["crop"] == 70
    group.ana.do(type="portrait", piece="pc-1", picture=group.ana.upload(picture(colour="blue"), "portrait").text)
    assert "crop" not in tokens(group)["Ada"]
    walk(group, group.ana, "Ada", [1.5, 1.5])
    show(group, "s1-1")
    assert [fighter.name for fighter in group.live.table.game.standing() if fighter.seat == "pc-1"] == ["Ada"]


def test_the_options_and_a_players_own_page_stay_those_of_the_campaign(group):
    show(group, group.road)
    group.api.do("gm", type="options", options={"starting_powers": 2})
    assert group.live.table.own_state.options.starting_powers == 2
    assert group.live.table.in_play
    assert "Powers of a new character" in group.gm.page("/house-rules")
    assert 'data-ruleset="anima"' in group.ana.http.get(group.ana.path.replace("/play", "/handouts")).text
    assert "Anima Prime · " in group.ana.http.get("/").text


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize("mode", ["play", "handouts"])
def test_a_page_is_pushed_the_layout_that_it_has_or_it_would_reload_for_ever(group, mode, private):
    show(group, group.road, private=private)
    page = group.ana.open(group.ana.path.replace("/play", f"/{mode}")).text
    socket = group.ana.listen()
    socket.emit("sync")
    assert f'data-layout="{pushes(socket)[-1]["layout"]}"' in page


def test_a_players_own_page_has_their_hand_while_the_scene_is_shown(group):
    show(group, group.road, private=True)
    group.gm.do(type="write_deck", name="Omens", text="The Heron")
    group.gm.do(type="deal", deck="Omens", seats=[group.seat])
    for browser in (group.ana, group.tom):
        assert "The Heron" not in browser.open(browser.path.replace("/play", "/handouts")).text
    socket = group.ana.listen()
    show(group, group.road)
    assert "The Heron" in pushes(socket)[-1]["regions"]["sheets"]
    assert ["The Heron" in browser.page() for browser in (group.ana, group.tom)] == [True, False]


def test_players_learn_nothing_of_a_scene_that_is_set_up_in_private(group):
    def all_that_ana_gets():
        parts = ("", "/sheet", "/campaign?section=party", "/campaign?section=chronicle", "/shortcuts")
        pages = [re.sub(r'data-(drawn|csrf)="[^"]*"', "", group.ana.page(part)) for part in parts]
        refusals = [group.ana.command(type=kind, name="Ada").text for kind in ("add_token", "begin")]
        return pages, refusals, {**group.api.get(group.seat).json, "seq": 0}

    plan = CELLAR | {"picture": group.gm.upload(picture(), "map").text}
    cellar = add_scene(group, kind="open", plan=plan)
    show(group, "")
    socket = group.ana.listen()
    before = all_that_ana_gets()
    show(group, cellar, private=True)
    group.gm.do(type="add_token", name="Rat")
    assert "Only you can see this scene." in group.gm.page()
    assert all_that_ana_gets() == before
    assert group.ana.fetch(plan["picture"]).status_code == 404
    show(group, "")
    assert pushes(socket) == []


def test_a_scene_that_is_renamed_after_it_was_set_up_is_shown_under_its_new_title(group):
    show(group, group.road, private=True)
    show(group, "")
    group.gm.do(type="save_scene", scene=group.road, title="A quiet lane")
    show(group, group.road)
    assert (group.live.status.title, "The road" in group.ana.page()) == ("A quiet lane", False)


def test_undo_and_restore_go_back_across_the_change_of_game(group):
    conflict = group.live.table.game
    show(group, group.road)
    walk(group, group.ana, group.hero, [2.5, 2.5])
    walked = group.live.seq
    group.gm.do(type="undo")
    group.gm.do(type="undo")
    assert (group.live.game.id, group.live.table.game, group.live.table.in_play) == ("anima", conflict, True)
    assert scene_states(group.api) == {"f1": "shown", group.road: "ready"}
    group.gm.do(type="restore", seq=walked)
    assert tokens(group, group.seat)[group.hero]["at"] == [2.5, 2.5]
    walk(group, group.ana, group.hero, [3.5, 2.5])
    group.ana.do(type="retract")
    assert tokens(group)[group.hero]["at"] == [2.5, 2.5]
    show(group, "f1")
    group.gm.do(type="undo")
    assert scene_states(group.api) == {"f1": "left", group.road: "shown"}
    assert group.live.table.people.players == {group.seat: "Ana", group.other_seat: "Tom"}


def test_another_fight_can_be_started_straight_from_an_open_scene(group):
    show(group, group.road)
    group.api.do("gm", type="next_game", scenario=list(group.live.own_game.rules.samples)[1])
    assert (group.live.game.id, scene_states(group.api)[group.road]) == ("anima", "left")


def test_the_table_survives_a_restart_and_an_export_and_its_dice_can_be_checked(group, site, elsewhere, tmp_path):
    show(group, group.road)
    group.ana.do(type="roll_for", token=tokens(group)[group.hero]["id"], dice="2d6")
    show(group, add_scene(group, kind="open", plan=CELLAR))
    table = group.live.table
    group.gm.do(type="export")
    file = tmp_path / "table.fraytable"
    file.write_bytes(exported(group.gm))
    findings = verify(file, site.services.registry.games)
    assert (findings.dice >= 2, findings.uncompared) == (True, [])

    _gm, imported = received(elsewhere, file.read_bytes())
    site.restart()
    for live in (imported, site.services.registry.load(group.api.id)):
        assert (live.own_game.id, live.table.own_state, live.table.game) == ("anima", table.own_state, table.game)


def test_the_replay_and_the_report_tell_of_both_games(group):
    shown = show(group, group.road)
    walk(group, group.ana, group.hero, [2.5, 2.5])
    walked = group.live.seq
    show(group, "f1")
    replay = group.ana.path.replace("/play", "/replay-play")
    assert 'data-ruleset="anima"' in group.ana.http.get(replay).text
    assert group.ana.http.get(f"{replay}/frame?seq={walked}").json["ruleset"] == "open"
    for query in (f"played={shown}", f"at={walked}"):
        assert 'data-ruleset="open"' in group.ana.http.get(f"{replay}?{query}").text
    assert [each.kind for each in group.live.table.chronicle.played] == ["fight", "open", "fight"]
    assert f"{group.hero} moves." in group.ana.page("/report.txt")


def test_a_table_that_has_had_no_open_scene_stores_nothing_of_them(group):
    assert "guest" not in group.live.store.load(group.live.id).state


def test_a_picture_or_a_map_scene_becomes_the_ground_of_an_open_scene(group):
    wide = group.gm.upload(picture((60, 40)), "map").text
    group.gm.ask("scenes/open", picture=wide, name="Harbour", title="")
    show(group, f"s{group.live.seq}")
    ground = group.live.table.game.ground
    assert (group.live.status.title, ground.width, ground.height, ground.backdrop.picture) == ("Harbour", 30, 20, wide)
    group.gm.ask("scenes/open", scene=add_scene(group, plan=CELLAR))
    show(group, f"s{group.live.seq}")
    assert (len(group.live.table.game.ground.walls), group.live.table.game.fog.on) == (1, True)


def test_at_an_open_table_the_first_map_is_an_open_scene_and_a_copy_has_what_was_set_up(site):
    group = Group(site, "open")
    group.ana.do(type="add_token", name="Ada")
    group.gm.do(type="add_token", name="Rat")
    group.gm.do(type="copy_scene", scene="f1")
    twin = f"s{group.live.seq}"
    show(group, add_scene(group, kind="open", title="The road"))
    assert list(tokens(group)) == ["Ada"]
    show(group, twin)
    assert list(tokens(group)) == ["Ada", "Rat"]
    assert {scene["kind"] for scene in group.api.get().json["scenes"]} == {"open"}
    assert group.live.table.guest is None
    for query in ("", "&scene=f1", f"&scene={twin}", "&new=open"):
        assert "fight" not in re.sub("<[^>]*>", "", group.gm.page(f"/campaign?section=scenes{query}")).lower()


def test_an_open_scene_needs_a_gm(site):
    duel = Duel(site)
    assert "needs a GM" in duel.ana.command(type="save_scene", kind="open", title="The road").text
    assert "New open scene" not in duel.ana.page("/campaign?section=scenes")
