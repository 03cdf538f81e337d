"""Confrontation's series on the Party page."""

from tests.webapp.kit import Group, add_scene
from tests.webapp.tables.handlers.test_showing import finish, last_sample

PARTY = "/campaign?section=party"


def test_a_drawn_battle_is_listed(site):
    group = Group(site, "confrontation")
    finish(group)
    assert "A draw" in group.ana.page(PARTY)


def test_a_decided_series_stands_while_the_next_battles_are_set_up_in_private(site):
    group = Group(site, "confrontation")
    group.gm.do(type="series", length=1)
    finish(group)
    before = group.ana.page(PARTY)
    assert "This series is decided" in before
    for _ in range(2):
        group.gm.do(type="show_scene", scene=add_scene(group, sample=last_sample(group)), private=True)
        assert group.ana.page(PARTY) == before
