"""A campaign of three evenings, with a restart between them, that ends on another server."""

import re

import pytest
from playwright.sync_api import expect

from e2e.pages.anima_party import PartyPage, join_with_no_seat, start_campaign
from e2e.pages.library_editor import Author
from e2e.pages.screens import let_the_computer_finish
from e2e.support.harness import PHONE, Server
from tests.webapp.kit import picture

NEWS = "See what is new since your last visit"


def show(gm, title, layout):
    gm.campaign("Scenes")
    gm.send(f"Show {title}")
    expect(gm.page.locator("body")).to_have_attribute("data-layout", layout)
    expect(gm.live().page.locator("#campaign")).to_be_visible()
    gm.button("Close the campaign").click()


def at_the_board(player, gm, layout):
    expect(player.page.locator("body")).to_have_attribute("data-layout", layout)
    player.live().reach(gm.seq)
    if player.page.evaluate("() => JSON.parse(sessionStorage.getItem(`${location.pathname} campaign`))"):
        player.button("Close the campaign").click()


def give_orders(player):
    """So that no roll of theirs raises a question."""
    player.tab("Orders")
    player.send(player.button("Never", player.page.get_by_role("group", name="Rerolling with a trait")))
    player.send("Take the best")
    player.send("Just end my turn")


def maneuver(player):
    player.compose("Maneuver")
    player.send("Roll now")


def call_it_won(gm):
    gm.tab("GM")
    gm.page.get_by_text("End the conflict").click()
    gm.send("End it now")
    expect(gm.banner).to_contain_text("The party wins")
    gm.tab("Log")


def go_home(server, *people):
    """Returns the address at which each was."""
    addresses = [each.page.url for each in people]
    for each in people:
        each.page.goto("about:blank")
    server.kill()
    server.start()
    return addresses


def chronicle_of(person):
    entries = person.campaign("Chronicle").locator("#chronicle > li")
    expect(entries.first).to_be_visible()
    return entries.locator("h3, p, .rewards li").all_inner_texts()


def first_evening(server, gm, ana, tom):
    start_campaign(gm, server, "Run The Late Spring as its GM")
    invite = gm.link("Invite link")
    PartyPage(join_with_no_seat(ana, invite, "Ana")).make_character("Ada", seed="My teacher vanished.")
    PartyPage(join_with_no_seat(tom, invite, "Tom")).make_character("Brin")
    gm.reach(tom.seq)

    show(gm, "Snow at Midsummer", "scene")
    at_the_board(tom, gm, "scene")
    expect(tom.page.locator("#board")).to_contain_text("Snow at Midsummer")

    show(gm, "Wolves in the Coal Yard", "game")
    gm.send("Party first")
    for player, name in ((ana, "Ada"), (tom, "Brin")):
        at_the_board(player, gm, "game")
        give_orders(player)
        if player is tom:
            tom.tab("Board")
        maneuver(player)
        gm.reach(player.seq)
        expect(gm.log).to_contain_text(f"{name} maneuvers")
    call_it_won(gm)
    # What they have seen is no news next week.
    for player in (ana, tom):
        expect(player.banner).to_contain_text("The party wins")
    gm.say("Same time next week")


def second_evening_without_tom(gm, ana):
    expect(ana.button(NEWS)).to_have_count(0)
    PartyPage(gm).set_attendance("Brin", present=False)
    show(gm, "The Night Car", "scene")
    gm.send(gm.button("Everyone", gm.write_page("The torn ticket", "It is dated *tomorrow*.", picture((60, 40)))))
    PartyPage(gm).resolve_seed("Ada", "She was on the train.")
    at_the_board(ana, gm, "scene")
    PartyPage(ana).spend_pick("Ada", "Elemental Surge", "fire")
    gm.reach(ana.seq)

    show(gm, "The Race on the Viaduct", "game")
    gm.send("Party first")
    gm.set_number("Ada", "Strike dice", 3)
    gm.set_number("Ada", "Charge dice", 5)
    gm.screen(False)
    at_the_board(ana, gm, "game")
    expect(ana.card("Brin")).to_have_count(0)
    ana.compose("Strike")
    ana.composer.get_by_label(re.compile(r"Elemental Surge")).check()
    expect(ana.composer.locator(".forecast-text")).to_contain_text("Elemental Surge")
    ana.confirm()
    expect(gm.log).to_contain_text("Elemental Surge")
    gm.reach(ana.seq)
    call_it_won(gm)
    gm.say("Until next week")


