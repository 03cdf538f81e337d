"""Adjusting a roll from its odds, and rolling it again from its line in the log."""

import re

from playwright.sync_api import expect


def test_a_player_on_a_phone_has_a_roll_adjusted_and_the_gm_rolls_it_again(group):
    gm, tom = group.gm, group.tom
    gm.send("Party first")
    tom.compose("Maneuver")
    summary = tom.composer.locator(".forecast-text strong")
    dice = int(summary.inner_text().split()[0])

    tom.button("Adjust…").click()
    dialog = tom.page.get_by_role("dialog", name="Adjust a coming roll")
    dialog.get_by_label("Reason").fill("The high ground")
    tom.button("Ask to adjust it").click()
    expect(dialog.get_by_role("alert")).to_contain_text("more dice, fewer dice or a modifier")
    dialog.get_by_label("Dice more or fewer").select_option("2")
    tom.button("Add 1", dialog).click()
    expect(tom.button("Ask to adjust it")).to_be_in_viewport(ratio=1)
    tom.send("Ask to adjust it")
    expect(gm.dock).to_contain_text("Tom proposes: The next roll of Odile (maneuver) gets 2 dice more and +1")
    gm.send("Agree")
    expect(summary).to_have_text(f"{dice + 2} dice")
    tom.confirm()
    tom.send(tom.button(re.compile("^Roll"), tom.dock))

    gm.tab("Log")
    gm.log.locator(".roll summary").last.click()
    expect(gm.log.locator(".roll").last).to_contain_text("+2 The high ground (by hand)")
    gm.button("Roll again or cancel…").click()
    gm.send("Roll it again")
    expect(gm.log.locator(".undone .roll")).to_have_count(1)
    expect(gm.log.locator(".entry").last.locator(".roll .faces .die")).to_have_count(dice + 2)

    tom.tab("Log")
    tom.log.locator(".roll summary").last.click()
    tom.button("Roll again or cancel…").click()
    tom.send("Cancel it and take the move back")
    gm.send("Agree")
    expect(gm.dock).to_contain_text("The next roll of Odile")
    gm.send("Withdraw")
    expect(gm.dock).not_to_contain_text("The next roll of Odile")
