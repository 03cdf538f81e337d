import pytest
from playwright.sync_api import expect

from e2e.support.harness import PHONE
from tests.webapp.kit import picture


@pytest.fixture
def people(server, person):
    gm = person().host(server, "A blank table")
    tom = person(**PHONE).join(gm.link("Invite link"), "Tom", "Blue")
    gm.reach(tom.seq)
    gm.tab("Cards")
    return gm, tom


def test_cards_are_dealt_and_played_and_the_shuffle_is_checked(people, person):
    gm, tom = people
    gm.send("52 cards")
    gm.page.get_by_label("Cards for each").fill("5")
    gm.send("Deal")
    expect(gm.page.get_by_text("Tom holds 5 cards")).to_be_visible()

    tom.button("Your 5 cards").tap()
    tom.send("Draw one")
    hand = tom.page.get_by_role("group", name="Your hand").get_by_role("img")
    expect(hand).to_have_count(6)
    played = hand.first.get_attribute("aria-label")
    hand.first.tap()
    tom.send("Play face up")
    expect(gm.page.locator("#face-up").get_by_role("img", name=played, exact=True)).to_be_visible()
    assert tom.page.locator(".tabs").evaluate("(tabs) => tabs.scrollWidth <= innerWidth")

    for each in (gm, tom):
        each.page.get_by_text("Is the shuffle fair?").click()
    gm.send("Gather, and show the key")
    tom.reach(gm.seq)
    tom.button("Check the last key").tap()
    verdict = tom.page.locator(".shuffle-proof").get_by_role("status")
    expect(verdict).to_contain_text("cards that you saw drawn came from the top.")

    tom.page.locator("[data-key-shown]").evaluate("""(line) => {
      const shown = JSON.parse(line.dataset.keyShown);
      line.dataset.keyShown = JSON.stringify({ ...shown, order: shown.order.reverse() });
    }""")
    tom.button("Check the last key").tap()
    expect(verdict).to_contain_text("another order")


def test_a_pasted_table_is_mended_and_rolled_and_a_deck_is_made_from_pictures(people):
    gm, tom = people
    gm.button("New random table…").click()
    editor = gm.page.locator("#table-editor")
    editor.get_by_label("Name").fill("Road")
    rows = editor.get_by_label("Rows")
    rows.fill("1-3 [[2d6]] wolves\n5-6 [[d4]] wolves")
    editor.get_by_label("Players can read it").check()
    tom.tab("Log")
    tom.say("Ready?")
    gm.button("Save", editor).click()
    expect(editor).to_contain_text("Line 2, “5-6 [[d4]] wolves”: It should start at 4.")
    rows.fill(rows.input_value().replace("5-6", "4"))
    gm.send(gm.button("Save", editor))
    expect(gm.page.get_by_role("row", name="1–3")).to_be_visible()

    tom.tab("Cards")
    road = tom.page.get_by_role("group", name="Road")
    road.get_by_text("Road").tap()
    expect(road.get_by_role("row", name="1–3")).to_contain_text("3/4")
    tom.send(tom.button("Roll", road))
    expect(road.locator(".rolled")).to_contain_text("Tom rolls")

    gm.button("Your own cards…").click()
    files = [
        {"name": f"{colour}_moon.png", "mimeType": "image/png", "buffer": picture((50, 70), colour=colour)}
        for colour in ("red", "blue")
    ]
    gm.page.get_by_label("Or make it from pictures").set_input_files(files)
    gm.send("Turn one up")
    expect(gm.page.locator("#face-up img")).to_have_js_property("naturalWidth", 50)
