"""Measures the fray board with 60 figures and 20 pieces of terrain: python -m e2e.bench.frays"""

import json
import sys
import tempfile
from statistics import median

import msgspec

CARDS_A_SIDE = 10
TURNS = 12

# Frames are given as a mean, since a median would jump between multiples of the screen's 16.7 ms.
FRAMES = """async (how) => {
  const board = document.querySelector("script[src$='confrontation/board.js']").src;
  const { camera } = await import(new URL("camera.js", board));
  // A player's first drag or turn of the wheel loads this.
  await import(new URL("stretching.js", board));
  const frame = () => new Promise(requestAnimationFrame);
  const start = await frame();
  for (let n = 0; n < 60; n++) {
    how === "pan" ? camera.pan(1, 0) : camera.zoom(1.01);
    await frame();
  }
  const each = (performance.now() - start) / 60;
  camera.fit();
  return each;
}"""


def scenario():
    from engine.confrontation.data.samples import SCENARIOS

    base, replace = SCENARIOS["causeway"], msgspec.structs.replace
    terrain = []
    for n in range(20):
        x, y = 8 + n % 10 * 11 + n // 10 * 4, 22 + n // 10 * 11
        outline = ((x, y), (x + 4, y - 1), (x + 5, y + 3), (x + 2, y + 5), (x - 1, y + 3))
        terrain.append(replace(base.ground.terrain[n % 7], outline=outline))
    armies = []
    for army, y in zip(base.armies, (49, 11), strict=True):
        kinds = [troop for troop in army.troops if troop.count > 1]
        troops = (replace(kinds[n % 3], name=f"Card {n}", count=3, at=(8 + 11 * n, y)) for n in range(CARDS_A_SIDE))
        armies.append(replace(army, troops=tuple(troops)))
    return replace(
        base, id="bench", title="Bench", ground=replace(base.ground, terrain=tuple(terrain)), armies=tuple(armies)
    )


def serve():
    from gevent import monkey

    monkey.patch_all()
    from engine.confrontation.data.samples import SCENARIOS
    from webapp.cli.commands import cli

    SCENARIOS["bench"] = scenario()
    cli()


def measure(server, browser):
    from e2e.bench.timing import ms_until_pushed
    from e2e.pages import confrontation_board
    from e2e.support.harness import Person

    ana, tom = confrontation_board.begin(server, lambda: Person(browser), "Bench")
    confrontation_board.deploy(ana, tom)
    for player in (ana, tom):
        player.send("Seal the order")
    confrontation_board.start(ana, tom)
    figures = {f"a frame, {how}": round(ana.page.evaluate(FRAMES, how), 1) for how in ("pan", "zoom")}

    times = {"playing a card": [], "a path while dragging": [], "a move": []}

    def timed(step, part, action):
        with player.page.expect_request_finished(lambda request: part in request.url) as sent:
            action()
        times[step].append(sent.value.timing["responseStart"] - sent.value.timing["requestStart"])

    for _ in range(TURNS):
        player = confrontation_board.awaited(ana, tom)
        card = player.dock.locator(".question .primary").first
        times["playing a card"].append(ms_until_pushed(player, lambda p=player, card=card: p.send(card)))
        name = player.page.locator(".figure.lit").first.get_attribute("aria-label")
        x, y = confrontation_board.place_of(player, name)
        confrontation_board.hold(player, name, (x, y + 1.5))
        for ahead in (8, 14, 20, 26):
            to = confrontation_board.pixel(player, (x + 2, y + (ahead if y < 30 else -ahead)))
            player.page.wait_for_timeout(150)
            timed("a path while dragging", "/point", lambda p=player, to=to: p.page.mouse.move(*to))
        player.page.keyboard.press("Escape")
        player.page.mouse.up()
        player.compose("Move")
        times["a move"].append(ms_until_pushed(player, player.confirm))
        player.send("End the turn")
    return figures | {
        f"server, {step}: median, worst": [round(median(ms)), round(max(ms))] for step, ms in times.items()
    }


def main():
    from playwright.sync_api import sync_playwright

    from e2e.support import chromium
    from e2e.support.harness import Server

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(folder, "e2e.bench.frays")
        try:
            print("Milliseconds:", json.dumps(measure(server, chromium.launch(playwright)), indent=2))
        finally:
            server.kill()


# The benchmark starts this same module, with the server's arguments, to get a server that knows the large battle.
if __name__ == "__main__":
    serve() if sys.argv[1:] else main()
