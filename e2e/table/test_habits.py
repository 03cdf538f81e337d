"""What people expect of any tabletop: its gestures, its chat, its pictures, and play with no pointer."""

import io
import json
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from e2e.pages import confrontation_board, tactics_board
from e2e.pages.library_editor import Author
from e2e.pages.open_board import OpenTable
from e2e.pages.open_panels import OpenPanels
from e2e.support.harness import PHONE

HAND_OVER = """(element, [bytes, how]) => {
  const data = new DataTransfer();
  data.items.add(new File([new Uint8Array(bytes)], "picture.png", { type: "image/png" }));
  const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
  return !element.dispatchEvent(new (how === "paste" ? ClipboardEvent : DragEvent)(how, options));
}"""
RED, BLUE = (255, 0, 0), (0, 0, 255)


def hand_over(element, how):
    """Pastes or drops a tall picture, whose top third is red and the rest blue."""
    picture, file = Image.new("RGB", (60, 180), BLUE), io.BytesIO()
    picture.paste(RED, (0, 0, 60, 60))
    picture.save(file, "PNG")
    element.page.wait_for_function("() => performance.getEntries().some(({ name }) => name.includes('picture-drop'))")
    assert any(element.evaluate(HAND_OVER, [list(file.getvalue()), how]) for _ in range(100))


