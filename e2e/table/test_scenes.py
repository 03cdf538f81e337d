"""Preparing scenes, showing them, and leaving and resuming a fight."""

import json
import re

from playwright.sync_api import expect

from e2e.pages.library_editor import Author
from e2e.support.harness import PHONE, as_upload
from e2e.table.test_touch import pinch_open, touch
from tests.webapp.files.kit import uvtt
from tests.webapp.kit import picture


def show(gm, button, layout):
    """Each kind of board has its own scripts, so the page loads again, and the panel comes back with it."""
    gm.button(button).click()
    expect(gm.page.locator("body")).to_have_attribute("data-layout", layout)
    expect(gm.live().page.locator("#campaign")).to_be_visible()


def test_a_gm_leaves_a_fight_for_a_picture_a_map_and_another_fight_and_comes_back(group, server):
    gm, ana, tom = group.gm, group.ana, group.tom
    gm.send("Party first")
    ana.page.get_by_label("Chat", exact=True).fill("Half a thought")
    gm.button("Scenes and other fights", gm.screen()).click()
    panel = gm.page.locator("#campaign")

    gm.button("New picture").click()
    panel.get_by_label("Title").fill("The inn")
    panel.get_by_label("Folder").fill("Act one")
    panel.get_by_label("What the players read").fill("Rain on the *shutters*.")
    panel.get_by_label("Your notes, which").fill("The ferryman lies.")
    gm.send("Add the scene")
    panel.get_by_label("Choose a picture").set_input_files(as_upload(picture((400, 200))))
    expect(panel.get_by_role("img")).to_have_js_property("naturalWidth", 400)
    ana.campaign("Journal")
    expect(ana.button("The scene has changed. See it")).to_be_hidden()
    show(gm, "Show The inn", "scene")
    ana.button("The scene has changed. See it").click()
    expect(ana.page.get_by_role("img", name="The inn")).to_have_js_property("naturalWidth", 400)
    expect(ana.live().page.get_by_label("Chat", exact=True)).to_have_value("Half a thought")
    expect(ana.page.locator("body")).not_to_contain_text("ferryman")

    gm.button("← All scenes").click()
    gm.button("New map").click()
    panel.get_by_label("Folder").fill("Act one")
    cellar = json.dumps(uvtt(image=True)).encode()
    file = {"name": "Cellar.dd2vtt", "mimeType": "application/json", "buffer": cellar}
    panel.get_by_label("Import a Universal VTT file").set_input_files(file)
    show(gm, "Show Cellar", "map")
    shown = tom.page.locator("#map-picture")
    expect(shown).to_be_visible()
    pinch_open(tom.live(), (195, 400), lambda: shown.bounding_box()["width"])
    tom.button("Map tools").tap()
    tom.button("Draw").tap()
    touch(tom, [(120, 400)], [(160, 420)], [(220, 400)])
    expect(ana.page.locator("#map-layer .drawing")).to_have_count(1)
    gm.button("Close the campaign").click()
    gm.button("Ping").click()
    gm.page.locator("#map-viewport").click()
    expect(ana.page.locator("#map-layer .ping")).to_have_count(1)

    gm.campaign("Scenes")
    gm.button("New fight").click()
    gm.send("Add The Tide Throne")
    gm.button("Edit the fight").click()
    Author(gm, server, "Anima Prime").fill(Title="High water")
    gm.button("Save it to the scene").click()
    expect(panel.get_by_role("heading", name=re.compile("^High water"))).to_be_visible()
    gm.live().button("Rate it against the party").click()
    expect(panel.get_by_role("region", name="Who wins")).to_contain_text("in 20 games", timeout=60_000)
    gm.button("Set it up in private").click()
    expect(gm.banner).to_contain_text("Only you can see this fight")
    expect(ana.page.locator("#map-layer .drawing")).to_have_count(1)
    expect(ana.page.locator("body")).not_to_contain_text("High water")
    gm.live().send("Show it to the players")
    expect(ana.page.locator("#heading")).to_contain_text("High water")

    gm.campaign("Scenes")
    gm.button("Arrange").click()
    in_act_one = panel.get_by_role("region", name="Act one").locator("li .link")
    gm.button("Move The inn down").press("Enter")
    expect(in_act_one).to_have_text(["Cellar", "The inn"])
    expect(gm.button("Move The inn down")).to_be_focused()
    panel.locator("li", has_text="High water").drag_to(panel.locator("li", has_text="Cellar"))
    expect(in_act_one).to_have_text(["High water", "Cellar", "The inn"])
    gm.button("Arrange").click()
    gm.send("Resume The Toll Bridge")
    expect(ana.live().log).to_contain_text("Back to the fight: The Toll Bridge")
    expect(ana.banner).to_contain_text("Your move")


def test_a_campaign_starts_empty_and_asks_a_newcomer_to_make_a_character(server, person):
    gm, ana = person(), person(**PHONE)
    gm.page.goto(server.url)
    name = gm.page.locator("#start-anima").get_by_label("Name of the campaign")
    name.fill("Winter")
    name.press("Enter")
    expect(gm.live().page.locator("#heading")).to_contain_text("Winter")
    ana.page.goto(gm.link("Invite link"))
    ana.page.get_by_label("Your name").fill("Ana")
    ana.button("Join the table").tap()
    ana.live().button("Make your character", ana.page.locator("#board")).tap()
    expect(ana.page.locator("#campaign-party")).to_be_visible()
