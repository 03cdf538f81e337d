"""Odds before a roll, a person's own buttons, and a roll in a page."""

import re

from playwright.sync_api import expect


def test_a_player_on_a_phone_sees_the_odds_and_keeps_a_roll_as_a_button(group):
    ana, tom = group.ana, group.tom
    tom.tab("Log")
    odds = tom.page.locator("#roll-odds")
    tom.page.get_by_label("Chat", exact=True).fill("/roll d20+5>=15 adv")
    expect(odds).to_contain_text("80% to succeed")
    tom.page.get_by_label("Chat", exact=True).fill("")
    expect(odds).to_be_empty()
    for button in ("Dice tray", "d6", "d6"):
        tom.button(button).tap()
    expect(odds).to_contain_text("Average 7")

    tom.button("Keep a roll as a button…").tap()
    new, editor = tom.page.locator("#new-saved-roll"), tom.page.locator("#saved-rolls-editor")
    expect(new.get_by_label("Dice")).to_have_value("2d6")
    new.get_by_label("Name").fill("Sword")
    tom.button("Add").tap()
    kept = editor.locator("form[id^=saved-roll-]")
    kept.get_by_label("Name").fill("Axe")
    tom.button("Save Sword").tap()
    expect(tom.button("Save Axe")).to_be_visible()
    expect(new.get_by_label("Name")).to_have_value("")
    tom.button("Close").tap()
    tom.button("Axe").tap()
    expect(ana.log).to_contain_text("Tom rolls 2d6 for Axe")
    tom.button("Add or edit…").tap()
    tom.button("Remove Axe").tap()
    expect(kept).to_have_count(0)

    group.gm.write_page("Trap", "It does [[2d6+3]] damage.")
    roll = group.gm.page.locator("[data-notation]:visible").first
    roll.click()
    expect(roll).to_have_attribute("data-ui-total", re.compile(r"\d+"))
    rolled = f"rolls 2d6+3: {roll.get_attribute('data-ui-total')}"
    expect(group.gm.log).to_contain_text(rolled)
    ana.catch_up(group.gm.seq)
    expect(ana.log).not_to_contain_text(rolled)
