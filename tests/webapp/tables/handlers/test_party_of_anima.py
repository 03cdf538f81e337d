"""Anima Prime's party at a table, where seats, undo and the API meet it."""

from tests.webapp.kit import Group


def conflict(group):
    return group.live.table.game


def with_ada(site):
    group = Group(site, campaign="late-spring")
    group.ana.join(group.api.keys["invite"], "Ana")
    group.ana.do(type="new_character", name="Ada")
    return group


def test_the_sample_begins_with_its_setting_seed_and_its_gm_can_change_the_options(site):
    group = with_ada(site)
    assert [seed.kind for seed in conflict(group).party.seeds] == ["setting"]
    assert "Powers of a new character" in group.gm.page("/house-rules")
    group.api.do("gm", type="options", options={"starting_powers": 2})
    group.ana.do(type="draft_package", seat="pc-1", package="captain")
    assert [power.name for power in conflict(group).party.drafts["pc-1"].sheet.powers] == ["Leadership", "Heal"]


def test_a_restore_to_the_very_start_leaves_a_player_their_character(site):
    group = with_ada(site)
    assert group.ana.command(type="waive_sheet", seat="pc-1").status_code == 403
    group.api.do("gm", type="waive_sheet", seat="pc-1")
    group.api.do("gm", type="show_scene", scene="s1-1")
    group.api.do("gm", type="restore", seq=1)
    assert [fighter.name for fighter in conflict(group).standing()] == ["Ada"]
    assert group.live.table.people.players == {"pc-1": "Ana"}


def test_a_character_scene_is_played_under_a_picture_while_a_conflict_waits(site):
    group = with_ada(site)
    gm = group.api
    gm.do("gm", type="waive_sheet", seat="pc-1")
    gm.do("gm", type="show_scene", scene="s1-1")
    gm.do("gm", type="begin")
    assert "between conflicts" in gm.post("gm", {"type": "open_character_scene"}).text
    gm.do("gm", type="show_scene", scene="s1-2")
    gm.do("gm", type="open_character_scene")
    group.ana.do(type="spend_pick", seat="pc-1", power="heal")
    gm.do("gm", type="show_scene", scene="s1-1")
    assert (conflict(group).phase, conflict(group).fighter("pc-1").sheet.powers[0].name) == ("play", "Heal")
