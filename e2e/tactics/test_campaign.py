"""A lone player's first evening with the sample campaign, on a phone."""

import re

from playwright.sync_api import expect

from e2e.pages.screens import let_the_computer_finish
from e2e.support.harness import PHONE


def begin(player, battle):
    player.send(f"Next battle: {battle}")
    player.send("Begin the fight")
    expect(player.button("Clan Otter is ready")).to_be_visible()


def test_a_lone_player_founds_a_clan_fights_spends_the_rewards_and_goes_on(server, person):
    ana = person(**PHONE)
    ana.page.goto(server.url)
    ana.button("Play The Salt Road alone").click()
    ana.live().button("Make your clan").click()
    ana.send("Take this ready-made clan")
    funds = ana.page.locator("#campaign .funds")
    expect(funds).to_have_text("Tier 1 · 0 renown · 100 coin")
    ana.button("Done").click()

    begin(ana, "Gull Ford")
    let_the_computer_finish(ana)
    won = "Victory to Clan Otter" in ana.banner.inner_text()
    expect(ana.log).to_contain_text(
        "Clan Otter gains 4 renown, 50 coin" if won else "Clan Otter gains 1 renown, 25 coin"
    )

    ana.tab("Board")
    ana.button("The party").click()
    if won:
        ana.send("Tier 2: Rise for 4 renown")
    ana.button(re.compile("^(Train|Open) Aldous")).click()
    ana.send("Net: Buy for 15 coin")
    if won:
        ana.send("Gatebreaker: Learn for 3 training")
    ana.button("Back to Clan Otter").click()
    expect(funds).to_have_text("Tier 2 · 0 renown · 135 coin" if won else "Tier 1 · 1 renown · 110 coin")
    if (heal := ana.button("Aldous: Heal for 40 coin" if won else "Aldous: Heal for 20 coin")).count():
        ana.send(heal)
    ana.button("Done").click()

    begin(ana, "Cairn Top")
    # Where the dock has room for one unit's name, each tap on it leads to the next.
    chosen = ana.dock.locator("[data-actor][data-ui-on]")
    chosen.click()
    for _ in range(6):
        if chosen.inner_text() == "Aldous":
            break
        chosen.click()
    ana.tab("Sheet")
    sheet = ana.page.locator("#sheet")
    expect(sheet).to_contain_text("Net")
    expect(sheet).to_contain_text("Gatebreaker" if won else "Shield Bash")
