"""A display on a television, while a game is played through the API."""

import pytest
from playwright.sync_api import expect

from e2e.support.remote_table import RemoteTable

# A sample, the moves up to a roll, who makes that roll and at whom, and where its dice show.
GAMES = {
    "anima": (
        "toll-bridge",
        ["Maneuver", "Roll", "Strike"],
        ["Captain Harrow", "Wren"],
        "#stage",
    ),
    "confrontation": (
        "ford",
        ["Take the suggested order"] * 2 + ["We start"] + ["Play", "End the turn"] * 2 + ["Play Crossbows", "Fire"],
        ["Crossbow 1", "Mire Troll"],
        "#stage",
    ),
    "tactics": ("mill-terraces", ["Move", "End turn", "Attack"], ["Isolt", "Corvin"], "#stage"),
    "open": ("cellar", ["Move one cell right", "Sword"], ["Marrec"], "#last-roll"),
}
# On the board, under no panel, and at least a twentieth of the screen's height.
IS_FRAMED = """(name) => {
  const piece = document.querySelector(`#board :is([data-name="${name}"], [aria-label="${name}"])`);
  const box = (piece.querySelector(".disc, .plate") ?? piece).getBoundingClientRect();
  const board = document.querySelector(".board-slot").getBoundingClientRect();
  const meets = (other) => box.x < other.right && other.x < box.right && box.y < other.bottom && other.y < box.bottom;
  const panels = [...document.querySelectorAll("#stage, #fray, #last-roll, #standings .floating")];
  const isOnTheBoard = box.x >= 0 && box.right <= board.right && box.y >= board.y && box.bottom <= board.bottom;
  return isOnTheBoard && box.height >= innerHeight / 20 && !panels.some((each) => meets(each.getBoundingClientRect()));
}"""
CONTROLS = """() => [...document.querySelectorAll("button, a, input, select, summary")]
  .filter((each) => each.checkVisibility() && getComputedStyle(each).pointerEvents !== "none")
  .filter((each) => !each.closest("[data-piece]"))
  .map((each) => each.outerHTML)"""
FONT_SIZE = "(element) => parseFloat(getComputedStyle(element).fontSize)"


def drag_the_board_away(page):
    page.mouse.move(1200, 850)
    page.mouse.down()
    page.mouse.move(50, 150, steps=2)
    page.mouse.up()


@pytest.mark.parametrize("game", GAMES)
def test_a_display_frames_the_action_and_is_legible_across_a_room(server, person, game):
    sample, (*before, roll), names, dice = GAMES[game]
    table = RemoteTable(server, game, sample)
    for move in before:
        table.take(move)
    tv = person(viewport={"width": 1920, "height": 1080}).open(table.link("display"))
    page = tv.page
    drag_the_board_away(page)
    tv.reach(table.take(roll))

    for width, height in ((1920, 1080), (1280, 720)):
        page.set_viewport_size({"width": width, "height": height})
        for name in names:
            page.wait_for_function(IS_FRAMED, arg=name)
        board = page.locator(".board-slot").bounding_box()
        assert board["width"] * board["height"] > 0.8 * width * height
        expect(tv.banner).to_be_in_viewport(ratio=1)
        assert tv.banner.evaluate(FONT_SIZE) > height / 27
        die = page.locator(f"{dice} .die").first
        expect(die).to_be_in_viewport(ratio=0.99)
        assert die.bounding_box()["height"] > height / 20
    assert page.evaluate(CONTROLS) == []
