"""Orders and planned turns by post, on a phone."""

import re

from playwright.sync_api import expect

from e2e.pages import tactics_board as board
from e2e.support.harness import PHONE


def test_a_tactician_gives_an_order_and_plans_turns_by_pointing(server, person):
    gm, ana, tom = board.begin(server, person, **PHONE)
    gm.tab("Seats")
    gm.send("By post")
    tom.send("Clan Adder is ready")

    tom.button("See your orders").click()
    guard = tom.page.locator("#order-second-guard")
    expect(guard.locator("summary")).to_contain_text("1, if a hit would knock out default")
    guard.locator("summary").click()
    tom.send(tom.button("1, against a chance over half", guard))
    expect(guard.locator("summary")).to_have_text(re.compile("1, against a chance over half$"))
    tom.tab("Board")
    expect(tom.button("See your orders")).to_have_count(0)

    board.select(tom, "Nix")
    tom.compose("Plan: Attack")
    board.unit(tom, "Pell").click()
    expect(tom.composer.get_by_label("Pell")).to_be_checked()
    tom.confirm()
    board.select(tom, "Morrow")
    tom.act("Plan: Wait")
    expect(tom.page.locator(".plan span")).to_have_text(["Nix attacks Pell.", "Morrow waits."])
    tom.send("Drop: Morrow waits.")

    start = board.unit(tom, "Nix").get_attribute("data-tile")
    ana.send("Clan Heron is ready")
    # Whoever wins the Initiative, the plan has been played once Ana has had a turn.
    ana.send(ana.button("Wait", ana.dock))
    expect(board.unit(tom, "Nix")).not_to_have_attribute("data-tile", start)
    tom.tab("Log")
    expect(tom.page.locator(".plan_followed")).to_contain_text("As you planned: Nix attacks Pell.")
    expect(ana.page.get_by_text("As you planned")).to_have_count(0)
