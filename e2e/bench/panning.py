"""Measures panning on the map of e2e.bench.fog, with fog off and by sight: python -m e2e.bench.panning [GAME ...]

By sight the GM first uncovers the whole map, so that the player's page has as much to draw as it can ever have.
"""

import sys
import tempfile

CENTRE_AND_ZOOM = """async ([game, scale, overhead]) => {
  const board = document.querySelector(`script[src$='${game}/board.js']`).src;
  const module = await import(new URL("camera.js", board));
  const { camera, zoom, flip, pan, project, toPoint } = { ...module.camera, ...module };
  if (flip && camera.overhead !== overhead) flip();
  zoom(scale / camera.scale);
  const [x, y] = project ? project(50, 50, 0) : toPoint([125, 125]);
  pan(500 - x, 230 - y);
}"""
# The mean time between frames, since a median would jump between multiples of the screen's 16.7 ms.
PAN = """async ([game, frames]) => {
  const board = document.querySelector(`script[src$='${game}/board.js']`).src;
  const { camera, pan = camera.pan } = await import(new URL("camera.js", board));
  const began = await new Promise(requestAnimationFrame);
  let now;
  for (let n = 0; n < frames; n++) {
    pan(1, 0);
    now = await new Promise(requestAnimationFrame);
  }
  return (now - began) / frames;
}"""
FRAMES = 30
# The camera's scale, and whether it is overhead.
VIEWS = {
    "tactics": {"overhead, close up": (1, True), "isometric, close up": (1, False), "isometric, whole": (0.12, False)},
    "hills": {"isometric, close up": (1, False), "isometric, far": (0.42, False)},
    "confrontation": {"close up": (15, True), "whole": (1.8, True)},
}


def game_of(case):
    return "tactics" if case == "hills" else case


def serve():
    from gevent import monkey

    monkey.patch_all()
    from msgspec.structs import replace

    from e2e.bench import fog
    from engine.registry import installed_games
    from webapp.cli.commands import cli

    for case in VIEWS:
        game = installed_games()[game_of(case)]
        for mode in ("off", "sight"):
            scenario, _move = getattr(fog, game.id)(game, mode)
            if case == "hills":
                heights = tuple("".join(str((x // 5 + y // 7) % 3) for x in range(fog.SIZE)) for y in range(fog.SIZE))
                scenario = replace(scenario, grid=replace(scenario.grid, heights=heights))
            game.rules.samples[f"{case}-{mode}"] = replace(scenario, id=f"{case}-{mode}")
    cli()


def player_at(server, browser, case, mode):
    import requests

    from e2e.support.harness import Person

    tables = f"{server.url}/api/v1/tables"
    made = requests.post(tables, json={"ruleset": game_of(case), "scenario": f"{case}-{mode}"}).json()
    if mode == "sight":
        uncover = {"type": "fog_ground", "shape": "rectangle", "places": [[0, 0], [999, 999]]}
        gm = {"Authorization": f"Bearer {made['keys']['gm']}"}
        requests.post(
            f"{tables}/{made['id']}/commands", json={"id": 1, "command": uncover}, headers=gm
        ).raise_for_status()
    return Person(browser).open(f"{server.url}/join/{next(iter(made['keys']['seats'].values()))}")


def cpu_seconds(browser):
    """Of all the browser's processes. Other load on the machine changes this less than it does a frame's time."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return sum(process["cpuTime"] for process in processes)


def measure(server, browser, case, mode):
    player, figures = player_at(server, browser, case, mode), {}
    player.page.wait_for_load_state("networkidle")
    for view, camera in VIEWS[case].items():
        player.page.evaluate(CENTRE_AND_ZOOM, [game_of(case), *camera])
        player.page.evaluate(PAN, [game_of(case), 3])
        before = cpu_seconds(browser)
        frame = player.page.evaluate(PAN, [game_of(case), FRAMES])
        figures[view] = frame, 1000 * (cpu_seconds(browser) - before) / FRAMES
    player.context.close()
    return figures


def main(cases):
    from playwright.sync_api import sync_playwright

    from e2e.support import chromium
    from e2e.support.harness import Server

    print("| Map | View | A frame, in ms: fog off; by sight | Its CPU time |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server, browser = Server(folder, "e2e.bench.panning"), chromium.launch(playwright)
        try:
            for case in cases:
                off, sight = (measure(server, browser, case, mode) for mode in ("off", "sight"))
                for view in off:
                    frame, cpu = (f"{a:.0f}; {b:.0f}" for a, b in zip(off[view], sight[view], strict=True))
                    print(f"| {case} | {view} | {frame} | {cpu} |", flush=True)
        finally:
            server.kill()


# The benchmark starts this same module, with the server's arguments, to get a server that knows the maps.
if __name__ == "__main__":
    serve() if "--port" in sys.argv else main(sys.argv[1:] or VIEWS)
