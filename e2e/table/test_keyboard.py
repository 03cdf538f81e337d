"""Playing with no pointer at all."""

import re

import pytest
from playwright.sync_api import expect

from e2e.pages import confrontation_board, tactics_board
from e2e.table.test_computer import GAMES
from e2e.tactics.test_board import under_way
from tests.soaks import LONG


def press(player, *keys):
    for key in keys:
        player.page.keyboard.press(key)


def tab_to(player, control, key="Tab"):
    for _ in range(150):
        if control.evaluate("(control) => control === document.activeElement"):
            return
        press(player, key)
    pytest.fail(f"{key} never reaches {control}")


def enter(player):
    """On something that makes a step."""
    before = player.seq
    press(player, "Enter")
    player.reach(before + 1)


def point_at(player, name):
    press(player, "b")
    caption = player.page.locator("#cursor-at")
    expect(caption).to_contain_text(re.compile(r"\w: "))
    for _ in range(20):
        if caption.inner_text().startswith(f"{name}:"):
            return caption
        press(player, "n")
    pytest.fail(f"the cursor never reaches {name}")


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_played_to_its_end_and_the_focus_is_always_on_the_next_move(server, person, game):
    player = person()
    player.page.goto(server.url)
    tab_to(player, player.button("Play against the computer", player.page.get_by_role("form", name=game)))
    press(player, "Enter")
    tab_to(player.live(), player.button("Seats"))
    press(player, "Enter")
    tab_to(player, player.button("Instant"))
    enter(player)
    press(player, "a")
    moves = 0
    while moves < 500:
        expect(player.banner).to_have_class(re.compile("yours|over"))
        expect(player.banner).not_to_contain_text("the computer")
        if player.banner.get_by_role("link", name="Watch the replay").count():
            break
        # A short run takes only one of the games to its end.
        if moves == 12 and game != "Grid Tactics" and not LONG:
            return
        if "yours" not in player.banner.get_attribute("class"):
            continue
        focused = player.dock.locator(":is(.primary, .move:not(.closed), .question button):focus")
        if focused.get_attribute("data-offer"):
            press(player, "Enter")
            expect(player.composer.locator(":focus")).to_have_count(1)
            press(player, "a")
        enter(player)
        expect(player.composer).to_have_count(0)
        moves += 1
    assert 5 < moves < 500
    expect(player.dock).to_be_focused()


def test_a_maneuver_and_a_strike_at_a_card_picked_with_the_cursor(group):
    gm, ana = group.gm, group.ana
    gm.raise_number("Wren", "Awesome Tokens")
    gm.send("Party first")
    ana.reach(gm.seq)
    press(ana, "a")
    expect(ana.button("Maneuver")).to_be_focused()
    press(ana, "Tab", "Shift+Tab")
    expect(ana.page.get_by_role("tooltip")).to_contain_text("Roll a skill and action dice")
    press(ana, "Enter")
    expect(ana.composer).to_be_visible()
    tab_to(ana, ana.composer.get_by_role("group", name="Action dice").get_by_label("2"))
    press(ana, "ArrowRight")
    expect(ana.composer.locator(".odds")).to_contain_text("3 action dice")
    tab_to(ana, ana.button("Roll now"))
    enter(ana)
    expect(ana.page.locator("#announcer")).to_contain_text(re.compile(r"Wren.* Dice: \d, \d, \d"))
    expect(ana.button("Keep the roll")).to_be_focused()
    gm.tab("Log")
    gm.say("A push in the middle")
    expect(ana.page.locator("#announcer")).to_contain_text("A push in the middle")
    expect(ana.button("Keep the roll")).to_be_focused()
    enter(ana)
    tab_to(ana, ana.button("Strike (1 token)"))
    press(ana, "Enter")
    expect(ana.composer).to_be_visible()
    caption = point_at(ana, "Captain Harrow")
    press(ana, "ArrowRight")
    expect(caption).to_contain_text("Bridge Wardens: 0 of 4 wounds, defense 3")
    press(ana, "Enter")
    expect(ana.button("Confirm")).to_be_focused()
    enter(ana)
    expect(gm.page.locator("#stage")).to_contain_text("Wren strikes Bridge Wardens")


