"""More commands than the server can serve: python -m e2e.bench.overload [--times 2] [RULESET]

It measures the rate flat out, and then offers so many times that rate for ten seconds, over 300 tables. A command
that is turned away is sent again at the table's next turn, whatever its Retry-After, so that the pressure stays on.
"""

import argparse
import asyncio
import gc
import json
import tempfile
import time
from collections import Counter
from math import ceil
from random import Random
from statistics import median, quantiles

import aiohttp

from e2e.bench import load
from e2e.bench.clients import Table
from engine.registry import installed_games
from webapp.server.serving import allow_many_sockets

TABLES, SECONDS = 300, 10
# Nothing that is waiting takes this long on a server that has recovered.
QUICK_SECONDS = 0.05


class Overload:
    def __init__(self, rate):
        self.gap, self.statuses = TABLES / rate, Counter()
        self.began = time.perf_counter()
        # Each command that was served: its sender and step, and when it was sent.
        self.served = []

    async def press(self, table):
        rng, number, is_filled_in = Random(table.script.table), 0, False
        for turn in range(int(SECONDS / self.gap)):
            await asyncio.sleep(self.began + self.gap * (turn + rng.random()) - time.perf_counter())
            move = table.script.moves[number]
            sender = table.pages[move.key]
            if not is_filled_in:
                await sender.fill_in(move)
            sent = time.perf_counter()
            reply = await sender.send(move, number)
            self.statuses[reply["status"]] += 1
            is_filled_in = reply["status"] != 200
            if is_filled_in:
                assert reply["retry_after"], reply
            else:
                self.served.append((sender, reply["seq"], sent))
                number += 1

    def waits(self, first_second, last_second):
        """Until the sender saw the step, for the commands that were sent in these seconds."""
        return [
            min(at for shown, at in sender.arrivals.items() if shown >= seq) - sent
            for sender, seq, sent in self.served
            if first_second <= sent - self.began < last_second
        ]


async def recovery(table):
    """The seconds until a move at a table that took no part is quick again."""
    began = time.perf_counter()
    for number, move in enumerate(table.script.moves):
        sender = table.pages[move.key]
        while True:
            sent = time.perf_counter()
            if (reply := await sender.send(move, number))["status"] == 200:
                break
            await asyncio.sleep(0.05)
        await sender.reach(reply["seq"])
        if time.perf_counter() - sent < QUICK_SECONDS:
            return sent - began
    raise AssertionError("The server did not recover.")


async def measure_overload(server, scripts, rate):
    idle, *tables = [Table(script) for script in scripts]
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
        for table in (idle, *tables):
            await table.connect(http, server.url)
        gc.disable()
        overload = Overload(rate)
        await asyncio.gather(*map(overload.press, tables))
        seconds, recovered = time.perf_counter() - overload.began, await recovery(idle)
        await asyncio.sleep(1)
        pages = [page for table in tables for page in table.pages.values()]
        stale = sum([await page.is_stale() for page in pages])
        await asyncio.gather(*(table.close() for table in (idle, *tables)))
    halves = overload.waits(0, seconds / 2), overload.waits(seconds / 2, seconds)
    return {
        "offered_a_second": round(overload.statuses.total() / seconds),
        "served_a_second": round(overload.statuses[200] / seconds),
        "statuses": overload.statuses,
        "steps_merged": sum(seq not in sender.arrivals for sender, seq, _sent in overload.served),
        "median_ms_by_half": [round(1000 * median(half)) for half in halves],
        "p95_ms_by_half": [round(1000 * quantiles(half, n=20)[-1]) for half in halves],
        "recovered_in_s": round(recovered, 2),
        "stale_pages": f"{stale} of {len(pages)}",
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ruleset", nargs="?", default="anima")
    parser.add_argument("--times", type=float, default=2)
    options = parser.parse_args()
    allow_many_sockets()
    with tempfile.TemporaryDirectory() as folder, load.scripts_in(folder, installed_games()[options.ruleset]) as source:
        runs = [load.QUICK_RUNS[name] for name in ("warm", "flat")]
        scripts = [source.take(run.tables, run.moves) for run in runs]
        with load.serving(folder) as server:
            *_warm, flat = [asyncio.run(load.measure(server, *each)) for each in zip(scripts, runs, strict=True)]
            rate = options.times * flat["rate"]
            pressed = source.take(1, 30) + source.take(TABLES, ceil(rate * SECONDS / TABLES))
            print(json.dumps({"flat_out": flat["rate"], **asyncio.run(measure_overload(server, pressed, rate))}))


if __name__ == "__main__":
    main()
