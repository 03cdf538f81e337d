from playwright.sync_api import expect

from e2e.pages.tactics_board import unit
from e2e.support.harness import PHONE


def test_a_player_waits_with_their_clan_and_is_brought_into_the_next_battle(server, person):
    gm = person().host(server, "Beacon Hill")
    invite = gm.link("Invite link")
    # Clans that have a player get the places first, and the next battle has only two.
    for name, clan in (("Ana", "Clan Heron"), ("Tom", "Clan Adder")):
        person().join(invite, name, clan).page.close()
    cy = person(**PHONE).join(invite, "Cy", "Clan Moth")
    gm.reach(cy.seq)
    gm.tab("GM")
    gm.page.locator("summary", has_text="End the battle").click()
    gm.send("End it now")
    expect(gm.page.locator("#next-game").get_by_label("Keep the players’ present pieces")).to_be_checked()
    gm.send("Crow Keep")
    expect(cy.dock).to_contain_text("Clan Moth must wait on the bench")
    gm.send(gm.button("Bring in", gm.page.get_by_role("region", name="Clan Moth")))
    expect(unit(cy, "Vesper")).to_be_attached()
    cy.send("Clan Moth is ready")
