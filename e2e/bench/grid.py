"""Measures the grid board on large maps with 40 units: python -m e2e.bench.grid"""

import json
import math
import sys
import tempfile
from statistics import median

import msgspec

SIZES = (40, 200)
UNITS_A_CLAN = 20
MOVES = 10

# Pans a pixel a frame. Gives the mean time between frames, since a median would jump between multiples of the
# screen's 16.7 ms, and the median time spent painting the ground.
PAN = """async () => {
  const board = document.querySelector("script[src$='tactics/board.js']").src;
  const { pan } = await import(new URL("camera.js", board));
  const { paintGround } = await import(new URL("ground.js", board));
  const frame = () => new Promise(requestAnimationFrame);
  const median = (list) => list.sort((a, b) => a - b)[list.length >> 1];
  const [gaps, paints] = [[], []];
  for (let n = 0, last = await frame(); n < 60; n++) {
    pan(1, 0);
    const now = await frame();
    gaps.push(now - last);
    last = now;
  }
  for (let n = 0; n < 20; n++) {
    const start = performance.now();
    paintGround();
    paints.push(performance.now() - start);
    await frame();
  }
  return [gaps.reduce((sum, gap) => sum + gap) / gaps.length, median(paints)];
}"""
ZOOM_TO_ONE = """async () => {
  const board = document.querySelector("script[src$='tactics/board.js']").src;
  const { camera, zoom } = await import(new URL("camera.js", board));
  zoom(1 / camera.scale);
}"""


def scenario(size):
    from engine.tactics.data.samples import SCENARIOS
    from engine.tactics.model.grid import Grid

    rolling = ([round(2 + math.sin(x / 3) + math.cos(y / 4)) for x in range(size)] for y in range(size))
    grid = Grid(tuple("".join(map(str, row)) for row in rolling), ("." * size,) * size)
    base, replace = SCENARIOS["mill-terraces"], msgspec.structs.replace
    clans = []
    for side, clan in enumerate(base.clans):
        zone = tuple((size // 2 - 4 + side * 7, size // 2 - 10 + n) for n in range(UNITS_A_CLAN))
        units = (
            replace(clan.units[n % 3], id=f"u{side}-{n}", name=f"U{side}-{n}", start=at) for n, at in enumerate(zone)
        )
        clans.append(replace(clan, zone=zone, units=tuple(units)))
    return replace(base, id=f"bench-{size}", title=f"Bench {size}", grid=grid, clans=tuple(clans))


def serve():
    from gevent import monkey

    monkey.patch_all()
    from engine.tactics.data.samples import SCENARIOS
    from webapp.cli.commands import cli

    SCENARIOS.update({made.id: made for made in map(scenario, SIZES)})
    cli()


def measure(server, browser, size):
    from e2e.bench.timing import ms_until_pushed
    from e2e.support.harness import Person

    gm, frames = Person(browser), []
    gm.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    gm.host(server, f"Bench {size}")
    gm.send("Clan Heron is ready")
    gm.send("Clan Adder is ready")
    figures = {"opening view": gm.page.evaluate(PAN)}
    gm.page.evaluate(ZOOM_TO_ONE)
    figures["close up"] = gm.page.evaluate(PAN)

    times, sizes = {"move": [], "next clan": []}, []
    for _ in range(MOVES):
        gm.compose("Move")
        for step, button in (("move", "Confirm"), ("next clan", "End turn")):
            times[step].append(ms_until_pushed(gm, lambda button=button: gm.send(button)))
            sizes += [len([frame for frame in frames if "push" in frame][-1])] * (step == "move")
    gm.context.close()
    return {
        **{f"{view}: frame, paint (ms)": [round(ms, 1) for ms in pair] for view, pair in figures.items()},
        **{f"server, {step} (ms)": round(median(each)) for step, each in times.items()},
        "push for a move, to the mover (bytes)": round(median(sizes)),
    }


def main():
    from playwright.sync_api import sync_playwright

    from e2e.support import chromium
    from e2e.support.harness import Server

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server, browser = Server(folder, "e2e.bench.grid"), chromium.launch(playwright)
        try:
            for size in SIZES:
                print(f"{size} x {size}", json.dumps(measure(server, browser, size), indent=2))
        finally:
            server.kill()


# The benchmark starts this same module, with the server's arguments, to get a server that knows the large maps.
if __name__ == "__main__":
    serve() if sys.argv[1:] else main()
