"""Pointing at the fray board."""

import re
from math import dist

import pytest
from playwright.sync_api import expect

from e2e.pages.confrontation_board import (
    BROOD,
    WATCH,
    awaited,
    badges,
    begin,
    card,
    click,
    deploy,
    drag,
    drop,
    figure,
    hold,
    in_step,
    pixel,
    place_of,
    stack,
    start,
)
from e2e.support.harness import PHONE


def under_way(server, person, **device):
    """The Pikemen are about to act, and then the Reed Runners."""
    ana, tom = begin(server, person, **device)
    deploy(ana, tom)
    stack(ana, "Pikemen", "Crossbows")
    stack(tom, "Reed Runners")
    start(ana, tom)
    ana.send("Play Pikemen")
    return ana, tom


def test_dragging_shows_the_length_and_refuses_too_much_with_the_numbers(server, person):
    ana, tom = under_way(server, person)
    expect(ana.page.locator("#over")).to_contain_text("walk 10")
    hold(ana, "Pikeman 1", (22.95, 23))
    expect(ana.page.locator(".length")).to_have_text(re.compile(r"Walk (7\.9|8|8\.1) of 10 cm"))
    ana.page.mouse.move(*pixel(ana, (36.45, 23)))
    expect(ana.page.locator("#ruler")).to_have_text(re.compile(r"21\.\d cm; a run is 20\."))
    ana.page.mouse.up()
    expect(ana.toast).to_contain_text("a run is 20")
    assert place_of(ana, "Pikeman 1") == (15, 23)

    hold(ana, "Pikeman 1", (23, 23))
    ana.page.keyboard.press("Space")
    ana.page.mouse.move(*pixel(ana, (23, 29)))
    expect(ana.page.locator(".length")).to_have_text(re.compile(r"Run (13\.9|14|14\.\d) of 20 cm"))
    drop(ana)
    in_step(ana, tom)
    assert dist(place_of(tom, "Pikeman 1"), (23, 29)) < 0.2

    handle = ana.page.locator(".handle")
    expect(handle).to_be_visible()
    box = handle.bounding_box()
    ana.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    ana.page.mouse.down()
    ana.page.mouse.move(*pixel(ana, (23, 38)), steps=3)
    drop(ana)
    expect(figure(tom, "Pikeman 1")).to_have_attribute("data-facing", re.compile(r"^(89|90)\."))


def test_on_a_phone_every_drag_is_also_tap_then_tap(server, person):
    ana, tom = under_way(server, person, **PHONE)
    drag(ana, "Pikeman 1", (34, 22))
    ana.send("End the turn")
    in_step(ana, tom)
    tom.send("Play Reed Runners")

    def tap(where):
        tom.page.touchscreen.tap(*pixel(tom, where))

    tap("Reed Runner 1")
    tap((52, 32))
    expect(tom.composer.get_by_label("Walk 15 cm")).to_be_checked()
    tom.button("Pin a waypoint").tap()
    tap((52, 24))
    expect(tom.page.locator(".waypoint")).to_have_count(1)
    tom.confirm()
    expect(ana.log).to_contain_text(re.compile(r"Reed Runner 1 walks 1[34]"))

    tap("Reed Runner 3")
    tap("Pikeman 1")
    expect(tom.composer).to_contain_text("Force 1 against 1")
    tom.confirm()
    assert dist(place_of(tom, "Reed Runner 3"), place_of(tom, "Pikeman 1")) == pytest.approx(2.5, abs=0.001)


def test_the_order_of_a_hand_outlasts_chat_and_a_reload(server, person):
    ana, tom = begin(server, person)
    deploy(ana, tom)
    card(ana, "Captain").focus()
    for _ in range(2):
        ana.page.keyboard.press("ArrowLeft")
    tom.say("Take your time")
    in_step(ana, tom)
    ana.page.reload()
    expect(ana.live().page.locator("[data-hand] .card").first).to_contain_text("Captain")
    ana.send("Seal the order")
    expect(ana.page.locator(".pile span").first).to_contain_text("Captain")


