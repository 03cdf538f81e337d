"""Starting a fight among player characters at a table."""

from tests.webapp.kit import Group


def agreed(site):
    group = Group(site)
    group.ana.do(type="challenge", seat="wren", against=["bastian"])
    group.tom.do(type="answer_challenge", seat="bastian", agree=True)
    return group


def test_it_does_not_interrupt_a_conflict(site):
    assert "End this fight" in agreed(site).gm.command(type="start_challenge").text


def test_it_is_shown_to_everyone_and_the_conflict_that_was_left_can_be_resumed(site):
    group = agreed(site)
    conflict = group.live.table.fight.scene_id
    group.gm.do(type="show_scene", scene="")
    group.gm.do(type="start_challenge")
    assert group.live.table.in_play
    assert "Wren ⚔ Bastian" in group.tom.page()
    group.gm.do(type="show_scene", scene=conflict)
    game = group.live.table.game
    assert (game.title, game.fighter("bastian").side, len(game.standing("party"))) == ("The Toll Bridge", "party", 4)
