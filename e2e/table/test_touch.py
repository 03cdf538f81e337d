"""A turn of each game with nothing but fingers, on a phone."""

import re
from math import dist

from playwright.sync_api import expect

from e2e.pages import confrontation_board, tactics_board
from e2e.support.harness import PHONE
from e2e.tactics.test_board import under_way


def tap(player, target):
    """Taps something that makes a step: a button by its name, or a point."""
    button = player.button(target) if isinstance(target, str) else None
    if button:
        assert min(button.bounding_box()[side] for side in ("width", "height")) >= 44
    before = player.seq
    button.tap() if button else player.page.touchscreen.tap(*target)
    player.reach(before + 1)
    assert player.page.evaluate("() => document.documentElement.scrollWidth") == 390


def touch(player, *frames, until=None):
    """Puts fingers down at the first frame's points, moves them through the rest, and lifts them."""
    session = player.context.new_cdp_session(player.page)
    for n, points in enumerate(frames):
        fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
        session.send("Input.dispatchTouchEvent", {"type": "touchMove" if n else "touchStart", "touchPoints": fingers})
    if until:
        until()
    # The fingers come to rest first. Chromium takes a lift in motion for a flick, and the next tap only stops that.
    player.page.wait_for_timeout(200)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def pinch_open(player, around, gap_on_screen):
    """Doubles the gap between two fingers, which should double the board and not the page."""
    (x, y), before = around, gap_on_screen()
    touch(player, *([(x - half, y), (x + half, y)] for half in range(40, 81, 10)))
    assert 1.7 < gap_on_screen() / before < 2.3
    assert player.page.evaluate("() => visualViewport.scale") == 1


def test_a_phone_plays_a_maneuver_while_a_display_shows_it(group, person):
    gm, tom = group.gm, group.tom
    display, tip = person().open(gm.link("Display link")), tom.page.get_by_role("tooltip")
    gm.send("Party first")
    tom.reach(gm.seq)
    tom.card("Odile").locator("[data-tray=action]").tap()
    expect(tip).to_contain_text("Action dice. Spent on maneuvers")

    box = tom.button("Catch your breath").bounding_box()
    touch(tom, [(box["x"] + 20, box["y"] + 20)], until=lambda: expect(tip).to_contain_text("action dice"))
    tom.button("Maneuver").tap()
    expect(tom.composer).to_contain_text("Odile: Maneuver")
    tom.composer.get_by_role("group", name="Action dice").get_by_label("3").tap()
    expect(tom.composer.locator(".odds")).to_contain_text("3 action dice")
    tap(tom, "Roll now")
    expect(display.page.locator("#stage")).to_contain_text("Odile maneuvers")
    tap(tom, "Keep the roll")
    expect(display.tray("Odile", "action")).to_have_text("7")


def test_a_tap_on_your_move_leads_from_another_tab_to_the_actions(group):
    group.tom.tab("Log")
    group.gm.send("Party first")
    expect(group.tom.banner).to_contain_text("Your move")
    expect(group.tom.button("Maneuver")).to_be_hidden()
    group.tom.banner.tap()
    expect(group.tom.button("Maneuver")).to_be_visible()


def test_a_phone_on_its_side_has_the_map_and_the_actions_in_sight(server, person):
    _, _, tom = under_way(server, person, **PHONE)
    tom.page.set_viewport_size({"width": 844, "height": 390})
    tom.page.wait_for_function("() => document.getElementById('viewport').clientHeight > 200")
    expect(tom.button("Move", tom.dock)).to_be_in_viewport(ratio=1)


def test_a_phone_moves_a_unit_attacks_and_zooms_the_grid(server, person):
    gm, ana, tom = under_way(server, person, **PHONE)
    tactics_board.unit(tom, "Corvin").tap()
    tactics_board.await_lit(tom, "reach", "5,3")
    tap(tom, tactics_board.where(tom, (5, 3)))
    tap(tom, "End turn")
    ana.reach(tom.seq)
    tactics_board.move(ana, "Isolt", 2, 3)
    ana.send("End turn")
    tom.reach(ana.seq)
    pinch_open(tom, tactics_board.where(tom, (6, 2)), lambda: dist(*(tactics_board.where(tom, (x, 0)) for x in (0, 5))))
    tom.button("Fit the map").tap()
    tactics_board.unit(tom, "Morrow").tap()
    tactics_board.await_lit(tom, "reach", "4,2")
    tap(tom, tactics_board.where(tom, (4, 2)))
    tom.button("Attack").tap()
    expect(tom.composer).to_contain_text("Isolt")
    tap(tom, "Confirm")
    expect(gm.page.locator("#stage")).to_contain_text(re.compile("Isolt: (hit|miss)"))
    tap(tom, "Face west")
    expect(ana.banner).to_contain_text("Your move")


def test_a_phone_orders_cards_moves_figures_and_zooms_the_table(server, person):
    ana, tom = confrontation_board.begin(server, person, **PHONE)
    ana.send(f"Deploy all of {confrontation_board.WATCH}")
    tom.reach(ana.seq)
    tap(tom, f"Deploy all of {confrontation_board.BROOD}")
    confrontation_board.stack(ana, "Pikemen")
    tom.reach(ana.seq)
    cards = tom.page.locator("[data-hand] .card")
    for card in (cards.first, confrontation_board.card(tom, "Darters")):
        card.tap()
    expect(cards.first).to_contain_text("Darters")
    tap(tom, "Seal the order")
    confrontation_board.start(tom, ana)
    tap(tom, "Play Darters")

    tom.button("Fit the table").tap()
    pinch_open(
        tom,
        confrontation_board.pixel(tom, (45, 20)),
        lambda: dist(confrontation_board.pixel(tom, (0, 0)), confrontation_board.pixel(tom, (9, 0))),
    )
    tom.button("Fit the table").tap()
    tom.page.touchscreen.tap(*confrontation_board.pixel(tom, "Darter 1"))
    expect(confrontation_board.figure(tom, "Darter 1")).to_have_attribute("data-ui-selected", "")
    tom.page.touchscreen.tap(*confrontation_board.pixel(tom, (49, 16)))
    expect(tom.composer).to_contain_text("Darter 1: Move")
    tap(tom, "Confirm")
    expect(tom.composer).to_have_count(0)
    before = tom.seq
    tom.button("Fit the table").tap()
    touch(tom, *([confrontation_board.pixel(tom, (x, 11))] for x in (56, 53, 50, 48)))
    ana.reach(before + 1)
    assert dist(confrontation_board.place_of(ana, "Darter 1"), (49, 16)) < 0.5
    assert dist(confrontation_board.place_of(ana, "Darter 2"), (48, 11)) < 0.5
    tom.reach(ana.seq)
    tap(tom, "End the turn")
    expect(ana.banner).to_contain_text("Your move")


def test_the_log_still_follows_new_lines_after_the_phone_is_turned(group):
    group.gm.tab("Log")
    group.tom.tab("Log")
    for line in ("A long line that wraps. " * 60, "So does this one. " * 12):
        group.gm.say(line)
    expect(group.tom.log.get_by_text("So does this one.")).to_be_in_viewport()
    group.tom.page.set_viewport_size({"width": 844, "height": 390})
    group.gm.say("The newest line")
    expect(group.tom.log.get_by_text("The newest line")).to_be_in_viewport()
