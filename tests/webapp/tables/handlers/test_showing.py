"""Showing scenes, and leaving and resuming fights."""

import dataclasses
from random import Random

import msgspec
import pytest

from engine.core.game.viewer import GM
from tests.webapp.files.test_exports import exported
from tests.webapp.kit import Duel, Group, add_scene, next_move, picture, scene_states
from tests.webapp.replay.test_checkable_dice import verified
from webapp.tables.seats import awaited_bots

GAMES = ["anima", "confrontation", "tactics"]
LINE = [[1, 1], [5, 5]]


def play(group, steps):
    rng = Random(0)
    for _ in range(steps):
        group.gm.do(**next_move(group.live, rng))


def finish(group):
    group.gm.do(**msgspec.to_builtins(group.live.game.gm.ending))


def last_sample(group):
    return list(group.live.game.rules.samples)[-1]


def events(group, who="display"):
    return [event for entry in group.api.get(who).json["log"] for event in entry["notes"]]


def standing(group):
    """The numbers of every piece on the GM screen, and whom the game waits for."""
    screen = group.live.game.gm.screen(group.live.view(GM))
    rows = [(row.name, [number.value for number in row.numbers]) for each in screen.groups for row in each.rows]
    return rows, group.live.status.phase, group.live.status.waiting


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_fight_is_left_for_a_picture_and_another_fight_and_resumed_as_it_stood(site, ruleset):
    group = Group(site, ruleset)
    play(group, 12)
    before, seats = standing(group), group.live.table.people.players
    inn, other = add_scene(group, title="The inn"), add_scene(group, title="Later", sample=last_sample(group))

    group.gm.do(type="show_scene", scene=inn)
    assert (group.api.get("display").json["view"], "The inn" in group.ana.page()) == (None, True)
    group.gm.do(type="show_scene", scene=other)
    play(group, 3)
    assert (group.live.status.title, scene_states(group.api)) == ("Later", {inn: "done", other: "shown", "f1": "left"})

    site.restart()
    group.live = site.services.registry.load(group.api.id)
    group.api.do("gm", type="show_scene", scene="f1")
    assert (standing(group), group.live.table.people.players) == (before, seats)
    assert scene_states(group.api) == {inn: "done", other: "left", "f1": "shown"}
    shown = [each["facts"] for each in events(group) if each["kind"] in ("table_scene", "table_fight")]
    told = [(facts["scene"], facts.get("resumed")) for facts in shown]
    assert told == [(inn, None), (other, False), ("f1", True)]


def test_a_fight_keeps_its_own_lines_and_portraits(site):
    group = Group(site, "tactics")
    view, rules = group.live.view(GM), group.live.game.rules
    group.tom.do(type="stand", seat="second")
    own, foe = (next(piece for piece, at in rules.owners(view).items() if at == seat) for seat in ("first", "second"))
    faces = {piece: group.gm.upload(picture(colour=colour)).text for piece, colour in ((own, "red"), (foe, "blue"))}
    for piece, name in faces.items():
        group.gm.do(type="portrait", piece=piece, picture=name)
    group.ana.do(type="draw", points=LINE)
    lines = group.live.table.journal.drawings

    group.gm.do(type="show_scene", scene=add_scene(group, sample=last_sample(group)))
    assert (group.live.table.journal.drawings, group.live.table.journal.portraits) == ((), {own: faces[own]})
    group.gm.do(type="show_scene", scene="f1")
    assert (group.live.table.journal.drawings, group.live.table.journal.portraits) == (lines, faces)


def test_each_map_keeps_its_own_lines_and_takes_pings_in_a_game_with_no_map(site):
    group = Group(site)
    name = group.gm.upload(picture(), "map").text
    coast, town = (add_scene(group, title=title, kind="map", picture=name) for title in ("Coast", "Town"))
    assert "no map to draw on" in group.ana.command(type="draw", points=LINE).text
    group.gm.do(type="show_scene", scene=coast)
    group.ana.do(type="draw", points=LINE)
    group.gm.do(type="save_scene", scene=coast, text="Fog.")
    assert ('data-layout="map"' in group.tom.page(), "[[1.0,1.0],[5.0,5.0]]" in group.tom.page()) == (True, True)
    ana, tom = group.ana.listen(), group.tom.listen()
    ana.emit("gesture", {"kind": "ping", "points": [[3, 4]]})
    assert [each["args"][0]["name"] for each in tom.get_received() if each["name"] == "gesture"] == ["Ana"]

    group.gm.do(type="show_scene", scene=town)
    assert group.live.table.scene.drawings == ()
    group.gm.do(type="show_scene", scene="f1")
    group.gm.do(type="show_scene", scene=coast)
    assert [line.points for line in group.live.table.scene.drawings] == [((1, 1), (5, 5))]


