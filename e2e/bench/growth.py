"""What should not grow: python -m e2e.bench.growth

A table's first load, the cost of a long history, and memory against the number of tables.
"""

import tempfile
import time
import zlib
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random
from statistics import median

import msgspec
import psutil
import requests
from playwright.sync_api import sync_playwright

from e2e.bench import games
from e2e.support import chromium
from e2e.support.harness import Person
from engine.core.simulation import bot_command
from engine.registry import installed_games
from tests.hosting.services import Remote, Running
from webapp.storage.database import Database
from webapp.storage.store import Store, as_json
from webapp.tables import access, pipeline
from webapp.tables.commands import NextGame
from webapp.tables.registry import TableRegistry

GAMES = installed_games()


def first_loads(folder):
    """For the GM's page, which is the largest. Chromium counts HTTP with its headers, but frames only unpacked."""
    server = Running(folder)
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        for ruleset in GAMES:
            gm, link, sizes = Person(browser), f"{server.url}/join/{server.table(ruleset).keys['gm']}", []
            devtools = gm.context.new_cdp_session(gm.page)
            devtools.send("Network.enable")
            devtools.on("Network.loadingFinished", lambda event, sizes=sizes: sizes.append(event["encodedDataLength"]))
            frames = []
            gm.page.on(
                "websocket", lambda socket, frames=frames: socket.on("framereceived", lambda f: frames.append(f))
            )
            for visit in ("first", "second"):
                gm.open(link).page.wait_for_load_state("networkidle")
                pushed = len(zlib.compress("".join(frames).encode(), 1, -13))
                print(
                    f"{ruleset:<14}{visit} load: {sum(sizes) / 1000:.1f} kB by HTTP, {pushed / 1000:.1f} kB by socket"
                )
                sizes.clear()
                frames.clear()
    server.kill()


def played(store, game, steps):
    """Bot games, one after another, by the table's own path."""
    live, rng = TableRegistry(store, GAMES).create(game, "", {}), Random(0)
    gm = access.Caller("bench", ("gm",), "gm")
    # As a scenario of one's own, so that nobody brings their wounds along.
    again = NextGame(own=msgspec.json.decode(msgspec.json.encode(next(iter(game.rules.samples.values())))))
    while live.seq < steps:
        waiting = live.status.waiting
        command = bot_command(game, live.table.game, waiting[0].seat, rng) if waiting else again
        pipeline.submit(live, gm, str(live.seq), command)
    return live.id, access.mint(store, live.id, "gm")[0]


def long_tables(folder, game):
    with closing(Database(f"sqlite:///{folder}/fraytable.sqlite3")) as database:
        made = {steps: played(Store(database), game, steps) for steps in (200, 20_000)}
    server, times, serial = Running(folder), {}, count()
    browsers = {steps: requests.Session() for steps in made}
    pages = {steps: browsers[steps].get(f"{server.url}/join/{key}").url for steps, (_, key) in made.items()}
    # Turn about, so that a slow spell of the machine falls on both.
    for _ in range(100):
        for steps, (table_id, key) in made.items():
            table = Remote(server.url, table_id, {"gm": key})
            offers = table.get(before=0)["offers"]
            move = offers[next(serial) % len(offers)]["command"] if offers else {"type": "undo"}
            began = time.perf_counter()
            table.do("gm", **move)
            between = time.perf_counter()
            browsers[steps].get(pages[steps]).raise_for_status()
            times.setdefault(steps, []).append((between - began, time.perf_counter() - between))
    server.kill()
    for steps, pairs in times.items():
        command, page = (1000 * median(column) for column in zip(*pairs, strict=True))
        print(f"{game.id:<14}{steps:>6} steps: a command {command:.1f} ms, a page {page:.1f} ms")


def memory(folder):
    with closing(Database(f"sqlite:///{folder}/fraytable.sqlite3")) as database:
        store = Store(database)
        scripts = [games.stored(store, game, n, 1) for n, game in enumerate(GAMES.values())]
        saved = [store.load(script.table) for script in scripts]
        tables = []
        for n in range(3000):
            original = saved[n % len(saved)]
            store.create(f"copy{n}", original.seed, games.FIRST_STEP, as_json(original.state))
            tables.append((f"copy{n}", *access.mint(store, f"copy{n}", "gm")))
    server = Running(folder)
    for n, (table_id, key) in enumerate(tables, 1):
        Remote(server.url, table_id, {"gm": key}).get()
        if n in (500, 1000, 2000, 3000):
            print(f"{n:>5} tables opened: {psutil.Process(server.process.pid).memory_info().rss / 1e6:.0f} MB")
    server.kill()


if __name__ == "__main__":
    for measure in (
        first_loads,
        memory,
        *(lambda folder, game=game: long_tables(folder, game) for game in GAMES.values()),
    ):
        with tempfile.TemporaryDirectory() as scratch:
            measure(Path(scratch))
