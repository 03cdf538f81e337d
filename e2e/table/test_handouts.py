"""Handouts, pictures, and a player's own page."""

import re

from playwright.sync_api import expect

from e2e.support.harness import as_upload
from tests.webapp.kit import picture


def test_a_handout_is_previewed_revealed_shown_and_taken_back(group):
    gm, ana, tom = group.gm, group.ana, group.tom
    gm.campaign("Journal")
    gm.button("New page").click()
    editor = gm.page.get_by_role("form", name="Write a page")
    editor.get_by_label("Title", exact=True).fill("The letter")
    editor.get_by_label("Text").fill("Meet me at the **mill**")
    expect(editor.locator(".preview strong")).to_have_text("mill")
    editor.get_by_label("Add a picture").set_input_files(as_upload(b"Not a picture at all"))
    expect(editor).to_contain_text("not a picture that the table can read")
    gm.page.reload()
    gm.live()
    expect(editor.get_by_label("Text")).to_have_value("Meet me at the **mill**")
    editor.get_by_label("Add a picture").set_input_files(as_upload(picture((5000, 1000))))
    expect(editor.locator("img")).to_be_visible()
    gm.send("Save")

    letter = gm.page.get_by_role("article", name="The letter")
    gm.send(gm.button("Tom", letter.get_by_role("group", name="Shown to")))
    gm.send(gm.button("Show to Tom now", letter))
    shown = tom.page.get_by_role("dialog", name="A handout from the GM")
    expect(shown.get_by_role("img", name="The letter")).to_have_js_property("naturalWidth", 4096)
    ana.catch_up(gm.seq)
    expect(ana.page.locator("body")).not_to_contain_text("The letter")
    tom.button("Close", shown).click()
    tom.tab("Log")
    tom.button("The letter", tom.log).click()
    expect(tom.page.get_by_role("article", name="The letter")).to_contain_text("Meet me at the mill")
    gm.send(gm.button("Tom", letter.get_by_role("group", name="Shown to")))
    expect(tom.page.get_by_role("article", name="The letter")).to_have_count(0)


def test_the_gm_is_reminded_of_a_handout_that_covers_the_display(group, person):
    gm = group.gm
    tv = person().open(gm.link("Display link")).page.get_by_role("dialog", name="A handout from the GM")
    letter = gm.write_page("The letter", "Come alone")
    gm.send(gm.button("Tom", letter.get_by_role("group", name="Shown to")))
    gm.send("Show to Tom now")
    expect(gm.banner).not_to_contain_text("covers the display")
    gm.send(gm.button("Everyone", letter))
    expect(tv).to_contain_text("Come alone")
    group.ana.catch_up(gm.seq)
    expect(group.ana.banner).not_to_contain_text("covers the display")
    gm.send(gm.button("Stop showing", gm.banner))
    expect(tv).to_be_hidden()
    expect(gm.banner).not_to_contain_text("covers the display")


def test_a_players_own_page_is_live_keeps_their_notes_and_prints_cleanly(group):
    gm, tom = group.gm, group.tom
    tom.tab("Notes")
    with tom.context.expect_page() as opened:
        tom.page.get_by_role("link", name="Open your own page").click()
    own = opened.value
    expect(own.locator("#connection")).to_have_text("Live")
    own.get_by_role("textbox", name="Your notes").fill("The ferryman lied")
    expect(own.locator("#notes-state")).to_contain_text("Saved")
    gm.send(gm.button("Everyone", gm.write_page("The map", "North is up")))
    gm.send(gm.more("Odile", "Poisoned"))
    expect(own.get_by_role("article", name="The map")).to_contain_text("North is up")
    expect(own.get_by_role("region", name="Your sheet")).to_contain_text("Poisoned")
    assert own.evaluate("() => document.documentElement.scrollWidth <= innerWidth")

    tom.page.reload()
    expect(tom.page.get_by_role("textbox", name="Your notes")).to_have_value("The ferryman lied")
    own.emulate_media(media="print")
    expect(own.get_by_role("button", name="Print")).to_be_hidden()
    expect(own.get_by_role("heading", name="Quick rules")).to_be_visible()


def test_a_portrait_takes_the_place_of_an_emblem_for_everyone(group):
    group.ana.tab("Sheet")
    group.ana.page.get_by_label("Give it a picture").set_input_files(as_upload(picture()))
    expect(group.tom.card("Wren").locator(".emblem")).to_have_css("background-image", re.compile("/pictures/"))
    group.ana.send("Remove its picture")
    expect(group.tom.card("Wren").locator(".emblem")).to_have_css("background-image", "none")
