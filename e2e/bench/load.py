"""Many tables against a bare relay: python -m e2e.bench.load [RULESET ...]

Each table has six Socket.IO clients, which get the pushes that a browser would, compressed as for a browser. A time
runs from sending a command until the last of the six has the update. The clients share the machine with the server.
"""

import asyncio
import gc
import shutil
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random
from statistics import median, quantiles

import aiohttp
import psutil
import socketio

from e2e.bench import games
from e2e.support.harness import Server
from engine.registry import installed_games
from webapp.storage.database import Database
from webapp.storage.store import Store

# A name, the tables, the commands at each, and the seconds between them.
RUNS = (("50 tables", 50, 10, 2), ("200 tables", 200, 8, 2), ("flat out", 50, 30, 0))
PATIENCE = 60


class Viewer:
    def __init__(self, table):
        self.table, self.seq, self.sizes, self.received = table, 0, [], 0
        self.client = socketio.AsyncClient(reconnection=False, websocket_extra_options={"compress": 15})
        self.client.on("push", self.pushed)

    async def connect(self, url, key):
        await self.client.connect(
            url, auth={"table": self.table.id, "key": key}, transports=["websocket"], wait_timeout=PATIENCE
        )
        protocol = self.client.eio.ws._conn.protocol
        passed_on = protocol.data_received

        def count(data):
            self.received += len(data)
            passed_on(data)

        protocol.data_received = count
        await self.client.emit("sync")

    async def pushed(self, push):
        if self.seq and push["seq"] > self.seq:
            self.sizes.append(self.received)
        self.seq, self.received = push["seq"], 0
        self.table.check()


class Table:
    def __init__(self, script):
        self.id, self.script, self.times = script.table, script, []
        self.viewers = [Viewer(self) for _ in script.keys]
        self.wanted, self.arrived = 1, asyncio.get_running_loop().create_future()

    def check(self):
        if not self.arrived.done() and all(viewer.seq >= self.wanted for viewer in self.viewers):
            self.arrived.set_result(time.perf_counter())

    async def connect(self, url):
        await asyncio.gather(*map(lambda viewer, key: viewer.connect(url, key), self.viewers, self.script.keys))
        await asyncio.wait_for(self.arrived, PATIENCE)

    async def play(self, http, url, count, gap):
        began, rng = time.perf_counter(), Random(self.id)
        for n, (key, command) in enumerate(self.script.commands[:count]):
            # At a random moment of each interval, so that tables collide as real ones would.
            await asyncio.sleep(began + gap * (n + rng.random()) - time.perf_counter())
            self.wanted, self.arrived = n + 2, asyncio.get_running_loop().create_future()
            sent, headers = time.perf_counter(), {"Authorization": f"Bearer {key}"}
            address = f"{url}/api/v1/tables/{self.id}/commands"
            async with http.post(address, json={"id": n, "command": command}, headers=headers) as reply:
                assert reply.status == 200, await reply.text()
                await reply.read()
            self.times.append(await asyncio.wait_for(self.arrived, PATIENCE) - sent)


async def drive(server, scripts, count, gap):
    tables = [Table(script) for script in scripts]
    for table in tables:
        await table.connect(server.url)
    gc.collect()
    gc.disable()
    process = psutil.Process(server.process.pid)
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
        began, cpu = time.perf_counter(), sum(process.cpu_times()[:2])
        results = await asyncio.gather(*(t.play(http, server.url, count, gap) for t in tables), return_exceptions=True)
        seconds, cpu = time.perf_counter() - began, sum(process.cpu_times()[:2]) - cpu
    gc.enable()
    times, viewers = [t for table in tables for t in table.times], [v for table in tables for v in table.viewers]
    figures = {
        "median ms": round(1000 * median(times), 1),
        "p95 ms": round(1000 * quantiles(times, n=20)[-1], 1),
        "a second": round(len(times) / seconds),
        "CPU ms each": round(1000 * cpu / len(times), 1),
        "bytes": round(median(size for viewer in viewers for size in viewer.sizes)),
        "MB": round(process.memory_info().rss / 1e6),
        "errors": sum(result is not None for result in results),
    }
    await asyncio.gather(*(viewer.client.disconnect() for viewer in viewers))
    return figures


@contextmanager
def serving(module, database=None):
    with tempfile.TemporaryDirectory() as folder:
        if database:
            shutil.copy(database, Path(folder, "fraytable.sqlite3"))
        server = Server(folder, module)
        try:
            yield server
        finally:
            server.kill()
            print(server.errors(), end="")


def main(rulesets, runs=RUNS, module="webapp"):
    for n, game in enumerate(installed_games()[name] for name in rulesets):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "tables.sqlite3")
            with closing(Database(f"sqlite:///{path}")) as database:
                most = max(tables for _, tables, _, _ in runs)
                scripts = [games.stored(Store(database), game, table, 30) for table in range(most)]
            for name, tables, count, gap in runs:
                for label, *what in [("relay", "e2e.bench.relay")] * (n == 0) + [(game.id, module, path)]:
                    with serving(*what) as server:
                        print(
                            f"{name:<11}{label:<14}",
                            asyncio.run(drive(server, scripts[:tables], count, gap)),
                            flush=True,
                        )


if __name__ == "__main__":
    main(sys.argv[1:] or installed_games())
