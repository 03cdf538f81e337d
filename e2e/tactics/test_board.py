"""Pointing at the grid board."""

from playwright.sync_api import expect

from e2e.pages.tactics_board import Tile, await_lit, begin, give_swagger, lit, move, select, unit, where
from e2e.support.harness import PHONE


def under_way(server, person, **device):
    """With these dice Clan Adder, which is Tom's, goes first."""
    gm, ana, tom = begin(server, person, **device)
    ana.send("Clan Heron is ready")
    tom.reach(ana.seq)
    tom.send("Clan Adder is ready")
    expect(tom.banner).to_contain_text("Your move: take a turn")
    return gm, ana, tom


def test_a_unit_is_placed_and_turned_from_any_point_of_view(server, person):
    _, ana, tom = begin(server, person)
    for view, tile in (
        ("Turn the map right", (0, 6)),
        ("Turn the map right", (0, 5)),
        ("Overhead view", (2, 7)),
        ("Zoom in", (1, 6)),
    ):
        ana.button(view).click()
        move(ana, "Pell", *tile)
    unit(ana, "Pell").click()
    ana.send("Face south")
    expect(unit(tom, "Pell")).to_have_attribute("data-facing", "south")
    Tile(ana, 4, 4).click()
    expect(ana.toast).to_contain_text("outside the deployment zone")


def test_dragging_pans_without_moving_anyone_and_a_push_keeps_the_view(server, person):
    _, ana, tom = begin(server, person)
    x, y = where(ana, (0, 7))
    ana.page.mouse.move(x, y)
    ana.page.mouse.down()
    ana.page.mouse.move(x + 90, y - 40, steps=4)
    ana.page.mouse.up()
    move(tom, "Nix", 9, 0)
    ana.reach(tom.seq)
    assert [round(axis) for axis in where(ana, (0, 7))] == [round(x + 90), round(y - 40)]
    expect(unit(ana, "Brann")).to_have_attribute("data-tile", "2,6")


def test_a_unit_behind_a_hill_is_seen_and_picked(server, person):
    gm = person().host(server, "Crow Keep")
    move(gm, "Rook", 4, 0)
    move(gm, "Magpie", 2, 2)
    select(gm, "Brann")
    for _ in range(2):
        gm.page.keyboard.press("e")
    expect(unit(gm, "Magpie")).to_have_attribute("data-ui-behind", "")
    unit(gm, "Magpie").click()
    expect(gm.page.locator("[data-moves=magpie]")).to_be_visible()


def test_reach_a_move_taken_back_a_rush_and_the_reason_for_a_refusal(server, person):
    _, ana, tom = under_way(server, person)
    select(tom, "Corvin")
    await_lit(tom, "reach", "5,3")
    assert "5,4" not in lit(tom, "reach")
    Tile(tom, 5, 4).click()
    expect(tom.toast).to_have_text("The way there costs 5, and Corvin’s Move is 4.")
    move(tom, "Corvin", 5, 3)
    tom.send("Take back")
    expect(unit(ana, "Corvin")).to_have_attribute("data-tile", "7,2")

    move(tom, "Corvin", 5, 2)
    tom.compose("Attack")
    unit(tom, "Brann").click()
    expect(tom.composer).to_contain_text("7 tiles away: the range of Long Spear is 1 to 2.")
    tom.button("Back").click()
    tom.compose("Rush")
    Tile(tom, 2, 2).click()
    expect(tom.composer.get_by_label("The marked place")).to_have_value("2,2")
    tom.confirm()
    tom.send("Face south")
    expect(unit(ana, "Corvin")).to_have_attribute("data-tile", "2,2")
    expect(ana.banner).to_contain_text("Your move")


def test_the_forecast_follows_risky_and_swagger_and_an_attack_takes_three_clicks(server, person):
    gm, ana, tom = under_way(server, person)
    move(tom, "Corvin", 4, 2)
    tom.act("Rush")
    tom.send("End turn")
    select(ana, "Isolt")
    ana.button("Attack").click()
    unit(ana, "Corvin").click()
    ana.confirm()
    expect(gm.log).to_contain_text("Isolt attacks Corvin")
    ana.send("End turn")
    tom.reach(ana.seq)
    tom.send("Wait")

    gm.reach(tom.seq)
    give_swagger(gm, "Clan Heron", 2)
    select(ana, "Pell")
    ana.compose("Cinder Dart")
    unit(ana, "Corvin").click()
    await_lit(ana, "area", unit(ana, "Corvin").get_attribute("data-tile"))
    hit = ana.composer.locator(".chances b").first
    plain = int(hit.inner_text().rstrip("%"))
    ana.composer.get_by_role("checkbox", name="Risky").check()
    expect(hit).to_have_text(f"{plain - 20}%")
    ana.choose("Swagger To Hit", "1")
    expect(hit).to_have_text(f"{plain - 10}%")
    ana.choose("Swagger dice", "1")
    expect(ana.composer.locator(".chart")).to_contain_text("Damage 4d6 − 2")


def test_a_phone_moves_by_tapping_and_keeps_the_odds_in_sight(server, person):
    gm, ana, tom = under_way(server, person, **PHONE)
    gm.reach(tom.seq)
    give_swagger(gm, "Clan Adder", 9)
    select(tom, "Corvin")
    tom.page.touchscreen.tap(*where(tom, (4, 2)))
    expect(unit(ana, "Corvin")).to_have_attribute("data-tile", "4,2")
    tom.send("End turn")
    move(ana, "Isolt", 3, 3)
    ana.send("End turn")
    move(tom, "Morrow", 6, 2)
    tom.compose("Stolen Voice")
    for part in (tom.composer.locator(".chances"), tom.button("Confirm")):
        expect(part).to_be_in_viewport(ratio=0.95)
    assert tom.page.evaluate("() => document.documentElement.scrollWidth") == 390


def test_the_gm_moves_a_players_unit_only_after_picking_it(server, person):
    gm, _, tom = under_way(server, person)
    gm.reach(tom.seq)
    Tile(gm, 5, 2).click()
    unit(gm, "Corvin").click()
    move(gm, "Corvin", 5, 3)
    expect(tom.log.get_by_text("Corvin moves")).to_have_count(1)
