"""Takes the pictures in docs/, and those on the home page, from a real game: python -m e2e.screenshots"""

import io
import tempfile

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from e2e.pages import confrontation_board
from e2e.pages.open_panels import OpenPanels
from e2e.pages.tactics_board import begin, move
from e2e.support import chromium, previews
from e2e.support.harness import LAPTOP, PHONE, Person, Server
from e2e.table.test_computer import GAMES, against_the_computer

STILL = {**LAPTOP, "color_scheme": "dark", "reduced_motion": "reduce"}


def anima(server, browser):
    gm = Person(browser).host(server)
    invite = gm.link("Invite link")
    ana, tom = Person(browser, **STILL).join(invite, "Ana", "Wren"), Person(browser).join(invite, "Tom", "Odile")
    gm.reach(tom.seq)
    gm.send("Party first")
    ana.compose("Maneuver")
    ana.page.get_by_label("What do you do?").fill("I run along the toll chain")
    ana.confirm()
    tom.send("Odile gives a die")
    ana.send("Roll")
    ana.send("Keep the roll")
    tom.say("Spend the token. Hit the Captain!")
    ana.compose("Strike (1 token)")
    ana.card("Captain Harrow").click()
    ana.composer.get_by_label("Needle Point").check()
    expect(ana.composer.locator(".forecast-text")).to_contain_text("Needle Point")
    return ana


def tactics(server, browser):
    _, ana, tom = begin(server, lambda **_: Person(browser, **STILL))
    ana.send("Clan Heron is ready")
    tom.send("Clan Adder is ready")
    move(tom, "Corvin", 5, 3)
    tom.send("End turn")
    move(ana, "Isolt", 2, 3)
    ana.act("Attack")
    ana.send("End turn")
    move(tom, "Nix", 6, 2)
    tom.send("End turn")
    move(ana, "Pell", 2, 4)
    ana.compose("Kiln")
    ana.composer.get_by_role("checkbox", name="Risky").check()
    expect(ana.composer.locator(".odds")).to_contain_text("Risky")
    return ana


def confrontation(server, browser):
    ana, tom = confrontation_board.begin(server, lambda: Person(browser, **STILL))
    confrontation_board.deploy(ana, tom)
    confrontation_board.stack(ana, "Pikemen", "Crossbows")
    confrontation_board.stack(tom, "Darters", "Reed Runners")
    confrontation_board.start(ana, tom)
    ana.send("Play Pikemen")
    for name, place in (("Pikeman 1", (33, 24)), ("Pikeman 2", (33, 19))):
        confrontation_board.drag(ana, name, place)
    ana.send("End the turn")
    tom.send("Play Darters")
    tom.act("Fire", "Darter 1")
    tom.send("End the turn")
    ana.send("Play Crossbows")
    ana.act("Fire", "Crossbow 1")
    ana.send("End the turn")
    tom.send("Play Reed Runners")
    confrontation_board.hold(tom, "Reed Runner 2", "Pikeman 1")
    tom.page.mouse.up()
    expect(tom.composer).to_contain_text("Force 1 against 1")
    return tom


def open_table(server, browser):
    gm = Person(browser, **STILL).host(server, "The Lock-keeper’s Cellar")
    ana = Person(browser).join(gm.link("Invite link"), "Ana", "Red")
    gm.reach(ana.seq)
    gm.tab("Log")
    panels = OpenPanels(gm)
    panels.board.drag("Marrec", (7.5, 4.5))
    ana.reach(gm.seq)
    ana.send("Open this door")
    gm.send("Start the fight")
    panels.select("Silt eel")
    panels.press("Roll Attack")
    return gm


def phones(server, browser):
    width, height, gap = *PHONE["viewport"].values(), 16
    row = Image.new("RGBA", (len(GAMES) * (width + gap) - gap, height))
    for n, game in enumerate(GAMES):
        player = against_the_computer(server, Person(browser, **{**STILL, **PHONE}), game)
        expect(player.banner).to_contain_text("Your move")
        expect(player.banner).not_to_contain_text("the computer")
        row.paste(Image.open(io.BytesIO(player.page.screenshot())), (n * (width + gap), 0))
    row.save("docs/phones.png", optimize=True)


SCENES = {"anima": anima, "confrontation": confrontation, "tactics": tactics, "open": open_table}


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server, browser = Server(folder), chromium.launch(playwright)
        try:
            for game_id, scene in SCENES.items():
                page = scene(server, browser).page
                page.screenshot(path=f"docs/{scene.__name__.replace('_', '-')}.png")
                previews.save(page, game_id)
            phones(server, browser)
        finally:
            server.kill()


if __name__ == "__main__":
    main()
