"""A game that is a package of its own: what it gets, and what becomes of its tables without it."""

import json
from random import Random
from types import SimpleNamespace

import pytest

from engine.api import Detail, Game, PieceUi
from engine.core.game.viewer import GM
from pearl_divers import GAME as PEARLS
from tests.games import GAMES
from tests.hosting.test_released_tables import RELEASE, opened, replays_undoes_and_verifies, unpack
from tests.plug_ins import with_the_example
from tests.webapp.files.test_exports import received
from tests.webapp.kit import Browser, Group, Site, add_scene, next_move
from tests.webapp.owner import Owner
from tests.webapp.replay.test_checkable_dice import verified

NO_CONTENT = "That game is played with its own scenarios and pieces, and takes none of yours."


@pytest.fixture
def site(tmp_path, monkeypatch):
    """With a table that the release made, when the example was copied into engine/."""
    # Imports are read by a process of their own, and `fraytable verify` is a command.
    monkeypatch.setenv("PYTHONPATH", with_the_example(tmp_path / "site"))
    monkeypatch.setattr("webapp.cli.commands.installed_games", lambda: GAMES)
    unpack("pearls", tmp_path)
    site = Site(tmp_path, games=GAMES)
    yield site
    site.database.close()


def test_a_page_has_only_the_tabs_that_its_game_can_fill(site):
    groups = {ruleset: Group(site, ruleset) for ruleset in ("pearls", "anima", "open")}
    pages = [group.ana.page() for group in groups.values()]
    assert ['data-show="orders"' in page for page in pages] == [False, True, False]
    assert ['data-game-tab="cards"' in page for page in pages] == [False, False, True]
    assert all('id="alert-sound"' in page for page in pages)
    assert [group.ana.ask("tab", tab="cards").status_code for group in groups.values()] == [409, 409, 200]


def test_a_table_waits_whole_while_its_game_is_uninstalled(site):
    group = Group(site, "pearls")
    group.ana.do(type="dive", dice=1)
    before = group.api.get().json
    cookie = group.gm.http.get_cookie(site.app.config["SESSION_COOKIE_NAME"])

    site.restart()
    gm = Browser(site)
    gm.http.set_cookie(cookie.key, cookie.value)
    for reply in (group.api.get(), group.api.post("gm", {"type": "undo"}), gm.open(group.gm.path)):
        assert reply.status_code == 503
        assert "“pearls”, is not installed on this server" in (reply.json["error"] if reply.is_json else reply.text)
    assert "Its game, “pearls”, is not installed" in gm.open("/").text
    assert not group.api.listen("gm").is_connected()
    assert site.table("anima").get().status_code == 200

    site.restart(games=GAMES)
    assert group.api.get().json == before


def test_a_game_with_no_campaign_of_its_own_has_scenes_and_resumes_a_fight(site):
    gm, ana, sample = Browser(site), Browser(site), next(iter(PEARLS.rules.samples))
    gm.submit("/tables", ruleset="pearls", campaign="new")
    live = site.services.registry.load(gm.path.split("/")[2])
    ana.join(gm.link("invite").rsplit("/", 1)[1], "Ana", live.seen_by(GM).seats[0].id)
    assert "From scratch" not in gm.page("/campaign?section=scenes&new=fight")
    group = SimpleNamespace(gm=gm, live=live)
    dawn, dusk = (add_scene(group, title=title, sample=sample) for title in ("Dawn", "Dusk"))
    assert "Rate it against the party" in gm.page(f"/campaign?section=scenes&scene={dawn}")
    assert json.loads(gm.ask(f"scenes/{dawn}/rating", games=3).text.splitlines()[-1])["games"] == 3

    gm.do(type="show_scene", scene=dawn)
    ana.do(type="dive", dice=1)
    left = live.table.game
    gm.do(type="show_scene", scene=dusk)
    assert live.table.game != left
    gm.do(type="show_scene", scene=add_scene(group, title="Shore", kind="open"))
    [own] = [token for token in live.table.game.tokens if token.owner in live.table.people.players]
    ana.do(type="move", tokens=[own.id], to=[1.5, 1.5])
    gm.do(type="show_scene", scene=dawn)
    assert (live.table.game, list(live.table.people.players.values())) == (left, ["Ana"])


def test_a_table_of_the_released_example_opens_and_plays_on(site, tmp_path):
    was, rng = json.loads((RELEASE / "pearls.json").read_text())["pearls"], Random(0)
    gm, table = opened(site, was)
    live = site.services.registry.load(was["id"])
    assert len(table.get().json["log"]) == len(was["log"])
    data = (RELEASE / "pearls.fraytable").read_bytes()
    assert received(site, data)[1].table.game == live.table.game
    assert verified(tmp_path, data)[0] == 0
    replays_undoes_and_verifies(gm, live, tmp_path)
    while not live.status.over:
        gm.do(**next_move(live, rng))


def test_a_game_with_no_editors_refuses_content_plainly(site):
    group, owner = Group(site, "pearls"), Owner(site)
    replies = [
        group.api.post("gm", {"type": "next_game", "own": {"title": "Mine"}, "end": True}),
        group.gm.http.get(f"{group.gm.path}/library?purpose=recruit"),
        owner.http.get("/library/pearls/template.csv"),
    ]
    assert [(reply.status_code, NO_CONTENT in reply.text) for reply in replies] == [(422, True)] * 3
    assert "This game has no editors." in owner.open("/library/pearls").text


def test_a_game_with_no_templates_has_a_plain_log_and_reference(site):
    site.restart(games={"bare": Game("bare", "Bare", PEARLS.rules)})
    group = Group(site, "bare")
    group.ana.do(type="dive", dice=1)
    assert group.api.get().json["log"][-1]["text"].startswith("Isa: dived (haul ")
    assert "Isa</b>: dived" in group.tom.page()
    assert "This game has no written rules here." in group.tom.open("/rules/bare").text


def test_the_plain_board_shows_a_dash_for_an_empty_text(site):
    class Titles(PieceUi):
        def details(self, view):
            return (Detail("Champion", ""),)

    site.restart(games={"bare": Game("bare", "Bare", PEARLS.rules, ui=Titles(PEARLS.rules))})
    assert "<dt>Champion</dt><dd>–</dd>" in Group(site, "bare").tom.page()


def test_a_plug_ins_rolls_are_adjusted_and_rolled_again(site):
    group = Group(site, "pearls")
    adjustment = {"type": "adjust_roll", "whose": next(iter(group.api.seats)), "kind": "dive", "reason": "Clear water"}
    assert "only its dice" in group.gm.command(**adjustment, modifier=1).text
    group.gm.do(**adjustment, dice=2)
    assert "4d6" in group.ana.ask("compose", offer="dive").text
    group.ana.do(type="dive", dice=1)
    group.gm.do(type="roll_again", seq=group.live.seq)
    dives = [
        [len(note["faces"]) for note in entry["notes"] if "faces" in note] for entry in group.api.get().json["log"]
    ]
    assert dives[-2:] == [[3], [3]]