def test_a_gm_sets_up_a_fray_which_is_split_by_clicking_and_fought_in_few_clicks(server, person):
    gm = person()
    gm.page.goto(server.url)
    gm.page.get_by_label("I am the GM").check()
    gm.button("Start The Ford at Dusk").click()
    invite = gm.live().link("Invite link")
    ana, tom = person().join(invite, "Ana", WATCH), person().join(invite, "Tom", BROOD)
    display = person().open(gm.link("Display link"))
    deploy(ana, tom)
    in_step(gm, ana)
    gm.tab("GM")
    gm.page.get_by_label("Move any figure freely").check()
    # A chain of five: each base dropped on the last one lands in contact with it.
    for n, name in enumerate(("Pikeman 1", "Reed Runner 1", "Pikeman 2", "Reed Runner 2", "Pikeman 3")):
        drag(gm, name, (27.5 + 2.5 * n if n else 28, 20))
    gm.tab("Log")
    gm.button("Moving any figure freely. Stop").click()
    expect(gm.page.locator("#move-freely")).not_to_be_checked()
    while "split the frays" not in (player := awaited(ana, tom)).banner.inner_text():
        player.send(player.dock.locator(".question .primary").first)

    expect(player.page.locator("#outlines .outline")).to_have_count(2)
    player.page.locator('[data-pair="pikeman-2+runner-1"]').click()
    expect(player.composer).to_contain_text("Pikeman 1 and Pikeman 2 against Reed Runner 1")
    player.page.locator('[data-pair="pikeman-1+runner-1"]').click()
    expect(player.composer).to_contain_text("Pikeman 1 touches an enemy, and must be in a combat")
    expect(player.page.locator("#outlines .outline").first).to_be_hidden()
    expect(player.page.locator("#under .outline")).to_have_count(2)
    player.page.locator('[data-pair="pikeman-1+runner-1"]').click()
    player.confirm()
    player.send("Pikeman 3 against Reed Runner 2")
    expect(display.page.locator("#fray")).to_contain_text("Reed Runner 2")
    # The whole table fits at about 10 pixels to a centimetre.
    display.page.wait_for_function("() => document.getElementById('world').getScreenCTM().a > 20")
    expect(display.page.locator(".outline.now")).to_be_in_viewport(ratio=1)

    clicks = {ana: 0, tom: 0}
    while "Pikeman 2" not in (player := awaited(ana, tom)).page.locator("#fray").inner_text():
        if player.button("Place the dice").count():
            player.page.get_by_role("checkbox", name=re.compile("die 2 attacks")).check()
            clicks[player] += 1
        player.send(player.dock.locator(".question .primary").first)
        clicks[player] += 1
    assert 2 <= min(clicks.values()) <= max(clicks.values()) <= 4
    expect(ana.log).to_contain_text("Pikeman 3 puts 2 in attack and 0 in defence")
    player.send("Place, and fight with my defaults")
    awaited(ana, tom).send("Place, and fight with my defaults")
    expect(display.page.locator("#heading")).to_contain_text("Round 2")
    expect(display.page.locator(".wound-table .lit")).to_have_count(1)


def test_with_no_gm_a_change_by_hand_takes_the_opponents_consent(server, person):
    ana, tom = begin(server, person)
    deploy(ana, tom)
    click(ana, "Mire Troll")
    ana.tab("Sheet")
    ana.page.get_by_text("Change this figure").click()
    ana.send("Raise Wound level")
    expect(tom.dock).to_contain_text("Ana proposes: Mire Troll’s wound")
    expect(badges(tom, "Mire Troll").locator(".wound")).to_have_count(0)
    tom.send("Agree")
    expect(badges(ana, "Mire Troll").locator(".wound")).to_have_text("−1")
