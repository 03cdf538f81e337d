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
    assert "is taken" in group.gm.command(type="set_name", name="tom").text
    group.ana.do(type="set_name", name="ANA")
    group.gm.do(type="set_name", name="Marie")
    assert "is taken" in group.ana.command(type="set_name", name="marie").text


def test_a_gm_who_takes_a_name_speaks_under_it_and_can_give_it_up(site):
    group = Group(site)
    assert 'name="name" value="GM"' in group.gm.page()
    group.gm.do(type="set_name", name="Marie")
    for line in ("Welcome", "/roll d6", "/w Ana look up"):
        group.gm.do(type="say", text=line)
    page = group.ana.page()
    for shown in (
        ">Marie (GM)<span",
        "<b>Marie (GM)</b> <span>Welcome",
        "<b>Marie (GM)</b> rolls",
        "(GM)</b> <small>whis",
    ):
        assert shown in page
    group.tom.do(type="say", text="/w marie the key is here")
    assert ("the key is here" in group.gm.page(), "the key is here" in group.ana.page()) == (True, False)

    group.gm.do(type="set_name", name="gm")
    group.gm.do(type="say", text="Goodbye")
    page = group.ana.page()
    assert ("<b>GM</b> <span>Goodbye" in page, "<b>Marie (GM)</b> <span>Welcome" in page) == (True, True)
