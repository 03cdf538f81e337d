import json
import re

import pytest
from playwright.sync_api import expect

from e2e.pages.screens import let_the_computer_finish
from e2e.support.harness import PHONE
from tests.soaks import LONG

GAMES = {"Anima Prime": "The Toll Bridge", "Confrontation 3": "The Ford at Dusk", "Grid Tactics": "Mill Terraces"}
BOARD = """() => [...document.querySelectorAll("#board :is([data-piece], .figure)")].map((piece) =>
  [piece.dataset.piece, piece.dataset.tile, piece.dataset.at, piece.textContent].join(" ").replace(/\\s+/g, " "))"""


def against_the_computer(server, player, game):
    """Past deployment."""
    player.page.goto(server.url)
    player.button("Play against the computer", player.page.get_by_role("form", name=game)).click()
    player.live()
    if game in ("Confrontation 3", "Grid Tactics"):
        expect(player.banner).to_contain_text("deploy")
        expect(player.banner).not_to_contain_text("the computer")
        player.send(player.dock.locator(".question .primary"))
        expect(player.banner).to_contain_text("Your move")
    return player


def make_a_move(player):
    """The highlighted answer to a question, or else the first open move as it comes."""
    answer = player.dock.locator(".question:not(.stand-in) .primary:visible")
    move = player.dock.locator(".move:not(.closed):visible").first
    answer.or_(move).first.wait_for()
    if answer.count():
        return player.send(answer.first)
    if move.get_attribute("form"):
        return player.send(move)
    move.click()
    return player.confirm()


def play_to_the_end(player):
    """In a short run, the computer takes over after eight moves."""
    player.tab("Seats")
    player.send("Instant")
    player.tab("Log")
    moves = 0
    while True:
        expect(player.banner).to_have_class(re.compile("yours|over"))
        if player.banner.get_by_role("link", name="Watch the replay").count():
            break
        if moves == 8 and not LONG:
            let_the_computer_finish(player)
            break
        # While both sides have something to decide, the computer's answer would redraw the dock under the click.
        expect(player.banner).not_to_contain_text("the computer")
        if "yours" in player.banner.get_attribute("class"):
            make_a_move(player)
            moves += 1
    return moves


@pytest.mark.parametrize("game", GAMES)
def test_a_game_against_the_computer_is_finished_and_its_replay_scrubbed(server, person, game):
    player = against_the_computer(server, person(), game)
    expect(player.page.locator("h1")).to_have_text(GAMES[game])
    assert play_to_the_end(player) > 5
    expect(player.log).to_contain_text("The seed of the dice is revealed")
    final = player.page.evaluate(BOARD)

    with player.context.expect_page() as opened:
        player.banner.get_by_role("link", name="Watch the replay").click()
    page = opened.value
    page.on("pageerror", lambda error: player.faults.append(str(error)))
    place, scrub = page.locator("#place"), page.get_by_role("slider", name="Step")
    expect(place).to_have_text(re.compile("^1 of"))
    opening, count = page.evaluate(BOARD), int(scrub.get_attribute("max"))
    page.get_by_role("button", name="End", exact=True).click()
    expect(place).to_have_text(f"{count} of {count}")
    assert page.evaluate(BOARD) == final != opening
    page.get_by_role("button", name="Back", exact=True).click()
    expect(place).to_have_text(f"{count - 1} of {count}")
    page.wait_for_url(f"**at={json.loads(page.locator('body').get_attribute('data-stops'))[-2]}")
    page.reload()
    expect(place).to_have_text(f"{count - 1} of {count}")

    box = scrub.bounding_box()
    page.mouse.move(box["x"] + box["width"] - 8, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] - 5, box["y"] + box["height"] / 2, steps=12)
    page.mouse.up()
    expect(place).to_have_text(f"1 of {count}")
    assert page.evaluate(BOARD) == opening
    page.get_by_label("Speed").select_option("Fast")
    page.get_by_role("button", name="Play", exact=True).click()
    page.wait_for_function("() => parseInt(document.getElementById('place').textContent) > 3")

    page.get_by_text("Share this game").click()
    page.get_by_role("button", name="Make a link").click()
    expect(page.get_by_label("Replay link")).to_have_value(re.compile("/join/"))
    friend = person(**PHONE)
    friend.page.goto(page.get_by_label("Replay link").input_value())
    friend.button("Next").tap()
    expect(friend.page.locator("#place")).to_have_text(re.compile("^2 of"))


