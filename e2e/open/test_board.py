"""The open table's board, by mouse, finger and keyboard."""

import json
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from e2e.pages.open_board import OpenBoard, OpenTable
from e2e.support.harness import PHONE


@pytest.fixture
def table(server, person):
    return OpenTable(server, person)


def test_the_gm_adds_tokens_moves_them_together_and_copies_them_as_a_player_watches(table):
    gm, ana, page = table.gm, table.board_of("red"), table.gm.page
    expect(page.get_by_role("heading", name="Drop a map here")).to_be_visible()
    panel = gm.tool("Token")
    panel.get_by_label("The token’s name").fill("Goblin")
    expect(panel.get_by_role("radio", name="Goblin")).to_be_checked()
    gm.person.button("Place several").click()
    gm.click((4.5, 4.5))
    gm.click((6.5, 4.5))
    gm.person.button("Done").click()
    gm.expect_at("Goblin 2", (6.5, 4.5))
    table.do("add_token", name="Lurker", at=(5.5, 5.5), hidden=True)

    page.keyboard.down("Shift")
    gm.carry((2, 2), (8, 7))
    page.mouse.up()
    page.keyboard.up("Shift")
    gm.expect_selected("Goblin", "Goblin 2", "Lurker")
    gm.carry("Lurker", (9.5, 8.5))
    expect(page.locator("#sketch")).to_contain_text("20 ft")
    ana.expect_shown_near("Goblin", (8.5, 7.5))
    ana.expect_shown_near("Goblin 2", (10.5, 7.5))
    assert ana.place_of("Goblin") == (4.5, 4.5)
    page.mouse.up()
    ana.expect_at("Goblin 2", (10.5, 7.5))
    expect(ana.token("Lurker")).to_have_count(0)

    gm.click("Goblin")
    for key in ("ArrowLeft", "ArrowLeft", "ArrowUp", "e"):
        page.keyboard.press(key)
    ana.expect_at("Goblin", (6.5, 6.5))
    expect(ana.token("Goblin")).to_have_attribute("data-facing", "45")
    page.locator("#sketch .handle").hover()
    page.mouse.down()
    page.mouse.move(*gm.on_screen((6.5, 10)), steps=3)
    page.mouse.up()
    expect(ana.token("Goblin")).to_have_attribute("data-facing", "180")

    page.keyboard.press("ControlOrMeta+c")
    page.mouse.move(*gm.on_screen((15.5, 12.5)))
    page.keyboard.press("ControlOrMeta+v")
    ana.expect_at("Goblin 3", (15.5, 12.5))
    gm.expect_selected("Goblin 3")
    page.keyboard.press("Delete")
    expect(ana.token("Goblin 3")).to_have_count(0)
    gm.expect_selected()


def test_a_player_on_a_phone_adds_their_token_and_moves_it_by_taps(server, table, person):
    tom = OpenBoard(person(**PHONE).join(f"{server.url}/join/{table.keys['invite']}", "Tom", "Red"))
    tom.person.send("Add my token")
    x, y = tom.place_of("Tom")
    tom.tap("Tom")
    tom.expect_selected("Tom")
    tom.tap((x - 2, y + 4))
    table.gm.expect_at("Tom", (x - 2, y + 4))

    table.do("add_token", name="Owl", owner="red", at=(x, y))
    expect(tom.token("Owl")).to_be_visible()
    tom.person.button("Select").tap()
    tom.tap("Tom")
    menu = tom.page.locator("#token-menu .quick")
    expect(menu).to_be_attached()
    expect(menu).to_be_hidden()
    tom.tap("Owl")
    tom.person.button("Select").tap()
    expect(menu).to_be_visible()
    tom.expect_selected("Tom", "Owl")
    tom.tap((x - 3, y + 4))
    table.gm.expect_at("Owl", (x - 1, y))


def test_a_dropped_token_stays_put_until_the_server_answers_and_goes_back_if_it_is_refused(table):
    gm, held = table.gm, []
    table.do("add_token", name="Ogre", at=(4.5, 4.5))
    gm.person.intercept("**/commands", lambda route: held.append(route))
    with gm.page.expect_request("**/commands"):
        gm.carry("Ogre", (9.3, 4.7))
        gm.page.mouse.up()
    table.do("edit_tokens", tokens=[gm.token("Ogre").get_attribute("data-piece")], locked=True)
    gm.expect_shown_near("Ogre", (9.5, 4.5))
    held[0].continue_()
    expect(gm.person.toast).to_contain_text("locked")
    gm.expect_shown_near("Ogre", (4.5, 4.5))


