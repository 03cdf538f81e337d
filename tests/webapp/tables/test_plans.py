"""Planned turns and orders at a table that is played by post."""

import pytest

from tests.webapp.kit import Group

STORY = "A feint by the lantern"


@pytest.fixture
def group(site):
    """The Toll Bridge by post, with the adversaries to act and a maneuver planned for Wren."""
    group = Group(site)
    group.gm.do(type="by_post", on=True)
    for hero in group.live.table.game.standing("party"):
        group.gm.do(type="breathe", who=hero.id)
    group.ana.do(type="plan", who="wren", do="maneuver", dice=2, text=STORY)
    return group


def adversaries_rest(group):
    for foe in group.live.table.game.standing("foes"):
        group.gm.do(type="breathe", who=foe.id)


def wren(group):
    return group.live.table.game.fighter("wren")


def test_a_plan_is_on_its_players_page_alone_and_in_nobodys_log_or_replay(group):
    assert "Wren maneuvers with 2 action dice." in group.ana.page()
    for other in (group.gm, group.tom):
        assert "Wren maneuvers with" not in other.page()
    for who in ("gm", "bastian"):
        assert STORY not in group.api.get(who).text
    adversaries_rest(group)
    assert "As you planned" in group.ana.page()
    for other in (group.gm, group.tom):
        for text in (other.page(), other.page("/report.txt")):
            assert STORY in text
            assert "As you planned" not in text


def test_undo_takes_back_the_move_that_set_a_plan_off_and_gives_the_step_back(group):
    adversaries_rest(group)
    assert (group.live.table.game.round, wren(group).marked_skills) == (2, (0,))
    group.gm.do(type="undo")
    assert (group.live.table.game.round, wren(group).marked_skills) == (1, ())
    assert "Wren maneuvers with 2 action dice." in group.ana.page()


def test_with_real_dice_a_planned_roll_waits_for_its_own_player(group):
    group.gm.do(type="real_dice", on=True)
    adversaries_rest(group)
    pending = group.live.table.dice.pending
    assert pending.seat == "wren"
    group.ana.do(type="faces", throw=pending.id, faces="3" * pending.count)
    assert (wren(group).turn, wren(group).strike) == ("done", 4 + 2)


def test_a_newcomer_is_pointed_to_the_orders_until_they_keep_or_change_them(group):
    assert "See your orders" in group.ana.page()
    group.ana.do(type="order", seat="wren", kind="gifts", choice="usual")
    assert "See your orders" not in group.ana.page()
    group.gm.do(type="by_post", on=False)
    assert "See your orders" not in group.tom.page()
