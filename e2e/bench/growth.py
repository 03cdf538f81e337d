"""What should not grow: python -m e2e.bench.growth

A table's first load, the cost of a long history, and memory against the number of tables.
"""

import argparse
import tempfile
import time
from contextlib import closing
from functools import partial
from itertools import count, product
from pathlib import Path
from random import Random
from statistics import median

import msgspec
import psutil
import requests
from playwright.sync_api import sync_playwright

from e2e.bench import games
from e2e.bench.meter import SOCKET, Meter
from e2e.support import chromium
from e2e.support.harness import LAPTOP, Person
from engine.core.simulation import bot_command
from engine.registry import installed_games
from tests.hosting.services import Remote, Running
from webapp.storage.database import Database
from webapp.storage.store import Store, as_json
from webapp.tables import access, pipeline
from webapp.tables.commands.scenes import NextGame
from webapp.tables.registry import TableRegistry

GAMES = installed_games()


def first_loads(folder, by_file=False, locale="en"):
    server = Running(folder)
    try:
        with sync_playwright() as playwright:
            browser = chromium.launch(playwright)
            for ruleset, role, encoding in product(GAMES, ("GM", "player"), ("br", "gzip")):
                keys = server.table(ruleset).keys
                key = keys["gm"] if role == "GM" else next(iter(keys["seats"].values()))
                with closing(Meter(server.url, encoding)) as meter:
                    person = Person(browser, **LAPTOP, locale=locale)
                    first, second = (load(person, meter, key) for _ in range(2))
                    person.context.close()
                total, pushed = first.total() / 1000, first[SOCKET] / 1000
                print(
                    f"{ruleset:<14}{role:<7}{encoding:<5}first load {total:5.1f} kB, of which {pushed:.1f} by socket;"
                    f" second load {second.total() / 1000:.1f} kB"
                )
                for path, size in first.most_common() if by_file else ():
                    print(f"{size:>9} {path}")
    finally:
        server.kill()


def load(person, meter, key):
    person.open(f"{meter.url}/join/{key}").page.wait_for_load_state("networkidle")
    # A browser with a window fetches the tab's icon too.
    person.page.evaluate("async () => (await fetch(document.querySelector('link[rel=icon]').href)).text()")
    return meter.take()


def played(store, game, steps):
    """Bot games, one after another, by the table's own path."""
    live, rng = TableRegistry(store, GAMES).create(game, "", {}), Random(0)
    gm = access.Caller("bench", ("gm",), "gm")
    # With a cast of its own, so that nobody brings their wounds along.
    scenario = msgspec.json.decode(msgspec.json.encode(next(iter(game.rules.samples.values()))))
    again = NextGame(own=scenario, same_cast=False)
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
        scripts = [games.Scripts(store, game).take(1, 1)[0] for game in GAMES.values()]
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


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="measure only the first loads")
    parser.add_argument("--locale", default="en", help="the browser's language for the first loads")
    parser.add_argument("--files", action="store_true", help="list what each first load fetched")
    options = parser.parse_args()
    measures = [partial(first_loads, by_file=options.files, locale=options.locale)]
    if not options.quick:
        measures += [memory, *(partial(long_tables, game=game) for game in GAMES.values())]
    for measure in measures:
        with tempfile.TemporaryDirectory() as scratch:
            measure(Path(scratch))


if __name__ == "__main__":
    main()