@pytest.mark.parametrize(
    ("grid", "distance"),
    [({"kind": "hex_rows"}, "30 ft"), ({"kind": "hex_columns"}, "30 ft"), ({"diagonals": "alternating"}, "25 ft")],
)
def test_a_drag_shows_the_cell_and_the_distance_that_the_server_gives(table, grid, distance):
    gm = table.gm
    table.do("set_grid", **grid)
    table.do("add_token", name="Ogre", at=(4.2, 4.9))
    start = gm.place_of("Ogre")
    gm.carry("Ogre", (8.4, 7.6))
    expect(gm.page.locator("#sketch text")).to_have_text(distance)
    box = gm.page.locator("#sketch circle").bounding_box()
    before = gm.person.seq
    gm.page.mouse.up()
    gm.person.reach(before + 1)
    assert gm.on_screen("Ogre") == pytest.approx([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2], abs=1)
    gm.person.button("Ruler").click()
    gm.click(start)
    gm.click("Ogre")
    expect(gm.page.locator("#map-layer")).to_contain_text(distance)


def test_the_grid_is_lined_up_by_pointing_and_set_to_the_scenes_units(table):
    gm, page = table.gm, table.gm.page
    picture = BytesIO()
    Image.new("RGB", (1200, 800), "tan").save(picture, "PNG")
    with page.expect_file_chooser() as chooser:
        gm.person.button("Choose a map", page.locator("#board-start")).click()
    chooser.value.set_files({"name": "Inn.png", "mimeType": "image/png", "buffer": picture.getvalue()})
    expect(page.locator("#map-picture")).to_be_visible()

    panel = gm.tool("Map")
    panel.get_by_label("One cell is").fill("1.5")
    panel.get_by_label("Unit").fill("m")
    gm.person.send("Set")
    gm.person.button("Line up the grid").click()
    for corner in ((1, 3), (2.55, 4.5), (10, 6)):
        gm.click(corner)
    expect(panel.get_by_label("Cells between them")).to_have_value("6")
    gm.person.send("Use this grid")
    grid = json.loads(page.locator("#ground").get_attribute("data-json"))["grid"]
    assert [grid["size"], *grid["origin"]] == pytest.approx([1.5, 1, 3], abs=0.06)
    assert (grid["scale"], grid["unit"]) == (1.5, "m")


def test_an_area_is_drawn_moved_recoloured_hidden_and_removed(table):
    gm, ana = table.gm, table.board_of("red")
    panel, seen = gm.tool("Area"), ana.page.locator("#marks .mark")
    gm.person.button("Circle").click()
    gm.drag((6, 10), (9.8, 10))
    expect(seen).to_have_text("20 ft")
    gm.click((5, 9))
    expect(gm.person.button("Aim")).to_be_visible()
    gm.drag((5, 9), (7, 11))
    expect(seen).to_have_attribute("transform", "translate(8.0 12.0) scale(0.01)")
    panel.get_by_label("Blue").check()
    expect(seen).to_have_attribute("data-colour", "blue")
    expect(gm.page.locator(".mark[data-ui-selected]")).to_have_attribute("data-colour", "blue")
    panel.get_by_label("Hidden").check()
    expect(seen).to_have_count(0)
    expect(gm.page.locator(".mark.concealed[data-ui-selected]")).to_have_count(1)
    gm.person.send(gm.person.button("Remove", panel))
    expect(gm.page.locator("#marks .mark")).to_have_count(0)

    ana.tool("Area").get_by_label("Text, or a label").fill("<b>Trap?</b>")
    ana.person.button("Text").click()
    ana.click((5, 5))
    expect(gm.page.locator("#marks")).to_have_text("<b>Trap?</b>")


