"""An open scene in another game's campaign."""

from playwright.sync_api import expect

from e2e.pages.open_board import OpenBoard
from e2e.support.harness import as_upload
from tests.webapp.kit import picture


def has_loaded(person, layout):
    expect(person.page.locator("body")).to_have_attribute("data-layout", layout)
    return person.live()


def test_an_anima_group_walks_a_map_between_two_conflicts(group):
    gm, ana, tom = group.gm, group.ana, group.tom
    gm.send("Party first")
    gm.campaign("Scenes")
    gm.button("New open scene").click()
    file = as_upload(picture((600, 400), colour="darkseagreen")) | {"name": "The marsh.png"}
    gm.page.get_by_label("From a picture or a Universal VTT file").set_input_files(file)
    gm.button("Set it up in private").click()
    expect(OpenBoard(has_loaded(gm, "game-guest")).token("Wren")).to_be_visible()
    expect(has_loaded(ana, "scene").page.locator("body")).not_to_contain_text("marsh")

    gm.send("Show it to the players")
    board, toms = (OpenBoard(has_loaded(player, "game-guest")) for player in (ana, tom))
    board.drag("Wren", (5.5, 4.5))
    toms.expect_at("Wren", (5.5, 4.5))
    ana.campaign("Party")
    expect(ana.page.locator("#campaign")).to_contain_text("Odile")

    gm.campaign("Scenes")
    gm.button("Resume The Toll Bridge").click()
    expect(has_loaded(tom, "game").card("Wren")).to_be_visible()
    expect(tom.page.locator("#log")).to_contain_text("The table leaves the scene.")
