"""Getting in, and whether the pages fit their screens."""

from playwright.sync_api import expect

from e2e.support.harness import LAPTOP


def test_the_invite_is_copied_shown_as_a_code_and_given_a_public_address(server, person):
    gm = person(**LAPTOP, permissions=["clipboard-read", "clipboard-write"]).host(server)
    link = gm.page.get_by_label("Invite link", exact=True)
    warning = gm.page.get_by_role("note").filter(has_text="This link works only on this computer")
    expect(warning).to_be_visible()
    gm.button("Copy").click()
    expect(gm.button("Copied")).to_be_visible()
    assert gm.page.evaluate("() => navigator.clipboard.readText()") == link.input_value()
    gm.page.get_by_text("Show the QR code").first.click()
    assert gm.page.get_by_alt_text("QR code of the invite link").evaluate("(picture) => picture.naturalWidth") > 0

    gm.page.get_by_label("Public address").fill("not an address")
    gm.button("Use it").click()
    expect(gm.toast).to_contain_text("not a web address")
    expect(gm.page.get_by_label("Public address")).to_have_value("not an address")
    gm.page.get_by_label("Public address").fill("game.example.org")
    gm.send("Use it")
    expect(warning).to_have_count(0)
    assert link.input_value().startswith("https://game.example.org/join/")


def test_options_are_set_at_home_and_the_table_is_found_there_again(server, person):
    gm = person()
    gm.page.goto(server.url)
    game = gm.page.get_by_role("form", name="Anima Prime")
    game.get_by_text("Table options").click()
    game.get_by_label("Name of the table").fill("Friday")
    gm.page.get_by_label("Action Pool holds").fill("8")
    gm.button("Start The Tide Throne").click()
    expect(gm.live().tray("Wren", "action")).to_have_text("8")
    gm.page.get_by_role("link", name="your tables").click()
    listed = gm.page.get_by_role("link", name="Friday")
    expect(listed).to_contain_text("Your move")
    listed.click()
    expect(gm.live().card("The Tide Regent")).to_be_visible()


def test_a_party_of_eight_fits_a_laptop_and_a_display_and_a_phone_never_scrolls_sideways(group, person):
    gm, ana, tom = group.gm, group.ana, group.tom
    display = person().open(gm.link("Display link"))
    gm.tab("GM")
    for _ in range(4):
        gm.override("Pike", "Copy")
    gm.send("Party first")
    ana.compose("Maneuver")
    for screen in (gm, ana, display):
        screen.reach(gm.seq)
        for card in screen.page.locator(".card").all():
            expect(card).to_be_in_viewport(ratio=0.99)
    expect(ana.button("Confirm")).to_be_in_viewport(ratio=1)
    for part in (tom.card("Odile"), tom.page.locator("#stage"), tom.button("Maneuver")):
        expect(part).to_be_in_viewport(ratio=0.9)
    assert tom.page.evaluate("() => document.documentElement.scrollWidth") == 390


def test_the_home_page_shows_each_board_and_one_click_tries_a_game(server, person):
    ana = person()
    ana.page.goto(server.url)
    gallery = ana.page.get_by_role("region", name="How to start")
    pictures = gallery.get_by_role("img")
    assert pictures.evaluate_all("(pictures) => pictures.map((picture) => picture.naturalWidth)") == [600] * 4
    tactics = gallery.get_by_role("listitem").filter(has_text="Grid Tactics")
    expect(ana.button("Try it alone", tactics)).to_be_in_viewport(ratio=1)
    tactics.get_by_role("link", name="Play with friends").click()
    expect(ana.button("Start Mill Terraces")).to_be_in_viewport(ratio=1)
    ana.button("Try it alone", tactics).click()
    expect(ana.live().banner).to_contain_text("deploy")
