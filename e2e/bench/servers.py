"""Servers on PostgreSQL behind nginx, set up as docs/hosting.md says: python -m e2e.bench.servers [RULESET]

It measures the CPU that a command takes with one server, and with two. Then it kills one of the two in the middle of
play, and checks that nothing is lost.
"""

import argparse
import asyncio
import sys
import tempfile
import time
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager, suppress
from pathlib import Path

import aiohttp
import msgspec
import psutil

from e2e.bench.clients import PATIENCE, Table
from e2e.bench.games import Move, Scripts
from e2e.bench.load import Run, play
from engine.core.reading import read_command
from engine.registry import installed_games
from tests.hosting.nginx import Nginx
from tests.hosting.services import Postgres, Running
from webapp.server.serving import allow_many_sockets
from webapp.storage.database import Database
from webapp.storage.store import Store, as_json
from webapp.tables.commands import commands_of

# The first is not reported. It has each server compile its templates.
WARM, MEASURED, INTERRUPTED = Run(6, 30, True), Run(50, 10), Run(30, 20, True)
# Everyone is pushed this, whereas a move may change nothing for some viewer.
LAST_WORD = {"type": "say", "text": "That is all"}
_SECONDS_BEFORE_RECONNECTING = 0.5


@contextmanager
def behind_nginx(count, database_url):
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        nginx, servers = stack.enter_context(Nginx(folder)), []
        for _ in range(count):
            servers.append(Running(folder, "--database-url", database_url, "--public-url", nginx.url))
            stack.callback(_stop, servers[-1])
        nginx.share_among(servers)
        yield nginx, servers


def _stop(server):
    server.kill()
    print(server.errors(), end="", file=sys.stderr)


@asynccontextmanager
async def seated(url, scripts):
    tables = [Table(script) for script in scripts]
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
        for table in tables:
            await table.connect(http, url)
        yield http, tables
        await asyncio.gather(*(table.close() for table in tables))


def cpu_seconds(pid):
    """With its children's, living or not."""
    parent = psutil.Process(pid)
    seconds = sum(parent.cpu_times()[:4])
    for child in parent.children():
        with suppress(psutil.NoSuchProcess):
            seconds += sum(child.cpu_times()[:2])
    return seconds


async def cpu_a_command(url, scripts, run, pids):
    """In milliseconds, for each named process."""
    async with seated(url, scripts) as (_http, tables):
        await asyncio.sleep(0.5)
        before = {name: cpu_seconds(pid) for name, pid in pids.items()}
        await asyncio.gather(*(play(table, run) for table in tables))
        await asyncio.sleep(0.3)
        commands = run.tables * run.moves
        return {name: 1000 * (cpu_seconds(pid) - before[name]) / commands for name, pid in pids.items()}


class Players:
    """Those at one table. Like pages, they reconnect, and send an unanswered command again under its id."""

    def __init__(self, table, http, url):
        self.table, self._http, self._url = table, http, url
        self.moves = [*table.script.moves, Move(dict(table.script.viewers)["gm"], LAST_WORD, [])]
        # The step that each command was said to be.
        self.acknowledged = []
        self.reconnected = False

    async def play(self):
        for number, move in enumerate(self.moves):
            async with asyncio.timeout(PATIENCE):
                self.acknowledged.append(await self._send(move, number))
        for page in self.table.pages.values():
            await page.reach(self.acknowledged[-1])

    async def _send(self, move, number):
        while True:
            try:
                reply = await self.table.pages[move.key].send(move, number)
            except ConnectionError:
                await self.table.close()
                await asyncio.sleep(_SECONDS_BEFORE_RECONNECTING)
                await self.table.connect(self._http, self._url)
                self.reconnected = True
                continue
            assert reply, "the server could not use its database"
            if "retry_after" not in reply:
                assert reply["status"] == 200, reply
                return reply["seq"]
            await asyncio.sleep(reply["retry_after"])

    def check(self, store, game):
        steps = list(range(2, 2 + len(self.moves)))
        sent = [msgspec.json.decode(as_json(read_command(move.command, commands_of(game)))) for move in self.moves]
        stored = [(seq, command) for seq, _author, command in store.commands(self.table.script.table, 2, 10**6)]
        assert self.acknowledged == steps
        assert stored == list(zip(steps, sent, strict=True))
        assert {page.seq for page in self.table.pages.values()} == {steps[-1]}


async def survive(url, scripts, doomed, store, game):
    async with seated(url, scripts) as (http, tables):
        groups = [Players(table, http, url) for table in tables]
        playing = asyncio.gather(*(group.play() for group in groups))
        total = sum(len(group.moves) for group in groups)
        while (before := sum(len(group.acknowledged) for group in groups)) < total / 3 and not playing.done():
            await asyncio.sleep(0.01)
        doomed.kill()
        killed = time.perf_counter()
        await playing
        for group in groups:
            group.check(store, game)
    moved = sum(group.reconnected for group in groups)
    assert 0 < moved < len(groups), "the kill should have moved some tables, and left the others alone"
    return (
        f"One server was killed after {before} of {total} commands, and {moved} of {len(groups)} tables moved. "
        f"Play ended {time.perf_counter() - killed:.0f} seconds later.\n"
        "Every command is stored once, as the step that its reply named, and every viewer is on the last step."
    )


def measure(count, postgres, game):
    """Each count of servers gets a new database, and the same games."""
    url = postgres.new_database()
    with closing(Database(url)) as database, behind_nginx(count, url) as (nginx, servers):
        store = Store(database)
        source = Scripts(store, game)
        names = [f"server {n + 1}" for n in range(count)]
        pids = {name: server.process.pid for name, server in zip(names, servers, strict=True)}
        pids["PostgreSQL"] = int(Path(postgres.folder, "data/postmaster.pid").read_text().split()[0])
        pids["nginx"] = nginx.process.pid
        scripts = source.take(MEASURED.tables, MEASURED.moves)
        for server in servers:
            asyncio.run(cpu_a_command(f"{server.url}/fray", source.take(WARM.tables, WARM.moves), WARM, {}))
        spent = asyncio.run(cpu_a_command(nginx.url, scripts, MEASURED, pids))
        parts = ", ".join(f"{name} {milliseconds:.2f}" for name, milliseconds in spent.items())
        print(f"With {count}: {sum(map(spent.get, names)):.2f} ms of the servers’ CPU a command ({parts})", flush=True)
        if count > 1:
            scripts = source.take(INTERRUPTED.tables, INTERRUPTED.moves)
            print(asyncio.run(survive(nginx.url, scripts, servers[0], store, game)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ruleset", nargs="?", default="anima")
    game = installed_games()[parser.parse_args().ruleset]
    allow_many_sockets()
    with Postgres() as postgres:
        for count in (1, 2):
            measure(count, postgres, game)


if __name__ == "__main__":
    main()