def test_the_gm_draws_on_a_private_fight_while_the_players_draw_on_the_map(site):
    group = Group(site, "tactics")
    coast = add_scene(group, title="Coast", kind="map", picture=group.gm.upload(picture(), "map").text)
    group.gm.do(type="show_scene", scene=coast)
    group.gm.do(type="show_scene", scene="f1", private=True)
    group.gm.do(type="draw", points=[[7, 7], [8, 8]])
    group.ana.do(type="draw", points=LINE)
    gm, ana = group.gm.listen(), group.ana.listen()
    gm.emit("gesture", {"kind": "ping", "points": [[3, 4]]})
    assert (ana.get_received(), "[7.0,7.0]" in group.ana.page(), "[5.0,5.0]" in group.gm.page()) == ([], False, False)


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_finished_fight_is_played_again(site, ruleset):
    group = Group(site, ruleset)
    fight = add_scene(group, title="Once more", sample=last_sample(group))
    group.gm.do(type="show_scene", scene=fight)
    while group.live.status.preparing:
        play(group, 1)
    finish(group)
    assert ("Play it again" in group.gm.page(), "Play it again" in group.ana.page()) == (True, False)
    group.gm.do(type="show_scene", scene="f1")
    assert scene_states(group.api)[fight] == "done"
    group.gm.do(type="show_scene", scene=fight)
    assert (group.live.status.title, group.live.status.over) == ("Once more", False)


@pytest.mark.parametrize("ruleset", GAMES)
@pytest.mark.parametrize("end", [True, False])
def test_the_next_game_leaves_a_scenes_fight_waiting(site, ruleset, end):
    group = Group(site, ruleset)
    group.gm.do(type="save_scene", scene="f1", folder="Act one")
    play(group, 8)
    before = standing(group)
    group.gm.do(type="next_game", scenario=last_sample(group), end=end)
    assert scene_states(group.api) == {"f1": "left", f"f{group.live.seq}": "shown"}
    group.gm.do(type="show_scene", scene="f1")
    assert standing(group) == before


@pytest.mark.parametrize("ruleset", GAMES)
def test_undo_goes_back_through_the_scenes_and_loses_none(site, ruleset):
    group = Group(site, ruleset)
    play(group, 6)
    before, other = standing(group), add_scene(group, title="Later", sample=last_sample(group))
    group.gm.do(type="show_scene", scene=other)
    inn = add_scene(group, title="The inn")
    group.gm.do(type="show_scene", scene=inn)
    newest = add_scene(group, title="Newest")

    group.gm.do(type="undo")
    assert scene_states(group.api) == {other: "shown", "f1": "left", inn: "done", newest: "ready"}
    group.gm.do(type="undo")
    assert scene_states(group.api) == {other: "ready", "f1": "shown", inn: "done", newest: "ready"}
    assert standing(group) == before

    group.gm.do(type="restore", seq=int(newest[1:]))
    assert scene_states(group.api) == {other: "left", "f1": "left", inn: "shown", newest: "ready"}
    group.gm.do(type="show_scene", scene="f1")
    assert standing(group) == before


def test_going_back_does_not_show_what_was_written_in_a_scene_since(site):
    group = Group(site)
    inn = add_scene(group, title="The inn", text="A quiet night.")
    group.gm.do(type="show_scene", scene=inn)
    group.gm.do(type="show_scene", scene="f1")
    group.gm.do(type="save_scene", scene=inn, text="The inn burns.")
    group.gm.do(type="undo")
    assert (group.live.table.in_play, "burns" in group.ana.page()) == (False, False)


def test_a_fight_whose_scene_was_deleted_is_listed_again_by_going_back(site):
    group = Group(site)
    play(group, 4)
    before = standing(group)
    assert "Show another scene first" in group.gm.command(type="delete_scene", scene="f1").text
    group.gm.do(type="show_scene", scene="")
    group.gm.do(type="delete_scene", scene="f1")
    assert scene_states(group.api) == {}
    group.gm.do(type="undo")
    assert (scene_states(group.api), standing(group)) == ({"f1": "shown"}, before)