def test_with_several_characters_the_dock_stays_with_the_one_who_is_asked(server, person):
    player = against_the_computer(server, person(), "Anima Prime")
    player.compose("Maneuver", "Odile")
    player.send("Roll now")
    expect(player.dock.locator(".question")).to_contain_text("Odile")
    expect(player.button("Odile", player.page.locator(".actors"))).to_have_attribute("aria-current", "true")


def test_alone_at_a_table_a_player_has_one_kind_of_undo(server, person):
    player = against_the_computer(server, person(), "Grid Tactics")
    player.act("Move")
    expect(player.page.locator("#undo")).to_have_text("Undo")
    player.send("Undo")
    expect(player.button("Move", player.dock)).not_to_have_class(re.compile("closed"))


def test_a_player_hands_their_seat_to_the_computer_and_takes_it_back(group):
    gm, ana = group.gm, group.ana
    gm.send("Party first")
    ana.tab("Seats")
    ana.send(ana.button("Computer", ana.page.get_by_role("listitem", name="Wren’s seat")))
    expect(gm.log.locator(".rolled")).to_contain_text("Wren")
    ana.send("Take over Wren")
    expect(gm.log).to_contain_text("The computer stops playing Wren")


def test_real_dice_are_tapped_in_on_a_phone(group):
    gm, tom = group.gm, group.tom
    gm.send("Party first")
    gm.tab("Seats")
    gm.send("Real dice")
    tom.reach(gm.seq)
    tom.act("Maneuver")
    for other in (group.ana, gm):
        other.reach(tom.seq)
    if tom.button("Roll").count():
        tom.send("Roll")
    count = int(re.search(r"Roll (\d+)d6", tom.dock.locator("#physical-dice p").inner_text())[1])
    expect(group.ana.banner).to_contain_text("Tom to roll real dice")
    for _ in range(count - 1):
        tom.button("Add a 5").tap()
    tom.button("Use these").tap()
    expect(tom.toast).to_contain_text(f"This roll is {count}d6")
    tom.button("Add a 6").tap()
    tom.send("Use these")
    expect(group.ana.log).to_contain_text("real dice typed by Tom")
    expect(group.ana.log.locator('.die[data-face="5"]')).to_have_count(count - 1)


def test_the_balance_of_a_scenario_is_run_cancelled_and_run_again(server, person):
    page = person().page
    page.goto(server.url)
    page.get_by_role("link", name="Balance of The Toll Bridge").click()
    page.get_by_label("Games", exact=True).fill("1000")
    page.get_by_role("button", name="Run the games").dblclick()
    expect(page.get_by_role("region", name="Who wins")).to_contain_text("The party")
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#state")).to_have_text("Cancelled.")
    page.get_by_label("Games", exact=True).fill("5")
    page.get_by_role("button", name="Run the games").click()
    expect(page.locator("#state")).to_have_text("Done.", timeout=60_000)
    expect(page.get_by_role("region", name="Who wins")).to_contain_text("in 5 games")


def test_the_odds_follow_what_is_typed(server, person):
    page = person(**PHONE).page
    page.goto(server.url)
    page.get_by_role("link", name="Odds").click()
    page.get_by_role("textbox", name="Dice").fill("3d6")
    expect(page.get_by_role("row", name=re.compile("^18 "))).to_contain_text("1/216")
    page.get_by_role("link", name="To hit").click()
    page.get_by_label("Accuracy").fill("60")
    expect(page.get_by_role("row", name=re.compile("^hit "))).to_contain_text("1/2")