def move(gm, other):
    gm.tab("Seats")
    gm.page.get_by_text("Export the table").click()
    gm.send("Export it")
    with gm.page.expect_download() as download:
        gm.page.get_by_role("link", name="Download the file").click()
    Author(gm, other, "Anima Prime").upload("campaign.fraytable", download.value.path().read_bytes())
    return gm.live()


@pytest.mark.own_server
def test_three_evenings(server, person, tmp_path_factory):
    gm, ana, tom = person(), person(), person(**PHONE)
    first_evening(server, gm, ana, tom)
    gms_address, anas_address, _toms = go_home(server, gm, ana, tom)
    second_evening_without_tom(gm.open(gms_address), ana.open(anas_address))
    go_home(server, gm, ana)

    played = chronicle_of(gm.open(gms_address))
    scenes = gm.campaign("Scenes").locator("li .link").all_inner_texts()
    assert [line for line in played if line in scenes] == [
        "The Race on the Viaduct", "The Night Car", "Wolves in the Coal Yard", "Snow at Midsummer",
    ]  # fmt: skip
    assert any("Ada gains" in line and "Elemental Surge" in line for line in played)
    other = Server(tmp_path_factory.mktemp("other"))
    try:
        move(gm, other)
        server.kill()
        assert chronicle_of(gm) == played
        expect(gm.campaign("Scenes").locator("li .link")).to_have_text(scenes)
        for player, name in ((ana, "Ana"), (tom, "Tom")):
            player.page.goto(gm.link(f"{name}’s link"))
            player.button(f"I am {name}").click()
            player.live()
        third_evening(gm, ana, tom)
    finally:
        other.kill()
    assert "Traceback" not in other.errors()


def third_evening(gm, ana, tom):
    expect(ana.log).to_contain_text("Until next week")
    expect(ana.button(NEWS)).to_have_count(0)
    expect(PartyPage(ana).number("Ada", "Powers")).to_have_text("10")

    tom.button(NEWS).tap()
    missed = tom.page.locator("#chronicle > li", has=tom.page.locator(".tag.new"))
    expect(missed.locator("h3")).to_have_text(["The Race on the Viaduct", "The Night Car"])
    with tom.context.expect_page() as opened:
        missed.get_by_role("link", name="Watch the replay").tap()
    expect(opened.value.locator("#heading")).to_contain_text("The Race on the Viaduct")
    opened.value.close()
    tom.button(re.compile("^The torn ticket"), tom.page.locator("#news")).tap()
    ticket = tom.page.get_by_role("article", name="The torn ticket")
    expect(ticket).to_contain_text("It is dated tomorrow.")
    expect(ticket.locator("img")).to_have_js_property("naturalWidth", 60)
    tom.campaign("Chronicle")
    tom.button("Mark as read").tap()
    expect(tom.button(NEWS)).to_have_count(0)
    PartyPage(tom).set_attendance("Brin", present=True)

    gm.reach(tom.seq)
    show(gm, "The Sleeper Wakes", "game")
    gm.send("Party first")
    at_the_board(tom, gm, "game")
    expect(tom.card("Ada")).to_be_visible()
    maneuver(tom)
    expect(ana.log).to_contain_text(re.compile("The Sleeper Wakes.*Brin maneuvers", re.S))
    gm.reach(tom.seq)
    let_the_computer_finish(gm)
    latest = tom.campaign("Chronicle").locator("#chronicle > li").first
    expect(latest).to_contain_text(re.compile("The Sleeper Wakes.*(party wins|adversaries win|draw)", re.S))
