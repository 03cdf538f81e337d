"""Spells and miracles, opposed and not."""

import re

from playwright.sync_api import expect

from e2e.pages.confrontation_board import awaited, badges, begin, click, deploy, in_step, stack, start
from e2e.support.harness import PHONE


def test_a_spell_is_countered_one_absorbed_and_one_lands_and_a_miracle_meets_censure(server, person):
    ana, tom = begin(server, person, "Witchlight", **PHONE)
    deploy(ana, tom)
    ana.button("Pick other gems").click()
    for element, count in (("Fire", "4"), ("Light", "0"), ("Air", "1")):
        ana.choose(element, count)
    ana.confirm()
    expect(tom.page.locator("#army-watch .gem.fire")).to_have_count(4)
    tom.send(re.compile("^Take "))
    in_step(ana, tom)
    stack(ana, "Tamsin", "Prior")
    stack(tom, "Brother", "Mother")
    start(tom, ana)

    tom.send("Play Brother Elver")
    expect(tom.page.locator("#over")).to_contain_text(re.compile(r"aura: \d believer"))
    tom.act("Torpor")
    ana.send(re.compile("^Prior Edmer censures it"))
    expect(ana.log).to_contain_text("Prior Edmer fails to censure Torpor")
    expect(badges(ana, "Prior Edmer")).to_contain_text("Torpor · 2 rounds")
    tom.send("End the turn")

    ana.send("Play Tamsin Wick")
    ana.compose("Cinder")
    click(ana, "Darter 2")
    expect(ana.composer.get_by_label("Darter 2")).to_be_checked()
    expect(ana.composer.locator(".chart")).to_contain_text("89%")
    ana.confirm()
    tom.send("Absorb with 2 Darkness")
    expect(ana.log).to_contain_text("Mother Sedge absorbs Cinder")
    ana.act("Cinder")
    tom.send("Counter with 1 Water")
    expect(ana.log).to_contain_text("Mother Sedge counters Cinder")
    ana.button("Cinder").click()
    expect(ana.composer).to_contain_text("Cinder may be tried 2 times a round")
    expect(ana.button("Confirm")).to_be_disabled()
    ana.button("Back").click()
    ana.send("End the turn")

    tom.send("Reserve Mother Sedge")
    ana.send("Play Prior Edmer")
    ana.compose("Searing Lamp")
    ana.choose("Further faith", "1")
    ana.confirm()
    tom.send("Let it be")
    expect(tom.log).to_contain_text("Prior Edmer fails the test for Searing Lamp")
    ana.send("End the turn")

    tom.send("Play Mother Sedge")
    tom.compose("Mud Mail")
    tom.choose("Target", "Brother Elver")
    tom.confirm()
    in_step(ana, tom)
    ana.send("Let it be")
    expect(badges(ana, "Brother Elver")).to_contain_text("Mud Mail · kept up")

    while not (player := awaited(ana, tom)).button("Let it end").count():
        player.send(player.dock.locator(".question .primary").first)
    expect(ana.log).to_contain_text(re.compile(r"Tamsin Wick rolls .* for mana"))
    tom.send("Let it end")
    expect(badges(ana, "Prior Edmer")).to_contain_text("Torpor · 1 round")
    expect(badges(ana, "Brother Elver")).not_to_contain_text("Mud Mail")