def test_a_left_fight_is_upgraded_when_it_is_resumed(site, monkeypatch):
    group = Group(site)
    group.gm.do(type="show_scene", scene="")
    game = dataclasses.replace(group.live.game, version=group.live.game.version + 1)
    monkeypatch.setattr(type(game.rules), "upgrade", lambda _rules, state, _from: state | {"title": "Upgraded"})
    site.restart(games={"anima": game})
    group.api.do("gm", type="show_scene", scene="f1")
    assert site.services.registry.load(group.api.id).status.title == "Upgraded"


def test_waiting_dice_timers_bots_and_proposals_stop_with_the_fight(site, timers):
    group, rng = Group(site), Random(0)
    group.gm.do(type="real_dice", on=True)
    group.gm.do(type="timer", seconds=60)
    while not group.live.table.dice.pending:
        group.gm.do(**next_move(group.live, rng))
    group.gm.do(type="bot", seat="pike")
    group.gm.do(type="show_scene", scene="")
    table = group.live.table
    assert (table.dice.pending, table.fight.deadlines) == (None, {})
    assert awaited_bots(table, group.live.game, group.live.status) == []
    group.gm.do(type="show_scene", scene="f1")
    assert (group.live.table.people.bots, bool(group.live.status.waiting)) == (("pike",), True)

    group.ana.do(type="adjust_roll", whose="wren", kind="strike", reason="Luck", dice=1)
    group.gm.do(type="show_scene", scene="f1", private=True)
    assert group.live.table.proposals.open is None


def test_a_resumed_fight_never_rolls_from_a_seed_that_has_been_revealed(site):
    group = Group(site)
    play(group, 10)
    group.gm.do(type="show_scene", scene=add_scene(group, sample="tide-throne"))
    group.gm.do(type="show_scene", scene="f1")
    seeds = group.api.get("wren").json["seeds"]
    assert [bool(seed["revealed"]) for seed in seeds] == [True, False]
    play(group, 10)
    group.gm.do(type="export")
    assert verified(site.path.parent, exported(group.gm))[0] == 0


def test_with_no_gm_the_host_prepares_freely_but_needs_consent_to_leave_or_drop_a_fight(site):
    duel = Duel(site)
    duel.play(until=lambda: not duel.live.status.preparing)
    assert duel.tom.command(type="save_scene", title="Mine").status_code == 403
    duel.ana.do(type="save_scene", title="The camp")
    camp = f"s{duel.live.seq}"
    assert "The camp" not in duel.tom.page() + duel.tom.page("/campaign?section=scenes")

    duel.ana.do(type="show_scene", scene=camp)
    assert (duel.live.table.in_play, "The camp" in duel.tom.page()) == (True, True)
    duel.tom.do(type="consent", proposal=1, agree=True)
    assert duel.live.table.scene.id == camp

    for proposal, dropping in enumerate(({"type": "delete_scene"}, {"type": "show_scene", "again": True}), 2):
        duel.ana.do(scene="f1", **dropping)
        duel.tom.do(type="consent", proposal=proposal, agree=False)
    duel.ana.do(type="show_scene", scene="f1")
    assert (duel.live.table.in_play, duel.live.status.preparing) == (True, False)


@pytest.mark.parametrize("fields", [{}, {"sample": "toll-bridge"}])
def test_a_label_in_a_scenes_text_keeps_the_title_of_a_hidden_page_secret(site, fields):
    group = Group(site)
    group.gm.do(type="save_page", title="The traitor", text="It is the miller.")
    group.gm.do(
        type="show_scene", scene=add_scene(group, title="Inn", text="Meet [[The traitor|a stranger]].", **fields)
    )
    for told in (group.ana.page(), group.api.get("display").text):
        assert "a stranger" in told
        assert "traitor" not in told


def test_resuming_a_fight_does_not_give_back_a_seat_that_the_gm_has_taken_since(site):
    group = Group(site, "confrontation")
    first, second = group.api.seats
    group.gm.do(type="show_scene", scene=add_scene(group, title="Inn"))
    group.gm.do(type="assign", seat=second, member="")
    group.gm.do(type="show_scene", scene="f1")
    assert group.live.table.people.players == {first: "Ana"}


def test_only_the_gm_is_led_from_a_shown_scene_to_its_notes(site):
    group = Group(site, "anima")
    group.gm.do(type="show_scene", scene=add_scene(group, title="The road"))
    assert "Read your notes" not in group.gm.page()
    inn = add_scene(group, title="The inn", notes="The cook is a spy.")
    group.gm.do(type="show_scene", scene=inn)
    assert f'data-open="scenes?scene={inn}">Read your notes<' in group.gm.page()
    assert "Read your notes" not in group.ana.page()
