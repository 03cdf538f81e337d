"""Each chat line is sent alone. One that has not been said waits apart from the box."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def gm(server, person):
    gm = person().host(server)
    gm.tab("Log")
    return gm


def chat(person):
    return person.page.get_by_label("Chat", exact=True)


def enter(person, text):
    """As a person would, without clearing the box first."""
    chat(person).click()
    person.page.keyboard.type(text)
    person.page.keyboard.press("Enter")


def unsent(person):
    return person.page.get_by_role("list", name="Unsent lines").get_by_role("listitem")


def test_a_whisper_typed_after_a_send_that_hangs_or_fails_stays_a_whisper(person, gm):
    ana = person().join(gm.link("Invite link"), "Ana", "Wren")
    gm.tab("Log")
    held = []
    ana.intercept("**/commands", lambda route: held.append(route), times=1)
    enter(ana, "Hello")
    enter(ana, "/gm I pocket the key")
    expect(gm.log).to_contain_text("Ana whispers to")
    expect(unsent(ana).locator("q")).to_have_text(["Hello"])

    held[0].abort()
    enter(ana, "/gm And the purse")
    expect(gm.log.locator(".whisper")).to_have_count(2)
    expect(gm.log).not_to_contain_text("Hello")
    ana.send("Retry")
    expect(gm.log.get_by_text("Hello")).to_have_count(1)
    expect(unsent(ana)).to_have_count(0)


def test_quick_lines_are_said_in_the_order_typed(gm):
    held = []
    gm.intercept("**/commands", lambda route: held.append(route), times=1)
    gm.page.clock.install()
    gm.page.clock.pause_at(gm.page.evaluate("() => Date.now() / 1000 + 5"))
    for word in ("First", "Second", "Third"):
        enter(gm, word)
    expect(unsent(gm)).to_have_count(3)
    held[0].continue_()
    gm.page.clock.resume()
    expect(gm.log.locator(".said")).to_contain_text(["First", "Second", "Third"])


def test_unsent_lines_outlive_a_reload_and_a_retry_says_one_once(gm):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    for text, failure in (("Only once", lose_the_reply), ("Never mind", lambda route: route.abort())):
        gm.intercept("**/commands", failure, times=1)
        enter(gm, text)
        expect(gm.button("Retry", unsent(gm).filter(has_text=text))).to_be_visible()
    gm.page.reload()
    expect(unsent(gm.live()).locator("q")).to_have_text(["Only once", "Never mind"])
    gm.button("Discard", unsent(gm).last).click()
    gm.button("Retry").click()
    expect(unsent(gm)).to_have_count(0)
    gm.page.reload()
    expect(gm.live().log.get_by_text("Only once")).to_have_count(1)
    expect(gm.page.locator("body")).not_to_contain_text("Never mind")


def test_a_refused_line_is_corrected_without_losing_the_next(gm):
    enter(gm, "/rol 2d6")
    expect(unsent(gm)).to_contain_text("Did you mean /roll?")
    expect(gm.page.get_by_text("Did you mean /roll?")).to_have_count(1)
    expect(gm.button("Retry")).to_have_count(0)
    gm.page.keyboard.type("Half a thought")
    gm.button("Edit").click()
    expect(chat(gm)).to_have_value("/rol 2d6")
    gm.say("/roll 2d6")
    expect(unsent(gm).locator("q")).to_have_text(["Half a thought"])


def test_the_dice_tray_keeps_its_picks_through_a_reload_and_a_failed_roll(gm):
    for button in ("Dice tray", "d6", "d20", "Add 1"):
        gm.button(button).click()
    gm.page.reload()
    expect(gm.live().page.locator("#tray-dice")).to_have_text("1d20+1d6+1")
    gm.intercept("**/commands", lambda route: route.abort(), times=1)
    gm.button("Roll these").click()
    gm.send("Retry")
    expect(gm.log).to_contain_text("rolls 1d20+1d6+1")
