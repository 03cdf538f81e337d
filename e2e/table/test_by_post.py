"""Setting a table to play by post, leaving it, and coming back."""

from playwright.sync_api import expect


def test_a_player_comes_back_by_the_home_page_and_watches_what_they_missed(server, group):
    gm, ana, tom = group.gm, group.ana, group.tom
    gm.tab("Seats")
    gm.send("By post")
    gm.send("2 days")
    gm.send("Party first")
    expect(tom.banner).to_contain_text("47 hours left")
    tom.page.goto(server.url)

    gm.set_number("Wren", "Strike dice", 6)
    ana.compose("Strike")
    ana.confirm()
    expect(ana.log.locator("[data-effect]").first).to_be_attached()

    tom.page.reload()
    card = tom.page.locator(".my-tables a")
    expect(card).to_contain_text("Your move: choose an action for Odile")
    expect(card).to_contain_text("47 hours left")
    card.tap()
    offer = tom.live().banner.get_by_role("link", name="Watch what happened since you left")
    offer.tap()
    expect(tom.page.locator(".board-effect").first).to_be_attached()
    tom.page.wait_for_url("**/play")
    expect(tom.live().banner).to_contain_text("Your move")
    expect(offer).to_have_count(0)
