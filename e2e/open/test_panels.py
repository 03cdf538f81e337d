"""The open table's quick menu, sheet and turn order, and applying a roll."""

import pytest
from playwright.sync_api import expect

from e2e.pages.open_board import OpenTable
from e2e.pages.open_panels import OpenPanels
from e2e.support.harness import PHONE, as_upload
from tests.webapp.kit import picture


@pytest.fixture
def table(server, person):
    table = OpenTable(server, person)
    table.do("add_token", name="Wren", owner="red", at=(5.5, 5.5))
    table.do("add_token", name="Ogre", at=(20.5, 14.5))
    return table


def are_apart(one, other):
    a, b = one.bounding_box(), other.bounding_box()
    return any(a[at] + a[size] <= b[at] or b[at] + b[size] <= a[at] for at, size in (("x", "width"), ("y", "height")))


def test_a_sheet_is_filled_in_field_by_field_while_the_gm_acts(table):
    ana = OpenPanels(table.board_of("red").person)
    ana.open_sheet("Wren")
    assert are_apart(ana.menu, ana.board.token("Wren"))
    ana.press("Add an HP bar")
    ana.enter("Maximum HP", 20)
    ana.enter("HP", "-7")
    expect(ana.field("HP")).to_have_value("13")
    ana.enter("HP", "-7")
    expect(ana.field("HP", ana.sheet)).to_have_value("6")

    notes = ana.sheet.get_by_label("Notes")
    notes.fill("Owes the ferry")
    table.do("edit_tokens", tokens=["t1"], name="Wren Ash")
    expect(ana.sheet.get_by_role("heading", level=2)).to_have_text("Wren Ash")
    ana.page.keyboard.type("man")
    ana.add_number("Str", 3)
    form = ana.unfold("Add a roll")
    form.get_by_label("New roll").fill("Attack")
    form.get_by_role("button", name="@Str").click()
    expect(form.locator(".roll-odds")).to_contain_text("Average 13.5")
    ana.press("Save the roll", form)
    ana.press("Roll Attack in secret", ana.sheet)
    expect(ana.page.locator("#roll-result")).to_contain_text("Wren Ash rolls d20+3 for Attack")

    ana.sheet.get_by_label("Facing").select_option("Left")
    expect(table.gm.token("Wren Ash")).to_have_attribute("data-facing", "270")
    ana.sheet.get_by_label("Facing").select_option("None")
    expect(table.gm.token("Wren Ash").locator(".facing")).to_have_count(0)
    ana.sheet.get_by_label("Choose a picture").set_input_files(as_upload(picture()))
    expect(table.gm.token("Wren Ash").locator("image")).to_have_count(1)

    ana.person.open(ana.page.url.replace("/play", "/handouts"))
    expect(notes).to_have_value("Owes the ferryman")
    ana.enter("HP", "+4", ana.sheet)
    expect(table.gm.token("Wren Ash").locator(".bar")).to_contain_text("10/20")


def test_a_round_with_a_marker_that_runs_out_and_rolls_applied_by_touch_and_keyboard(table):
    table.do("put_number", tokens=["t1", "t2"], name="HP", maximum=30, look="bar")
    gm, ana = OpenPanels(table.gm.person), OpenPanels(table.board_of("red", **PHONE).person)
    gm.person.tab("Log")
    gm.select("Wren")
    gm.put_marker("Stunned", "1 turn")
    gm.open_order()
    gm.press("Roll for everyone")
    gm.enter("Value for Wren", 25)
    gm.person.button("Close", gm.menu).click()
    gm.press("Start", gm.strip)
    expect(ana.strip.locator("[aria-current]")).to_contain_text("Wren")

    gm.person.say("/roll d1+8")
    ana.person.tab("Log")
    ana.person.button("Apply 9 to a bar").last.tap()
    ana.person.button("Half −4").tap()
    expect(ana.person.button("Half −4")).to_have_attribute("aria-pressed", "true")
    ana.board.tap("Wren")
    expect(gm.person.log).to_contain_text("Wren: HP goes from 30 to 26.")

    gm.person.button("Apply 9 to a bar").last.press("Enter")
    expect(gm.person.button("Damage −9")).to_be_focused()
    gm.menu.get_by_label("Choose a token").select_option("Ogre")
    gm.person.button("Ogre: HP −9").press("Enter")
    expect(gm.person.log).to_contain_text("Ogre: HP goes from 30 to 21.")

    ana.press("End turn", ana.strip)
    expect(ana.person.banner).to_have_text("It is Ogre’s turn.")
    expect(ana.person.log).to_contain_text("Stunned runs out on Wren.")
    expect(ana.person.log).not_to_contain_text("Ogre: HP")
    expect(ana.person.dock).to_be_hidden()
