"""A handout whose only holder has been removed from the table is hidden again."""

from tests.webapp.kit import Group
from tests.webapp.tables.journal.kit import panel


def test_a_handout_for_a_removed_player_is_hidden_and_can_be_shown_to_the_rest(site):
    group = Group(site)
    group.gm.do(type="save_page", title="The letter", text="Come alone")
    handout = group.live.table.journal.pages[-1].id
    group.gm.do(type="share_page", page=handout, to=group.ids["Tom"])
    group.gm.do(type="show_now", handout=handout)
    group.gm.do(type="remove_member", member=group.ids["Tom"])

    page = panel(group.gm, page=handout)
    assert 'The letter</span><span class="tag nobody">hidden</span>' in page
    assert "Show to everyone now" in page
    assert "Stop showing" not in page
    group.gm.do(type="show_now", handout=handout)
    assert "Come alone" in group.ana.page()
