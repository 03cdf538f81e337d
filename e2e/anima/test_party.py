"""A player makes a character on a phone, and the character grows."""

import re

from playwright.sync_api import expect

from e2e.pages.anima_party import PartyPage, join_with_no_seat, start_campaign
from e2e.support.harness import PHONE


def test_a_newcomer_makes_a_character_on_a_phone_and_gains_a_power(server, person):
    gm = start_campaign(person(), server)
    ana = join_with_no_seat(person(**PHONE), gm.link("Invite link"), "Ana")
    gm_party = PartyPage(gm)
    party = PartyPage(ana)
    party.make_character("Ada", "Duellist", seed="My teacher vanished.")
    assert party.taps == 16
    expect(party.card("Ada")).to_contain_text("Ana")

    gm_party.resolve_seed("Ada", "She was found.")
    expect(ana.banner).to_contain_text("spend a pick")
    party.spend_pick("Ada", "Elemental Lance", "fire")
    expect(party.number("Ada", "Powers")).to_have_text("10")
    party.write_seed("Ada", "Who took her?")
    expect(gm_party.card("Ada")).to_contain_text("Who took her?")

    gm_party.grant_pick("Ada")
    party.spend_pick("Ada", "Gate Finding")
    gm_party.open_scene("By the fire")
    gm_party.close_scene()
    expect(ana.banner).to_contain_text("take a benefit")
    party.take_benefit("Ada", "Find a gate to Beyond")
    expect(gm.log).to_contain_text("Ada finds a gate to Beyond.")


def test_an_unfinished_sheet_is_kept_and_a_prerequisite_comes_along(server, person):
    gm = person().host(server)
    ana = person(**PHONE).join(gm.link("Invite link"), "Ana", "No seat yet")
    party = PartyPage(ana)
    panel = party.open()
    party.button("Make a character").click()
    panel.get_by_role("textbox", name="Name", exact=True).fill("Ada")
    party.next("Passion")
    party.button("Powers, unfinished").click()
    panel.get_by_text("Passive powers").click()
    toughness = panel.get_by_role("listitem", name="Toughness")
    expect(toughness).to_contain_text("Needs Resilience first.")
    ana.send(party.button("Add it with Resilience", toughness))

    ana.page.evaluate("() => sessionStorage.clear()")
    ana.page.reload()
    expect(ana.live().banner).to_contain_text("finish Ada")
    # The fewest among the ready-made characters is four.
    expect(party.card("Ada")).to_contain_text(re.compile("Choose a passion.*Choose 2 more powers"))