def test_a_unit_is_moved_with_the_cursor_and_attacks(server, person):
    gm, ana, tom = under_way(server, person)
    tactics_board.move(tom, "Corvin", 5, 3)
    tom.send("End turn")
    ana.reach(tom.seq)
    caption = point_at(ana, "Isolt")
    expect(caption).to_contain_text("Isolt: column 2, row 6, height 1, facing east. 28 of 28 HP.")
    expect(caption).to_contain_text("Corvin, 4 tiles east and 2 tiles north")
    press(ana, "Enter", "ArrowRight", "ArrowUp", "ArrowUp")
    expect(caption).to_contain_text(re.compile("Column 3, row 4.*tile in reach"))
    enter(ana)
    expect(tactics_board.unit(gm, "Isolt")).to_have_attribute("data-tile", "2,3")
    expect(point_at(ana, "Corvin")).to_contain_text("Can be attacked")
    press(ana, "Enter")
    expect(ana.button("Confirm")).to_be_focused()
    enter(ana)
    expect(ana.button("End turn")).to_be_focused()
    point_at(ana, "Isolt")
    press(ana, "Enter")
    expect(ana.button("Face east")).to_be_focused()
    press(ana, "Tab")
    enter(ana)
    expect(tactics_board.unit(gm, "Isolt")).to_have_attribute("data-facing", "south")
    expect(tom.banner).to_contain_text("Your move")
    expect(tom.page.locator("#announcer")).to_contain_text("Isolt")


def test_cards_are_ordered_and_a_figure_is_moved_by_the_centimetre(server, person):
    ana, tom = confrontation_board.begin(server, person)
    confrontation_board.deploy(ana, tom)
    confrontation_board.stack(tom, "Darters")
    tab_to(ana, confrontation_board.card(ana, "Crossbows"))
    press(ana, "ArrowLeft", "ArrowLeft")
    tab_to(ana, ana.button("Seal the order"))
    ana.reach(tom.seq)
    enter(ana)
    confrontation_board.start(ana, tom)
    press(ana, "a")
    expect(ana.button("Play Crossbows")).to_be_focused()
    enter(ana)
    caption = point_at(ana, "Crossbow 1")
    press(ana, "Enter", "Shift+ArrowDown", "Shift+ArrowLeft", "ArrowLeft")
    expect(caption).to_contain_text("8 across, 16 down. 7.8 cm from the centre of Crossbow 1")
    press(ana, "Enter")
    expect(ana.button("Confirm")).to_be_focused()
    enter(ana)
    expect(confrontation_board.figure(tom, "Crossbow 1")).to_have_attribute("data-at", "8.0,16.0")
    expect(ana.dock.locator(".move:focus")).to_have_count(1)
    tab_to(ana, ana.button("End the turn"), "Shift+Tab")
    enter(ana)
    expect(tom.banner).to_contain_text("Your move")


def test_the_shortcuts_are_listed_say_who_is_where_and_can_be_switched_off(group):
    ana, dialog = group.ana, group.ana.page.get_by_role("dialog")
    press(ana, "w")
    expect(dialog).to_contain_text("Tin Crabs: 0 of 4 wounds")
    group.gm.set_number("Tin Crabs", "Wounds", 2)
    expect(dialog).to_contain_text("Tin Crabs: 2 of 4 wounds")
    press(ana, "Escape", "c", "w", "?")
    expect(ana.page.get_by_label("Chat", exact=True)).to_have_value("w?")
    press(ana, "Escape", "?")
    tab_to(ana, dialog.get_by_label("Use the single-letter keys"))
    press(ana, "Space", "Escape", "r", "?")
    expect(dialog.get_by_label("Use the single-letter keys")).not_to_be_checked()
    expect(ana.page.locator("[data-panel=rules]")).to_be_hidden()


def test_u_goes_to_undo_and_enter_takes_the_step_back(group):
    gm = group.gm
    press(gm, "u")
    expect(gm.toast).to_have_text("There is nothing for you to undo.")
    gm.send("Party first")
    press(gm, "u")
    expect(gm.button("Undo")).to_be_focused()
    enter(gm)
    expect(gm.button("Party first")).to_be_visible()


def test_the_gms_focus_never_goes_by_itself_to_a_players_move(server, person):
    gm, ana, tom = under_way(server, person)
    gm.reach(tom.seq)
    press(gm, "a")
    expect(gm.dock).to_be_focused()
    tom.send("Wait")
    expect(ana.banner).to_contain_text("Your move")
    gm.reach(tom.seq)
    expect(gm.dock.get_by_label("Act for a player")).to_be_visible()
    expect(gm.dock).to_be_focused()
    expect(gm.dock.locator(".move:visible")).to_have_count(0)
    gm.dock.get_by_label("Act for a player").press("Space")
    expect(gm.dock.locator(".move:not(.closed):visible").first).to_be_visible()
    press(gm, "a")
    expect(gm.dock).to_be_focused()
