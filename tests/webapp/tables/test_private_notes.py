"""Whoever can let someone back in as a player could be that someone, and must not get the player's notes."""

from tests.webapp.files.test_exports import document, exported
from tests.webapp.kit import Browser, Duel, Group
from tests.webapp.tables.handlers.test_returning import answer, asking


def notes(browser):
    return browser.http.get(f"{browser.path}/notes").json["text"]


def write(browser, text):
    version = browser.http.get(f"{browser.path}/notes").json["version"]
    assert browser.ask("notes", text=text, version=version).status_code == 200


def let_in(site, invite, member, live, by):
    browser = asking(site, invite, member)
    assert answer(by, live, True) == 204
    browser.open(browser.waiting_at)
    return browser


def by_link(site, link):
    browser = Browser(site)
    browser.open(link)
    return browser


def test_a_gm_who_lets_themself_in_as_a_player_reads_none_of_their_notes_by_any_further_step(site):
    group = Group(site)
    as_ana = (site, group.api.keys["invite"], group.ids["Ana"], group.live)
    write(group.ana, "xyzzy")
    impostor = let_in(*as_ana, by=group.gm)
    write(group.ana, "xyzzy plugh")
    further = [by_link(site, impostor.link("own")), let_in(*as_ana, by=impostor), let_in(*as_ana, by=group.gm)]
    assert [notes(browser) for browser in (impostor, *further)] == [""] * 4
    assert notes(group.ana) == "xyzzy plugh"


def test_the_players_own_links_still_open_their_notes(site):
    group = Group(site)
    write(group.ana, "xyzzy")
    earlier = group.ana.link("own")
    let_in(site, group.api.keys["invite"], group.ids["Ana"], group.live, by=group.gm)
    assert [notes(by_link(site, link)) for link in (earlier, group.ana.link("own"))] == ["xyzzy"] * 2


def test_a_player_who_lets_their_own_phone_in_has_their_notes_on_it(site):
    group = Group(site)
    write(group.ana, "xyzzy")
    assert notes(let_in(site, group.api.keys["invite"], group.ids["Ana"], group.live, by=group.ana)) == "xyzzy"


def test_an_export_holds_only_the_notes_that_its_browser_can_read(site):
    duel = Duel(site)
    write(duel.tom, "xyzzy")
    impostor = let_in(site, duel.invite, duel.ids["Tom"], duel.live, by=duel.ana)
    impostor.do(type="export")
    duel.ana.do(type="consent", proposal=duel.live.table.proposals.open.id, agree=True)
    in_exports = [document(exported(browser))["private_notes"] for browser in (impostor, duel.tom)]
    assert in_exports == [{}, {duel.ids["Tom"]: "xyzzy"}]


def test_a_player_whose_notes_were_set_aside_is_still_told_of_being_removed(site):
    group = Group(site)
    let_in(site, group.api.keys["invite"], group.ids["Ana"], group.live, by=group.gm)
    group.gm.do(type="remove_member", member=group.ids["Ana"])
    assert "You have been removed from this table" in group.ana.page()
