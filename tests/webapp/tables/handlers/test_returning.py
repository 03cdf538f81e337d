"""Coming back to a table in a browser that it does not know."""

from tests.webapp.files.test_exports import exported, received
from tests.webapp.kit import Browser, Duel, Group


def asking(site, invite, member):
    browser = Browser(site)
    assert "Played here before?" in browser.open(f"/join/{invite}").text
    waiting = browser.submit(browser.path, asking=member)
    assert "Coming back as" in waiting.text
    browser.waiting_at = waiting.request.full_path
    return browser


def answer(browser, live, agree):
    return browser.command(type="answer_return", request=live.table.people.returns[-1].id, agree=agree).status_code


def test_with_no_gm_the_host_comes_back_by_the_invite_with_the_opponents_consent(site):
    duel = Duel(site)
    duel.ana.do(type="say", text="/w Tom xyzzy")
    duel.ana.do(type="lock")
    phone = asking(site, duel.invite, duel.ids["Ana"])
    assert phone.http.get(duel.ana.path).status_code == 403
    assert "asks to come back as Ana" in duel.tom.page()
    assert answer(duel.tom, duel.live, True) == 204

    phone.open(phone.waiting_at)
    assert (phone.path, "xyzzy" in phone.page()) == (duel.ana.path, True)
    phone.do(type="lock", locked=False)
    log = duel.tom.page()
    assert ("<b>Tom</b> lets them in as <b>Ana</b>" in log, "<b>Ana</b> is back at the table" in log) == (True, True)


def test_consent_is_for_the_browser_that_asked_and_a_refusal_keeps_it_out(site):
    duel = Duel(site)
    stranger = asking(site, duel.invite, duel.ids["Tom"])
    assert answer(duel.ana, duel.live, False) == 204
    assert "You were not let in as Tom" in stranger.open(stranger.waiting_at).text

    phone = asking(site, duel.invite, duel.ids["Tom"])
    answer(duel.ana, duel.live, True)
    stranger.open(stranger.waiting_at)
    phone.open(phone.waiting_at)
    assert [browser.http.get(duel.tom.path).status_code for browser in (stranger, phone)] == [403, 200]


def test_at_a_gms_table_another_player_cannot_let_someone_in(site):
    group = Group(site)
    phone = asking(site, group.api.keys["invite"], group.ids["Ana"])
    assert [answer(browser, group.live, True) for browser in (group.tom, group.gm)] == [403, 204]
    phone.open(phone.waiting_at)
    assert phone.path == group.ana.path


def test_a_withdrawn_return_link_is_dead_even_in_the_browser_that_used_it(site):
    group = Group(site)
    group.gm.do(type="export")
    gm, _ = received(site, exported(group.gm))
    links = {name: gm.link(f"claim:{member}") for name, member in group.ids.items()}
    early, late = Browser(site), Browser(site)
    early.open(links["Tom"])
    early.submit(early.path, returning=group.ids["Tom"])
    assert early.http.get(early.path).status_code == 200

    for member in group.ids.values():
        assert gm.ask("links", replace=f"member:{member}").status_code == 200
    assert (late.open(links["Ana"]).status_code, early.http.get(early.path).status_code) == (404, 403)


def test_a_request_ends_when_its_sender_goes_back_or_joins_as_someone_new(site):
    group = Group(site)
    phone = asking(site, group.api.keys["invite"], group.ids["Ana"])
    assert "Played here before?" in phone.submit(phone.path, withdraw="yes").text
    assert "Let Ana in" not in group.gm.page()
    phone.submit(phone.path, asking=group.ids["Ana"])
    assert "Let Ana in" in group.gm.page()
    phone.submit(phone.path, name="Cy")
    assert "Let Ana in" not in group.gm.page()


def test_the_waiting_page_is_told_apart_from_an_answer_by_its_status(site):
    group = Group(site)
    phone = asking(site, group.api.keys["invite"], group.ids["Ana"])
    waiting = phone.open(phone.waiting_at)
    answer(group.gm, group.live, False)
    assert (waiting.status_code, phone.open(phone.waiting_at).status_code) == (202, 200)


def test_a_refused_join_leaves_no_role_behind(site):
    group, phone = Group(site), Browser(site)
    assert phone.join(group.api.keys["invite"], "Ana").status_code == 422
    phone.submit(phone.path, asking=group.ids["Ana"])
    answer(group.gm, group.live, True)
    phone.open(phone.path)
    group.gm.do(type="remove_member", member=group.ids["Ana"])
    assert "You have been removed from this table" in phone.page()
