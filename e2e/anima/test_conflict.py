"""A whole conflict, played by clicking, with four screens compared after every step."""

import re

import pytest
from playwright.sync_api import expect

from e2e.pages.screens import Screens


class Conflict(Screens):
    # It leaves out what is a viewer's own, such as "You" and the GM's buttons.
    public = "#stage, #stage .die, .goal, .card :is(.name, .shield, .wounds, .tokens, .tray, .marks, .traits, .states)"

    def step(self):
        mover = self.mover()
        task = mover.banner.inner_text()
        if "Your move: roll" in task:
            self.roll(mover)
        elif "Your move: keep or reroll" in task:
            reroll = mover.button(re.compile("^Reroll")).first
            self.click(mover, "Keep the roll" if self.logged("to reroll") else reroll)
        elif "Your move: choose an action" in task:
            self.act(mover)
        elif "Your move: spend a token" in task:
            self.click(mover, "End turn")
        else:
            step_in = mover.button(re.compile("^Step in")).first
            self.click(mover, step_in if step_in.count() else mover.dock.locator(".question .primary").first)

    def roll(self, mover):
        for other in self.players:
            if (gift := other.button(re.compile("gives a die"))).count():
                self.click(other, gift)
        self.click(mover, "Roll")

    def act(self, mover):
        actor = re.search(r"action for (.+?)(,| or |\.)", mover.banner.inner_text())[1]
        if int(mover.tray(actor, "strike").inner_text()) >= 4:
            mover.compose("Strike", actor)
            if mover is self.gm and "Defeated" not in mover.card("Odile").inner_text():
                mover.card("Odile").click()
        else:
            mover.compose("Maneuver" if int(mover.tray(actor, "action").inner_text()) else "Catch your breath", actor)
        mover.confirm()
        self.agree()


@pytest.mark.animated
def test_a_group_plays_a_conflict_to_its_end_and_goes_on_to_the_next(group, person):
    gm, ana, tom = group.gm, group.ana, group.tom
    display = person().open(gm.link("Display link"))
    evening = Conflict(gm, [ana, tom], display)
    expect(ana.page.locator("#presence .here")).to_have_text(["GM", "Ana", "Tom", "Display"])
    expect(display.page.locator("input, form, select, .dock")).to_have_count(0)

    gm.tab("GM")
    for absent, how in (("Bastian", "Bench"), ("Pike", "Bench"), ("Tin Crabs", "Remove")):
        evening.click(gm, gm.more(absent, how))
        gm.screen(False)
    for _ in range(2):
        evening.click(gm, "Award Wren an Awesome Token")
    evening.click(gm, "Party first")
    expect(display.banner).to_have_text("Waiting for Ana and Tom to choose an action.")

    for _ in range(300):
        if "Conflict over" in gm.page.locator("#heading").inner_text():
            break
        evening.step()
    for screen in evening.screens:
        expect(screen.banner).to_contain_text(re.compile("The party wins|The adversaries win"))
    for event in ("gives Wren a die", "to reroll", "steps in for Odile", "is defeated"):
        assert evening.logged(event), event

    gm.page.get_by_label("What the scene is about").fill("Soup at the ferry")
    evening.click(gm, "Call a character scene")
    expect(tom.page.locator("#stage")).to_contain_text("Soup at the ferry")
    while gm.dock.locator("#questions .question").count():
        evening.step()
    carried = [ana.tray("Wren", pool).inner_text() for pool in ("action", "charge")]
    gm.send("The Drowned Archive")
    expect(ana.card("The Archivist")).to_contain_text("hidden")
    assert [ana.tray("Wren", pool).inner_text() for pool in ("action", "charge")] == carried
