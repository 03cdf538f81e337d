"""Each kind of move and each of the GM's tools, by pointing and clicking."""

import re

from playwright.sync_api import expect

from e2e.support.harness import PHONE


def never_reroll(player):
    player.tab("Orders")
    player.send(player.button("Never", player.page.get_by_role("group", name="Rerolling with a trait")))


def test_the_odds_follow_the_choices_and_tokens_are_spent(group):
    gm, ana = group.gm, group.ana
    gm.raise_number("Wren", "Awesome Tokens", 6)
    gm.raise_number("Wren", "Strike dice", 4)
    gm.send("Party first")
    never_reroll(ana)

    ana.act("Disarm (1 token)")
    expect(ana.card("Captain Harrow")).to_contain_text("Disarmed")
    ana.compose("Strike")
    ana.card("Tin Crabs").click()
    ana.choose("Strike dice", "1")
    # One strike die and the sword's, against defense 2: (2/3)² = 44%.
    expect(ana.composer.locator(".chances")).to_contain_text("44% Wound")
    ana.composer.get_by_label("Needle Point").check()
    expect(ana.composer).to_contain_text("That costs 3 charge dice, and Wren has 2.")
    ana.composer.get_by_label("Needle Point").uncheck()
    ana.composer.get_by_role("checkbox", name="Weak Spot").check()
    ana.choose("Second target", "Bridge Wardens")
    expect(ana.composer.locator(".forecast-text strong")).to_have_text("7 dice")
    ana.confirm()
    expect(gm.log).to_contain_text("Wren strikes Tin Crabs and Bridge Wardens")

    ana.page.get_by_label("Describe the strike by Wren").fill("Springs everywhere")
    ana.send("Tell it")
    ana.compose("Achievement (1 token)")
    ana.page.locator(".goal", has_text="Ring the harbour bell").click()
    ana.confirm()
    expect(gm.log).to_contain_text(re.compile("Springs everywhere.*goes for “Ring the harbour bell”", re.S))
    expect(ana.card("Wren").locator(".tokens")).to_have_count(0)


def test_powers_with_options_boosts_and_an_eidolon(group):
    gm, tom = group.gm, group.tom
    gm.raise_number("Pike", "Charge dice", 5)
    gm.send("Party first")
    gm.compose("Pick whom you fear", "Pike")
    gm.card("Tin Crabs").click()
    gm.confirm()
    expect(tom.card("Pike")).to_contain_text("Fears Tin Crabs")

    gm.compose("Slow", "Pike")
    gm.composer.get_by_label("One more target").check()
    gm.choose("Also on", "Tin Crabs")
    expect(gm.composer).to_contain_text("only individuals without a boost")
    gm.composer.get_by_label("Wide Cast").check()
    expect(gm.composer).to_contain_text("Costs 5 charge dice")
    gm.confirm()
    expect(tom.page.locator(".state", has_text="Slowed")).to_have_count(2)

    tom.button("Summoning").tap()
    tom.button("Confirm").tap()
    expect(gm.card("Wick")).to_contain_text("Eidolon")
    for actor in ("Wren", "Bastian", "Captain Harrow", "Bridge Wardens", "Tin Crabs"):
        gm.reach(tom.seq)
        gm.act("Catch your breath", actor)
    tom.act("Catch your breath", "Wick")
    tom.act("Dismiss Wick")
    expect(gm.card("Wick")).to_have_count(0)


def test_the_gm_fits_the_party_to_the_group_in_the_middle_of_play(group, person):
    gm, ana = group.gm, group.ana
    gm.send("Party first")
    late = person(**PHONE).join(group.invite, "Zoë O’Neil", "No seat yet")
    expect(late.dock).to_contain_text("You have no seat yet")

    gm.tab("GM")
    gm.override("Wren", "Copy")
    gm.edit("Wren 2", "Change numbers")
    gm.page.get_by_label("New name").click()
    expect(gm.page.get_by_label("New name")).to_be_focused()
    gm.page.keyboard.type("Lark")
    gm.send("Rename")
    gm.tab("Seats")
    seat = gm.page.get_by_role("listitem", name="Lark’s seat")
    seat.get_by_text("Give to…").click()
    gm.send(gm.button("Zoë O’Neil", seat))
    expect(late.banner).to_contain_text("Your move: choose an action for Lark")
    late.act("Catch your breath")

    gm.tab("GM")
    gm.override("Captain Harrow", "Hide numbers")
    expect(ana.card("Captain Harrow").get_by_label("Defense hidden")).to_be_visible()
    expect(gm.card("Captain Harrow").get_by_label("Defense 3")).to_be_visible()
    gm.override("Wren", "Bench")
    expect(ana.dock).to_contain_text("Wren must wait on the bench")


def test_the_gm_makes_a_power_and_ends_the_conflict(group):
    gm, ana = group.gm, group.ana
    gm.edit("Wren", "Give a power")
    gm.page.get_by_label("Name of the power").fill("Salt in the Eyes")
    gm.page.locator("#sheet").get_by_label(re.compile("^Effect")).select_option("Sets a condition")
    gm.send("Make the power")
    gm.send("Party first")
    ana.compose("Salt in the Eyes")
    ana.card("Bridge Wardens").click()
    ana.confirm()
    expect(gm.card("Bridge Wardens")).to_contain_text("Blinded")
    gm.tab("GM")
    gm.page.locator("summary", has_text="End the conflict").click()
    gm.send("End it now")
    expect(ana.banner).to_contain_text("The party wins, by the GM’s ruling")


def test_a_question_can_be_stopped_for_good_and_the_log_leads_to_the_rule(group):
    ana = group.ana
    group.gm.send("Party first")
    ana.act("Maneuver")
    ana.dock.get_by_text("Stop asking…").click()
    ana.send(ana.button("Roll at once", ana.dock))
    entry = ana.log.locator("details", has_text="Wren maneuvers with Swordplay")
    entry.locator("summary").click()
    expect(entry).to_contain_text("4 Swordplay +2 action dice")
    entry.get_by_role("link", name="Read the rule").click()
    expect(ana.page.get_by_role("heading", name="Maneuver", exact=True)).to_be_in_viewport()