def test_under_fog_a_token_follows_its_drag_round_a_corner_on_every_kind_of_page(server, person):
    table = OpenTable(server, person, "cellar")
    gm, ana, display = table.gm, table.board_of("red"), table.board_of("display")
    table.do("remove_tokens", tokens=[gm.token("Sluice crab").get_attribute("data-piece")])
    ana.person.button("Fit the table").click()
    ana.drag("Marrec", (4.5, 7.5))
    ana.person.send("Open this door")
    ana.drag("Marrec", (4.5, 6.5), (2.5, 6.5))
    ana.drag("Marrec", (4.5, 6.5), (4.5, 9.5), (2.5, 9.5))
    display.expect_at("Marrec", (2.5, 9.5))
    ana.drag("Marrec", (2.5, 5.5))
    ana.expect_shown_near("Marrec", (2.5, 8.5))
    expect(display.token("Toll chest")).to_have_count(0)
    expect(display.page.locator("#board button:visible, #board summary:visible")).to_have_count(0)

    address = gm.page.url
    gm.person.open(address.replace("/gm", "/as-red"))
    gm.expect_shown_near("Marrec", (2.5, 8.5))
    expect(gm.page.locator("#board-tools, .token[aria-label='Toll chest']")).to_have_count(0)
    gm.page.goto(address.replace("/gm", "/replay-gm"))
    gm.person.button("End").click()
    gm.expect_shown_near("Marrec", (2.5, 8.5))
    expect(gm.page.locator("#shade canvas")).to_be_visible()
    expect(gm.page.locator("#board-tools")).to_be_hidden()


def test_under_fog_a_players_view_goes_to_their_token_when_the_gm_puts_it_on_the_map(table):
    table.do("add_token", name="Wren", owner="red", at=(3.5, -1.5))
    assert table.api.post({"type": "fog", "mode": "sight"}).ok
    ana = table.board_of("red")
    table.api.post({"type": "move", "tokens": [ana.token("Wren").get_attribute("data-piece")], "to": (5.5, 1.5)})
    ana.expect_at("Wren", (5.5, 1.5))
    box = ana.page.locator("#map-viewport").bounding_box()
    middle = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
    assert ana.on_screen("Wren") == pytest.approx(middle, abs=2)


def test_the_view_pans_by_the_right_button_space_or_two_fingers_and_the_wheel_zooms_about_the_pointer(table):
    gm, mouse = table.gm, table.gm.page.mouse
    table.do("add_token", name="Ogre", at=(9.5, 9.5))
    x, y = gm.on_screen("Ogre")
    mouse.move(x, y)
    mouse.down(button="right")
    mouse.move(x + 40, y, steps=2)
    mouse.up(button="right")
    gm.page.keyboard.down(" ")
    mouse.down()
    mouse.move(x + 40, y + 30, steps=2)
    mouse.up()
    gm.page.keyboard.up(" ")
    assert gm.on_screen((9.5, 9.5)) == pytest.approx([x + 40, y + 30], abs=1)
    assert gm.place_of("Ogre") == (9.5, 9.5)

    def scroll(**wheel):
        where = {"clientX": x + 40, "clientY": y + 30}
        gm.page.locator("#map-viewport").dispatch_event("wheel", {**where, **wheel})
        # Or the next would be taken for more of the same movement.
        gm.page.wait_for_timeout(300)

    far = gm.on_screen((19.5, 9.5))[0]
    scroll(deltaY=-120)
    assert gm.on_screen("Ogre") == pytest.approx([x + 40, y + 30], abs=1)
    assert gm.on_screen((19.5, 9.5))[0] > far + 20
    scroll(deltaX=10, deltaY=20)
    assert gm.on_screen("Ogre") == pytest.approx([x + 30, y + 10], abs=1)


def test_the_cursor_reads_a_token_out_and_moves_it(table):
    table.do("add_token", name="Wren", owner="red", at=(4.5, 4.5))
    ana = table.board_of("red")
    keys, said = ana.page.keyboard, ana.page.locator("#cursor-at")
    keys.press("b")
    expect(said).to_contain_text("Wren: 5 across, 5 down")
    for key in ("Enter", "Shift+ArrowRight", "ArrowDown"):
        keys.press(key)
    expect(said).to_have_text("10 across, 6 down. 25 ft from Wren.")
    keys.press("Enter")
    table.gm.expect_at("Wren", (9.5, 5.5))
