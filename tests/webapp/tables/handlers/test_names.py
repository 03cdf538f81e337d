"""Changing one's own name."""

from tests.webapp.kit import Group


def test_a_new_name_is_announced_and_is_the_one_that_is_whispered_to(site):
    group = Group(site)
    group.ana.do(type="set_name", name="  Ana   Lúcia ")
    group.ana.do(type="say", text="/roll d6")
    assert "<b>Ana</b> is now called <b>Ana Lúcia</b>" in group.tom.page()
    assert "<b>Ana Lúcia</b> rolls" in group.tom.page()
    assert group.live.table.people.players["wren"] == "Ana Lúcia"
    group.ana.do(type="set_name", name="Bea")
    group.tom.do(type="say", text="/w Bea the key is here")
    assert "the key is here" in group.ana.page()


def test_a_name_is_refused_if_it_is_blank_or_anothers(site):
    group = Group(site)
    for name in ("tom", "GM"):
        assert "is taken" in group.ana.command(type="set_name", name=name).text
    assert group.ana.command(type="set_name", name=" ").status_code in (400, 409, 422)
    assert group.gm.command(type="set_name", name="Boss").status_code == 403
    group.ana.do(type="set_name", name="ANA")
