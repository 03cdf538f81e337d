"""What a step costs to store, what comes back after a restart or an import, and older states of a game."""

import json

import pytest

from engine.registry import installed_games
from tests.webapp.files.test_exports import document, exported, play, received
from tests.webapp.kit import Group, sample_with_pieces
from tests.webapp.tables.handlers.test_undo import maneuvering
from webapp.storage import store
from webapp.tables import pipeline, stored
from webapp.tables.access import Caller


def patch_bytes(site, live):
    return [len(step.patch) for step in site.services.store.history(live.id, live.seq)]


def test_one_more_line_or_handout_costs_the_same_however_many_there_are(site):
    group = Group(site, "confrontation")
    line = [[n / 7, n / 3] for n in range(100)]
    for _ in range(15):
        group.ana.do(type="draw", points=line)
        # A short list is stored whole, so the titles are long.
        group.gm.do(type="save_page", title="A page " * 11, text="a" * 3000)
    group.ana.do(type="erase", drawing=group.live.table.journal.drawings[0].id)
    group.gm.do(type="delete_page", page=group.live.table.journal.pages[3].id)
    *_, drawn, written, erased, deleted = patch_bytes(site, group.live)
    assert (drawn < len(json.dumps(line)) + 200, written < 300, erased < 100, deleted < 300) == (True,) * 4

    before = group.live.table
    group.gm.do(type="export")
    imported = received(site, data := exported(group.gm))[1].table
    site.restart()
    for table in (imported, site.services.registry.load(group.live.id).table):
        assert table.journal == before.journal
    assert document(data)["fraytable"] == 2


def test_the_download_is_the_table_as_it_stands(site):
    group = Group(site)
    group.gm.do(type="export")
    group.ana.do(type="say", text="/roll 2d6 # afterwards")
    play(group, 3)
    gm, live = received(site, exported(group.gm))
    assert (live.table.game, "afterwards" in gm.page()) == (group.live.table.game, True)


def test_an_import_keeps_the_timer_and_the_lock(site):
    group = Group(site)
    for command in ({"type": "timer", "seconds": 45}, {"type": "lock"}, {"type": "export"}):
        group.gm.do(**command)
    table = received(site, exported(group.gm))[1].table
    assert (table.fight.timer, table.people.locked) == (45, True)


@pytest.mark.parametrize(("away", "left"), [(25, 35), (3600, 10), (-3600, 60)])
def test_a_restart_leaves_a_timer_where_it_was(site, timers, monkeypatch, away, left):
    monkeypatch.setattr("webapp.tables.seeds.new_seed", lambda: b"history")
    monkeypatch.setattr(store.time, "time_ns", lambda: 10**18)
    group, _ = maneuvering(site)
    group.gm.do(type="timer", seconds=60)
    group.live.autopilot.stop()
    monkeypatch.setattr(store.time, "time_ns", lambda: 10**18 + away * 10**9)
    site.restart()
    live = site.services.registry.load(group.api.id)
    assert ([timer.interval for timer in timers.pending()], live.seq) == ([left], group.live.seq)


@pytest.mark.parametrize("ruleset", installed_games())
def test_a_table_stored_before_a_field_existed_plays_on_and_reloads(site, ruleset):
    """Later patches may reach inside the field, so the next step has to store its default."""
    group = Group(site, ruleset, scenario=sample_with_pieces(ruleset))
    state = json.loads(stored.encoded(group.live.table))
    del state["game"]["marks" if ruleset == "open" else "orders"], state["portraits"]
    site.services.store.create(
        "older", b"seed", store.Record(store.Entry(1, 0, "", ()), "", None, (), []), store.as_json(state)
    )
    live = site.services.registry.load("older")
    pipeline.submit(live, Caller("gm", ("gm",), "gm"), "1", live.read({"type": "say", "text": "Hello"}))
    assert site.services.store.load("older").state == json.loads(stored.encoded(live.table))


def test_a_game_upgrades_its_older_states_for_loading_undo_and_import(site, monkeypatch):
    group = Group(site)
    title = group.live.table.game.title
    play(group, 3)
    group.gm.do(type="export")
    data, game = exported(group.gm), group.live.game
    monkeypatch.setitem(vars(game), "version", game.version + 1)
    monkeypatch.setattr(
        type(game.rules), "upgrade", lambda _, played, version: played | {"title": played["title"] + " II"}
    )

    for _ in range(2):
        site.restart()
        group.api.do("gm", type="say", text="It is upgraded once only.")
        assert site.services.registry.load(group.api.id).table.game.title == f"{title} II"
    group.api.do("gm", type="restore", seq=1)
    games = (site.services.registry.load(group.api.id).table.game, received(site, data)[1].table.game)
    assert [played.title for played in games] == [f"{title} II"] * 2

    monkeypatch.undo()
    site.restart()
    assert "newer version of Anima Prime" in group.api.get().json["error"]


def test_a_table_is_stored_flat_under_the_names_that_exports_have_always_had(site):
    live = Group(site).live
    state = json.loads(stored.encoded(live.table))
    assert set(state) == {
        "title", "ruleset", "scenario", "game", "dice_used", "members", "address", "host", "proposal", "proposals",
        "locked", "away", "timer", "action", "restore_points", "stage", "scene_text", "scene_picture", "handouts",
        "spotlight", "portraits", "drawings", "untitled", "blurb", "exported", "unclaimed", "bots", "solo", "pace",
        "seeds", "physical", "throw", "adjustments", "repeated", "began", "game_version", "deadlines", "returns",
        "scenes", "scene_since", "scene_id", "scene_title", "scene_is_map", "scene_drawings", "fight_scene",
        "fight_unseen", "chronicle", "saved_rolls", "crops", "by_post", "post_hours",
        "post_deadlines", "stand_ins", "post_missed", "gm_name",
    }  # fmt: skip
    assert (stored.decoded(state, live.game), stored.upgrade_patch(state, live.table)) == (live.table, [])


def test_a_patch_reaches_into_a_field_by_its_stored_name(site):
    group = Group(site)
    play(group, 6)
    assert site.services.store.load(group.live.id).state == json.loads(stored.encoded(group.live.table))
