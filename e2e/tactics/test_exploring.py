"""Between the fights of The Undercroft."""

from playwright.sync_api import expect

from e2e.pages.tactics_board import unit
from e2e.support.harness import PHONE


def test_a_player_heals_while_exploring_and_the_gm_springs_an_ambush(server, person):
    gm = person().host(server, "The Undercroft")
    ana = person(**PHONE).join(gm.link("Invite link"), "Ana", "Clan Marten")
    expect(ana.page.locator("#clans li")).to_have_count(2)
    expect(ana.button("Bring your own instead", ana.dock)).to_be_visible()

    gm.set_number("Joss", "HP", 5)
    ana.compose("Tonic", "Joss")
    ana.choose("Target", "Joss")
    ana.confirm()
    expect(unit(ana, "Joss")).not_to_have_attribute("data-hp", "5")

    ana.send(ana.button("Explore on", ana.dock))
    expect(ana.page.locator("#clans li")).to_have_count(3)
    expect(ana.button("Bring your own instead")).to_have_count(0)
    gm.send(gm.button("Hide", gm.row("Grub Tolliver")))
    gm.screen(False)
    expect(unit(ana, "Grub Tolliver")).to_have_count(0)
    gm.send("Ambush with Grub Tolliver")
    expect(ana.page.locator("#announcer")).to_contain_text("Grub Tolliver springs an ambush")
    expect(gm.button("Attack", gm.dock)).to_be_visible()
