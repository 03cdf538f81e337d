"""Many tables against a bare relay: python -m e2e.bench.load [--quick] [--json] [RULESET[/SAMPLE] ...]

Each table has six pages, as clients.py describes. A time runs from a click's send to the last viewer's update.
The pages share the machine with the server.
"""

import argparse
import asyncio
import gc
import json
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import median, quantiles

import aiohttp
import psutil

from e2e.bench.clients import Table
from e2e.bench.games import Scripts
from e2e.support.harness import Server
from engine.registry import installed_games
from webapp.server.serving import allow_many_sockets
from webapp.storage.database import Database
from webapp.storage.store import Store

SECONDS_BETWEEN_MOVES = 2


@dataclass(frozen=True)
class Run:
    tables: int
    moves: int
    # Each table moves as soon as its last move has been seen.
    flat_out: bool = False


# The first is not reported. It has the server compile its templates.
RUNS = {"warm": Run(6, 30, True), "50": Run(50, 10), "200": Run(200, 8), "flat": Run(50, 30, True)}
QUICK_RUNS = RUNS | {"50": Run(50, 5), "200": Run(200, 5), "flat": Run(50, 10, True)}


async def play(table, run):
    began, rng = time.perf_counter(), Random(table.script.table)
    for number in range(run.moves):
        if not run.flat_out:
            # At a random moment of each interval, so that tables collide as real ones would.
            await asyncio.sleep(began + SECONDS_BETWEEN_MOVES * (number + rng.random()) - time.perf_counter())
        await table.play(number)


def cpu_seconds(server):
    return sum(psutil.Process(server.process.pid).cpu_times()[:2])


async def measure(server, scripts, run, bare=False):
    tables = [Table(script, bare=bare) for script in scripts]
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
        for table in tables:
            await table.connect(http, server.url)
        await asyncio.sleep(0.5)
        gc.collect()
        gc.disable()
        began, cpu = time.perf_counter(), cpu_seconds(server)
        results = await asyncio.gather(*(play(table, run) for table in tables), return_exceptions=True)
        seconds = time.perf_counter() - began
        # For the last pushes, and the panes that they make pages ask for.
        await asyncio.sleep(0.3)
        cpu, memory = cpu_seconds(server) - cpu, psutil.Process(server.process.pid).memory_info().rss
        gc.enable()
        await asyncio.gather(*(table.close() for table in tables))
    for error in list(filter(None, results))[:3]:
        print(repr(error), file=sys.stderr)
    times = [each for table in tables for each in table.times()]
    return {
        "median_ms": round(1000 * median(times), 1),
        "p95_ms": round(1000 * quantiles(times, n=20)[-1], 1),
        "rate": round(len(times) / seconds),
        "cpu_ms": round(1000 * cpu / len(times), 2),
        "push_bytes": round(median(size for table in tables for page in table.pages.values() for size in page.sizes)),
        "memory_mb": round(memory / 1e6),
        "errors": sum(result is not None for result in results) + sum(table.turned_away for table in tables),
    }


def figures(server, scripts, runs, bare=False):
    found = {name: asyncio.run(measure(server, scripts[name], run, bare)) for name, run in runs.items()}
    return {
        "median_ms": found["50"]["median_ms"],
        "p95_ms": found["50"]["p95_ms"],
        "p95_200_ms": found["200"]["p95_ms"],
        "rate": found["flat"]["rate"],
        "cpu_ms": found["flat"]["cpu_ms"],
        "cpu_200_ms": found["200"]["cpu_ms"],
        "memory_200_mb": found["200"]["memory_mb"],
        "push_bytes": found["200"]["push_bytes"],
        "errors": sum(each["errors"] for each in found.values()),
    }


@contextmanager
def serving(folder, module="webapp"):
    server = Server(folder, module)
    try:
        yield server
    finally:
        server.kill()
        print(server.errors(), end="", file=sys.stderr)


@contextmanager
def scripts_in(folder, game, sample=""):
    """Stores tables where a server that is started on this folder will find them."""
    with closing(Database(f"sqlite:///{Path(folder, 'fraytable.sqlite3')}")) as database:
        yield Scripts(Store(database), game, sample)


def subjects(rulesets, runs):
    """The relay, and then each game, with its figures."""
    for subject in rulesets:
        ruleset, _, sample = subject.partition("/")
        with tempfile.TemporaryDirectory() as folder:
            with scripts_in(folder, installed_games()[ruleset], sample) as source:
                scripts = {name: source.take(run.tables, run.moves) for name, run in runs.items()}
            if subject == rulesets[0]:
                with serving(folder, "e2e.bench.relay") as server:
                    yield "relay", figures(server, scripts, runs, bare=True)
            with serving(folder) as server:
                yield subject, figures(server, scripts, runs)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rulesets", nargs="*", default=["anima", "confrontation", "tactics", "open"])
    parser.add_argument("--quick", action="store_true", help="fewer moves: about a minute and a half for each game")
    parser.add_argument("--json", action="store_true")
    options, found = parser.parse_args(), {}
    allow_many_sockets()
    for name, measured in subjects(options.rulesets, QUICK_RUNS if options.quick else RUNS):
        found[name], relay = measured, found.get("relay", measured)
        if not options.json:
            ratios = {key: f" ({value / relay[key]:.1f}×)" if relay[key] else "" for key, value in measured.items()}
            print(
                f"{name:<14}", ", ".join(f"{key} {value}{ratios[key]}" for key, value in measured.items()), flush=True
            )
    if options.json:
        print(json.dumps(found))


if __name__ == "__main__":
    main()