def expect_colour(element, colour):
    def middle():
        shot = Image.open(io.BytesIO(element.screenshot())).convert("RGB")
        return shot.getpixel((shot.width // 2, shot.height // 2))

    assert any(middle() == pytest.approx(colour, abs=40) for _ in range(15))


def start(server, person, scenario):
    gm = person()
    gm.page.goto(server.url)
    gm.page.get_by_label("I am the GM").check()
    gm.button(f"Start {scenario}").click()
    return gm.live()


def check_gestures(page, where):
    """`where(n)` is the point on the screen of one of two places on the map."""

    def moved_by(gesture):
        before = where(0)
        page.mouse.move(*before)
        gesture(*before)
        page.evaluate("() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        return [round(now - was) for now, was in zip(where(0), before, strict=True)]

    def drag(x, y, button):
        page.mouse.down(button=button)
        page.mouse.move(x + 12, y + 10, steps=2)
        page.mouse.up(button=button)

    def drag_with_space(x, y):
        page.keyboard.down("Space")
        drag(x, y, "left")
        page.keyboard.up("Space")

    def pinch(_x, _y):
        page.keyboard.down("Control")
        page.mouse.wheel(0, -10)
        page.keyboard.up("Control")

    for zoom in (lambda x, y: page.mouse.wheel(0, -120), pinch):
        width = abs(where(1)[0] - where(0)[0])
        assert moved_by(zoom) == pytest.approx([0, 0], abs=1)
        assert abs(where(1)[0] - where(0)[0]) > 1.05 * width
    for pan in (lambda x, y: drag(x, y, "right"), lambda x, y: drag(x, y, "middle"), drag_with_space):
        assert moved_by(pan) == [12, 10]
    page.wait_for_timeout(300)
    assert moved_by(lambda x, y: page.mouse.wheel(8, 6)) == [-8, -6]


def ping_and_measure_by_keyboard(gm):
    for tool, keys, mark in (("ping", ["Enter"], "circle.ping"), ("ruler", ["Enter", "ArrowUp", "Enter"], "text")):
        gm.page.keyboard.press("Shift")
        if not gm.page.locator(f"#tool-{tool}").is_visible():
            gm.page.locator("#more-tools").press("Enter")
        gm.page.locator(f"#tool-{tool}").press("Enter")
        expect(gm.page.locator("#cursor")).to_be_focused()
        expect(gm.page.locator("#cursor-at")).not_to_be_empty()
        for key in keys:
            gm.page.keyboard.press(key)
        expect(gm.page.locator(f"#map-layer {mark}").first).to_be_attached()
    expect(gm.page.locator("#cursor-at")).to_have_text(re.compile(r"^GM: 1\b"))


def test_the_grid_takes_every_gesture_and_the_keys_of_any_layout(server, person):
    gm = start(server, person, "Mill Terraces")
    check_gestures(gm.page, lambda n: tactics_board.where(gm, (4 + n, 4)))
    overhead = gm.page.locator("#overhead")
    # The key marked V, as Russian and Thai keyboards, and a Korean one that is composing, report it.
    for key, pressed in (("м", "true"), ("ี", "false"), ("Process", "true")):
        gm.page.locator("body").dispatch_event("keydown", {"key": key, "code": "KeyV"})
        expect(overhead).to_have_attribute("aria-pressed", pressed)
    ping_and_measure_by_keyboard(gm)


def test_the_fray_board_takes_every_gesture_and_crops_a_figures_portrait(server, person):
    gm = start(server, person, "The Ford at Dusk")
    confrontation_board.click(gm, "Mire Troll")
    gm.tab("Sheet")
    expect(gm.page.locator("#sheet h2")).to_contain_text("Mire Troll")
    hand_over(gm.page.locator("#sheet h2"), "drop")
    troll = confrontation_board.figure(gm, "Mire Troll")
    expect(troll.locator("image")).to_have_attribute("preserveAspectRatio", "xMidYMin slice")
    gm.page.get_by_label("Move the crop").press("End")
    expect(troll.locator("image")).to_have_attribute("y", "-5")
    gm.page.keyboard.press("f")
    gm.button(re.compile("^Fit")).click()
    check_gestures(gm.page, lambda n: confrontation_board.pixel(gm, (40 + 5 * n, 30)))
    ping_and_measure_by_keyboard(gm)


def test_a_map_is_panned_painted_by_keyboard_and_given_a_dropped_picture(server, person):
    author = Author(person(), server, "Grid Tactics").new("map")
    page, canvas = author.page, author.page.locator("#canvas")
    author.tool("Rough")
    check_gestures(page, lambda n: author.pixel((4 + n, 4)))
    canvas.focus()
    for key in ["Alt+ArrowLeft", "Alt+ArrowUp"] * 4 + ["Enter", "ArrowDown"]:
        page.keyboard.press(key)
    page.keyboard.down("Shift")
    for _ in range(2):
        page.keyboard.press("ArrowRight")
    page.keyboard.up("Shift")
    expect(page.locator("#cursor-at")).to_have_text("Column 3, row 2, height 0.")
    author.saved()
    page.reload()
    kinds = json.loads(page.locator("#map-data").get_attribute("data-json"))["kinds"]
    assert [row.rstrip(".") for row in kinds[:3]] == ["~", "~~~", ""]
    hand_over(canvas, "drop")
    expect(author.person.button("Remove the picture")).to_be_visible()


def test_a_pasted_portrait_keeps_its_head_until_its_crop_is_dragged(group):
    ana, tom = group.ana, group.tom
    ana.tab("Sheet")
    expect(ana.page.get_by_text("Give it a picture")).to_be_visible()
    hand_over(ana.page.locator("body"), "paste")
    face = tom.card("Wren").locator("[data-ui-pictured]")
    expect_colour(face, RED)
    ana.page.locator(".cropping img").hover()
    box = ana.page.locator(".cropping img").bounding_box()
    ana.page.mouse.down()
    ana.page.mouse.move(box["x"], box["y"] - 100, steps=2)
    ana.page.mouse.up()
    expect_colour(face, BLUE)

    ana.campaign("Journal")
    ana.button("New page").click()
    ana.page.get_by_label("Text").focus()
    hand_over(ana.page.get_by_label("Text"), "paste")
    expect(ana.page.get_by_role("form", name="Write a page").locator("img")).to_be_visible()


def test_a_tokens_pasted_picture_is_cropped_and_a_line_is_drawn_by_keyboard(server, person):
    table = OpenTable(server, person)
    table.do("add_token", name="Ogre", at=(10.5, 5.5), size=3)
    gm = table.gm.person
    OpenPanels(gm).open_sheet("Ogre")
    hand_over(gm.page.locator("body"), "paste")
    face = table.gm.token("Ogre").locator(".disc")
    expect_colour(face, RED)
    gm.page.get_by_label("Move the crop").press("End")
    expect_colour(face, BLUE)

    gm.page.locator("#tool-draw").dispatch_event("click")
    gm.page.locator("#cursor").focus()
    expect(gm.page.locator("#cursor-at")).not_to_be_empty()
    for key in ("Enter", "ArrowDown", "Enter"):
        gm.page.keyboard.press(key)
    expect(gm.page.locator("#map-layer .drawing.ink-0")).to_have_count(1)


def test_chat_recalls_lines_follows_ones_own_and_marks_a_missed_whisper(group):
    gm, ana, tom = group.gm, group.ana, group.tom
    address, box = tom.page.url, ana.page.get_by_label("Chat", exact=True)
    tom.page.goto("about:blank")
    ana.say("/w Tom the key is under the mat")
    for line in ("one " * 400, "/roll d6"):
        ana.say(line)
    for key, line in (("Up", "/roll d6"), ("Up", "one " * 400), ("Down", "/roll d6"), ("Down", "")):
        box.press(f"Arrow{key}")
        expect(box).to_have_value(line)
    box.fill("half a line")
    box.press("ArrowUp")
    expect(box).to_have_value("half a line")

    ana.log.locator(".entry:visible").first.scroll_into_view_if_needed()
    gm.tab("Log")
    gm.say("Mine is not hers")
    expect(ana.log.get_by_text("Mine is not hers")).to_be_attached()
    expect(ana.log.get_by_text("Mine is not hers")).not_to_be_in_viewport()
    ana.say("Here I am " + "two " * 400)
    expect(ana.log.get_by_text("Here I am")).to_be_in_viewport()
    expect(ana.log.locator(".unread")).to_have_count(0)

    tom.open(address)
    expect(tom.page.locator(".tabs .unread")).to_have_text("Log")
    tom.tab("Log")
    tom.button("1 unread whisper").tap()
    expect(tom.log.locator(".whisper", has_text="unread")).to_be_in_viewport()
    expect(tom.page.locator("#unread-whispers")).to_be_hidden()
    with tom.page.expect_response("**/whispers?*") as asked:
        tom.page.reload()
    assert asked.value.text() == "[]"

    ana.tab("Seats")
    ana.page.get_by_label("Your name").fill("Bea")
    ana.send("Change it")
    expect(gm.page.locator("#presence")).to_contain_text("Bea")


def test_a_wide_handout_fits_a_phone_and_a_printed_page(server, person):
    gm = person().host(server)
    tom = person(**PHONE).join(gm.link("Invite link"), "Tom", "Odile")
    words = "The toll is paid at the gatehouse, in silver and never after dark. "
    table = f"| d6 | Merchant | Merchandise | Neighbourhood | Circumstances |\n|-|-|-|-|-|\n| 1 | {words} | a | b | c |"
    tom.write_page("Tolls", f"Read this.\n\n    {words * 3}\n\n{table}")
    tom.page.goto(tom.page.url.split("#")[0].replace("/play", "/handouts"))
    overflow = "(part) => part.scrollWidth - part.clientWidth"
    for media in ("screen", "print"):
        tom.page.emulate_media(media=media)
        for part in ("html", ".prose pre", ".prose table"):
            expect(tom.page.locator(part)).to_be_visible()
            assert tom.page.locator(part).evaluate(overflow) == 0
