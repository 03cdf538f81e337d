"""Overruling the rules in a moment."""

import re

from playwright.sync_api import expect

from e2e.pages import tactics_board


def test_numbers_pieces_and_turns_are_changed_in_place_and_undone(group):
    gm, ana = group.gm, group.ana
    gm.send("Party first")
    gm.set_number("Wren", "Strike dice", 7)
    expect(ana.tray("Wren", "strike")).to_have_text("7")
    cell = gm.screen().get_by_label("Wren: Wounds", exact=True)
    cell.fill("40")
    cell.press("Enter")
    expect(gm.toast).to_contain_text("Wounds runs from 0 to")
    expect(cell).to_have_value("0")

    cell.fill("2")
    ana.say("While you type")
    gm.reach(ana.seq)
    expect(cell).to_have_value("2")
    cell.fill("0")
    gm.send(gm.more("Wren", "Blinded"))
    expect(ana.card("Wren")).to_contain_text("Blinded")
    gm.send("Undo")
    expect(ana.card("Wren")).not_to_contain_text("Blinded")
    expect(ana.log.locator(".undone")).to_contain_text("Blinded")

    gm.page.get_by_label("Name of the restore point").fill("Before the twin")
    gm.send("Mark")
    gm.send(gm.more("Captain Harrow", "Copy"))
    gm.send(gm.more("Captain Harrow 2", "Hand to Wren’s player"))
    expect(ana.log).to_contain_text("The GM hands Captain Harrow 2 to Wren’s player")
    gm.page.get_by_text("Skip a turn…").click()
    gm.send("Skip Wren")
    expect(ana.banner).not_to_contain_text("Your move")
    gm.send(gm.button("Go back", gm.screen()))
    expect(ana.card("Captain Harrow 2")).to_have_count(0)
    expect(ana.banner).to_contain_text("Your move")


def test_a_player_takes_a_move_back_and_an_absent_one_is_answered_for(group):
    gm, ana, tom = group.gm, group.ana, group.tom
    gm.send("Party first")
    ana.act("Maneuver")
    ana.send("Undo mine")
    expect(ana.button("Maneuver", ana.dock)).to_be_visible()
    ana.act("Maneuver")
    gm.reach(ana.seq)
    expect(gm.screen().locator("#waiting")).to_contain_text("Ana (Wren) to roll")
    gm.send("10 s")
    expect(tom.banner.locator("[data-deadline]")).to_have_text(re.compile(r"\d+ s"))
    expect(tom.log).to_contain_text("Time is up: Wren takes the default", timeout=25_000)
    expect(ana.button("Undo mine")).to_have_count(0)
    gm.send("Off")
    gm.send("Undo")
    ana.act("Maneuver")
    gm.tab("Seats")
    gm.send(gm.button("Away", gm.page.get_by_role("listitem", name="Wren’s seat")))
    expect(tom.log).to_contain_text("Away: Wren takes the default")


def test_a_hidden_unit_is_placed_on_the_map_and_found_by_walking_into_it(server, person):
    gm, ana, tom = tactics_board.begin(server, person)
    ana.send("Clan Heron is ready")
    tom.send("Clan Adder is ready")
    gm.reach(tom.seq)
    gm.send(gm.button("Hide", gm.row("Isolt")))
    expect(tom.page.locator("#unit-isolt")).to_have_count(0)
    gm.more("Isolt", "Move on the map").click()
    gm.send(tactics_board.Tile(gm, 5, 3))
    expect(gm.page.locator("#unit-isolt")).to_contain_text("Hidden")
    tom.catch_up(gm.seq)
    tactics_board.select(tom, "Corvin")
    tom.send(tactics_board.Tile(tom, 5, 3))
    expect(tom.log).to_contain_text("Isolt is revealed")
    expect(tom.page.locator("#unit-corvin")).to_have_attribute("data-tile", "5,2")


def test_removing_a_person_and_replacing_a_link_act_on_open_pages_at_once(group, person):
    gm, tom = group.gm, group.tom
    display = person().open(gm.link("Display link"))
    gm.tab("Seats")
    gm.page.locator("#seats summary", has_text="Tom").click()
    gm.send("Remove Tom from the table")
    expect(tom.page.locator("main")).to_contain_text("You have been removed from this table")
    gm.tab("Invite")
    gm.page.get_by_text("A display, for a TV").click()
    gm.page.locator("#leaked-display summary").click()
    gm.button("Replace the display link").click()
    expect(display.page.locator("main")).to_contain_text("It may have been replaced")
    gm.tab("Seats")
    gm.send("Lock the table")
    tom.page.goto(group.invite)
    expect(tom.page.locator("main")).to_contain_text("This table is locked")
