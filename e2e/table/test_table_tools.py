"""Chat, dice, the log, the map tools, and being told that it is your move."""

import re

from playwright.sync_api import expect

from e2e.pages import confrontation_board, tactics_board


def test_whispers_rolls_and_the_dice_tray(group):
    gm, ana, tom = group.gm, group.ana, group.tom
    ana.say("/w tom Trust nobody")
    ana.say("/me draws her needle")
    expect(tom.log).to_contain_text("Ana whispers to Tom: Trust nobody")
    expect(gm.log).to_contain_text("Ana draws her needle")
    expect(gm.log).not_to_contain_text("Trust nobody")

    chat = ana.page.get_by_label("Chat", exact=True)
    chat.fill("/roll 5d6>4")
    chat.press("Enter")
    expect(ana.page.get_by_label("Unsent lines")).to_contain_text("Write >=4")
    ana.button("Edit").click()
    expect(chat).to_have_value("/roll 5d6>4")

    tom.tab("Log")
    for button in ("Dice tray", "d6", "d6", "d20", "Add 1"):
        tom.button(button).tap()
    tom.send("Roll these")
    expect(ana.log).to_contain_text(re.compile(r"Tom rolls 1d20\+2d6\+1: \d+"))
    expect(ana.log.locator(".table_rolled .die")).to_have_count(3)


def test_the_log_loads_older_entries_on_scrolling_and_can_be_searched(server, person):
    gm = person()
    table = gm.context.request.post(f"{server.url}/api/v1/tables", data={"ruleset": "anima"}).json()
    for n, key in enumerate(list(table["keys"]["seats"].values())[:3] * 45):
        said = {"id": n, "command": {"type": "say", "text": f"line {n}" if n else "The password is heron"}}
        assert gm.context.request.post(
            f"{server.url}/api/v1/tables/{table['id']}/commands", data=said, headers={"Authorization": f"Bearer {key}"}
        ).ok
    gm.open(f"{server.url}/join/{table['keys']['gm']}")
    expect(gm.log).not_to_contain_text("password")
    gm.page.get_by_label("Search the log").fill("PASSWORD")
    expect(gm.page.get_by_role("region", name="Search results")).to_contain_text("The password is heron")
    gm.page.get_by_label("Search the log").fill("")
    gm.page.locator("#log-scroll").hover()
    gm.page.mouse.wheel(0, -20_000)
    expect(gm.log).to_contain_text("The password is heron")


def test_it_says_when_it_is_your_move(group):
    ana = group.ana
    # Headless Chromium has no speaker and no desktop, so what would go to them is noted instead.
    ana.page.evaluate("""() => {
      window.alerts = [];
      window.Notification = class { static permission = "granted"; static requestPermission = async () => "granted";
        constructor(title, { body }) { alerts.push(body); } };
      OscillatorNode.prototype.start = () => alerts.push("sound");
      OscillatorNode.prototype.stop = () => {};
      document.hasFocus = () => false;
    }""")
    ana.tab("Orders")
    for label in ("Play a sound", "Show a notification"):
        ana.page.get_by_label(label).check()
    expect(ana.page).to_have_title("The Toll Bridge · Fraytable")
    ana.page.wait_for_function("() => alerts.includes('sound')")
    ana.page.evaluate("() => { alerts.length = 0; }")
    group.gm.send("Party first")
    expect(ana.page).to_have_title("● Your move · The Toll Bridge · Fraytable")
    ana.page.wait_for_function("() => alerts.includes('sound')")
    (notice,) = [alert for alert in ana.page.evaluate("() => alerts") if alert != "sound"]
    assert "Your move: choose an action for Wren" in notice


def drag_across(player, start, end):
    player.page.mouse.move(*start)
    player.page.mouse.down()
    player.page.mouse.move(*end, steps=5)


def point_and_draw(sender, watcher, start, end, length):
    layer = watcher.page.locator("#map-layer")
    sender.button("Ping").click()
    sender.page.mouse.click(*start)
    expect(layer.locator(".ping")).to_have_count(1)
    sender.button("Ruler").click()
    drag_across(sender, start, end)
    expect(layer).to_contain_text(length)
    sender.page.mouse.up()
    sender.button("Draw").click()
    drag_across(sender, start, end)
    confrontation_board.drop(sender)
    watcher.page.reload()
    expect(layer.locator(".drawing[class*=ink]")).to_have_count(1)
    watcher.live()
    sender.button("Erase").click()
    sender.page.mouse.click(*end)
    expect(layer.locator(".drawing[class*=ink]")).to_have_count(0)
    sender.page.keyboard.press("Escape")


def test_pointing_at_the_table(server, person):
    ana, tom = confrontation_board.begin(server, person)
    confrontation_board.deploy(ana, tom)
    point_and_draw(
        ana,
        tom,
        confrontation_board.pixel(ana, (30, 20)),
        confrontation_board.pixel(ana, (45.05, 20)),
        re.compile(r"Ana: (15|15\.1|15\.2) cm"),
    )
    confrontation_board.stack(ana, "Pikemen")
    confrontation_board.stack(tom)
    confrontation_board.start(ana, tom)
    ana.send("Play Pikemen")
    confrontation_board.hold(ana, "Pikeman 1", (24, 24))
    expect(tom.page.locator("#map-layer circle.drag")).to_have_count(1)
    confrontation_board.drop(ana)
    expect(tom.page.locator("#map-layer circle.drag")).to_have_count(0)


def test_pointing_at_the_grid(server, person):
    gm, ana, tom = tactics_board.begin(server, person)
    point_and_draw(ana, gm, tactics_board.where(ana, (3, 3)), tactics_board.where(ana, (5, 4)), "Ana: 3 tiles")
    ana.send("Clan Heron is ready")
    tom.send("Clan Adder is ready")
    tom.send("Wait")
    ana.reach(tom.seq)
    box = ana.page.locator("#unit-isolt").bounding_box()
    drag_across(ana, (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2), tactics_board.where(ana, (2, 3)))
    expect(gm.page.locator("#map-layer circle.drag")).to_have_count(1)
    confrontation_board.drop(ana)
    expect(gm.page.locator("#unit-isolt")).to_have_attribute("data-tile", "2,3")
