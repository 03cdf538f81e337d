"""A whole battle, played by clicking, and the secrecy of a bid."""

import re

import pytest
from playwright.sync_api import expect

from e2e.pages.screens import Screens
from e2e.pages.tactics_board import begin, give_swagger
from tests.soaks import LONG

EVENTS = (r"Hit on \w+ from behind", "charged Cinder Dart goes off on", "reacts with", "Heron spends", "Adder spends")


class Battle(Screens):
    public = "#turn-order, #stage, .swagger, .unit"

    def still_to_happen(self):
        told = " ".join(self.gm.log.text_content().split())
        return [event for event in EVENTS if not re.search(event, told)]

    def step(self):
        mover = self.mover()
        answers = mover.dock.locator(".question .asking > .buttons button")
        if answers.count():
            # The second answer spends 1 Swagger.
            return self.click(mover, answers.nth(1))
        moves = mover.dock.locator(".move:visible:not(.closed)")
        labels = [label.strip() for label in moves.all_inner_texts()]
        if "Move" in labels:
            mover.act("Move")
        elif (
            "Cinder Dart" in labels and not self.logged("goes off on") and not self.gm.page.locator(".channel").count()
        ):
            self.aim(mover, "Cinder Dart", "Charge it")
        elif "Attack" in labels and not mover.page.locator(".unit.active .channel").count():
            self.aim(mover, "Attack", "Risky" if not self.logged("spends 1 Swagger: −10") else "")
        elif mover.page.locator("#arrows").is_visible():
            mover.send("Face north")
        else:
            mover.send(mover.button(re.compile("^(End turn|Wait)$"), mover.dock))
        return self.agree()

    def aim(self, mover, move, box):
        mover.compose(move)
        if box:
            mover.composer.get_by_role("checkbox", name=box).check()
        mover.confirm()


@pytest.mark.animated
def test_two_tacticians_fight_to_a_victory(server, person):
    gm, ana, tom = begin(server, person)
    battle = Battle(gm, [ana, tom], person().open(gm.link("Display link")))
    battle.click(ana, "Clan Heron is ready")
    battle.click(tom, "Clan Adder is ready")
    for _ in range(400):
        if "Victory" in gm.banner.inner_text() or not (LONG or battle.still_to_happen()):
            break
        battle.step()
    assert battle.still_to_happen() == []
    if not LONG:
        # The GM cuts a short run off here, by knocking out what is left of Clan Adder.
        for name in ("Corvin", "Nix", "Morrow"):
            if gm.screen().get_by_label(f"{name}: HP", exact=True).input_value() != "0":
                gm.set_number(name, "HP", 0)
    for screen in battle.screens:
        expect(screen.banner).to_contain_text(re.compile("Victory to Clan (Heron|Adder)"))


def received_by_the_other_side(server, person, bid):
    """Every push to Tom between Ana's bid and his own, and all that his page could ask for then."""
    gm, ana, tom = begin(server, person)
    give_swagger(gm, "Clan Heron", 3)
    give_swagger(gm, "Clan Adder", 1)
    ana.send("Clan Heron is ready")
    frames, replies = [], []
    tom.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    tom.page.reload()
    tom.live().send("Clan Adder is ready")
    ana.reach(tom.seq)
    frames.clear()

    ana.send(bid)
    expect(ana.dock).to_contain_text(f"Your sealed bid: {bid[1]} Swagger")
    tom.reach(ana.seq)
    for part in ("", "/overlay?piece=brann", "/sheet?piece=brann", "/log"):
        replies.append(tom.page.request.get(tom.page.url + part).text())
    pushes = [frame for frame in frames if "push" in frame]
    assert pushes

    tom.send("None")
    expect(tom.log).to_contain_text(f"bid {bid[1]} Swagger")
    return [re.sub(r'data-(table|csrf|person|drawn)="[^"]+"|/t/\w+', "", text) for text in pushes + replies]


def test_a_bid_reaches_the_other_tactician_only_at_the_reveal(server, person):
    assert received_by_the_other_side(server, person, "+1") == received_by_the_other_side(server, person, "+3")
