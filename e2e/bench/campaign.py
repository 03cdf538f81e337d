"""A long campaign against a new table: python -m e2e.bench.campaign [RULESET]

Both end in the same fight, with the same people watching, and are timed turn about on one server.
"""

import argparse
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from statistics import median

import msgspec
import requests

from engine.core.game.viewer import GM
from engine.core.simulation import bot_command
from engine.registry import installed_games
from tests.hosting.services import Remote, Running
from webapp.storage.database import Database
from webapp.storage.store import Store
from webapp.tables import access, pipeline
from webapp.tables.registry import TableRegistry

GAMES = installed_games()
LONG = {"scenes": 100, "pages": 1000, "fights": 50, "steps": 50_000}
# Its log has one full page, as any table's has after its first quarter of an hour.
NEW = {"scenes": 0, "pages": 0, "fights": 0, "steps": 150}
WORDS = "the old road runs north past a mill and two towers where nobody has paid any toll since winter".split()  # noqa: SIM905
MOVES_A_FIGHT, TIMES, RESTARTS = 20, 40, 7


class Campaign:
    """Built by the table's own path, with no server."""

    def __init__(self, store, game, scenes, pages, fights, steps):
        self.live, self.rng = TableRegistry(store, GAMES).create(game, "", {}), Random(0)
        seats = [seat.id for seat in self.live.seen_by(GM).seats if not seat.gm_only]
        roles = {"gm": "gm", **{seat: f"seat:{seat}" for seat in seats}}
        self.keys = dict(zip(roles, access.mint(store, self.live.id, *roles.values()), strict=True))
        for seat in seats:
            self.live.admit(access.Caller(seat, (roles[seat],), "play"))
        self.end_fight()
        for n in range(pages):
            page = self.do(type="save_page", title=f"Page {n}", folder=f"Part {n % 20}", text=self.text(400))
            if n % 2:
                self.do(type="share_page", page=page, to="everyone")
        pictures = [self.add_scene(n) for n in range(max(2, scenes - fights - 1))]
        for n in range(fights):
            self.do(type="show_scene", scene=pictures[n % len(pictures)])
            self.chat(until=(n + 1) * steps // fights - 2 * MOVES_A_FIGHT)
            self.begin_fight(n)
            self.end_fight()
        self.chat(until=steps - MOVES_A_FIGHT)
        self.pictures, self.fight = pictures[:2], self.begin_fight(fights)

    def do(self, **command):
        gm = access.Caller("bench", ("gm",), "gm")
        return pipeline.submit(self.live, gm, str(self.live.seq), self.live.read(command))

    def text(self, words):
        return " ".join(self.rng.choices(WORDS, k=words))

    def add_scene(self, n, **more):
        seq = self.do(type="save_scene", title=f"Scene {n}", folder=f"Act {n % 10}", text=self.text(150), **more)
        return f"s{seq}"

    def chat(self, until):
        while self.live.seq < until:
            self.do(type="say", text=self.rng.choice(("/roll 3d6", self.text(10))))

    def begin_fight(self, n):
        live = self.live
        scene = self.add_scene(n, sample=next(iter(live.game.rules.samples)))
        self.do(type="show_scene", scene=scene)
        for _ in range(MOVES_A_FIGHT):
            if live.status.waiting:
                move = bot_command(live.game, live.table.game, live.status.waiting[0].seat, self.rng)
                self.do(**msgspec.json.decode(msgspec.json.encode(move)))
        return scene

    def end_fight(self):
        """With everyone healed, so that the party lasts."""
        live = self.live
        for row in (row for group in live.game.gm.screen(live.view(GM)).groups for row in group.rows):
            if any(number.id == "wounds" and number.value for number in row.numbers):
                self.do(type="set_number", holder=row.id, number="wounds", to=0)
        if not live.status.over:
            self.do(**msgspec.to_builtins(live.game.gm.ending))


def timed(action, *arguments, **named):
    began = time.perf_counter()
    action(*arguments, **named)
    return time.perf_counter() - began


def send(table, listeners, **command):
    """Until every page that is told of it has the push."""
    seq = table.do("gm", **command)
    told = listeners[:1] if command["type"] == "save_page" else listeners
    while any(listener.pushes[-1]["seq"] < seq for listener in told):
        time.sleep(0.0005)


def opened(server, key):
    """Returns a function that loads this key's page."""
    browser = requests.Session()
    address = browser.get(f"{server.url}/join/{key}").url.removeprefix(server.url)
    return lambda: browser.get(server.url + address).raise_for_status()


def measure_in_use(server, campaigns, times):
    with ExitStack() as stack:
        at_table = {}
        for name, campaign in campaigns.items():
            table = Remote(server.url, campaign.live.id, campaign.keys)
            listeners = [stack.enter_context(table.listen(who)) for who in campaign.keys]
            pages = [opened(server, key) for key in list(campaign.keys.values())[:2]]
            at_table[name] = table, listeners, pages
        for _ in range(TIMES):
            for name, (table, listeners, (gms_page, players_page)) in at_table.items():
                (first, second), fight = campaigns[name].pictures, campaigns[name].fight
                move = table.get(before=0)["offers"][0]["command"]
                steps = {
                    "A move": move,
                    "Undoing it": {"type": "undo"},
                    "A line of chat": {"type": "say", "text": "Onward"},
                    "Writing a page": {"type": "save_page", "title": "Notes", "text": "The toll is unpaid."},
                    "Leaving the fight for a picture": {"type": "show_scene", "scene": first},
                    "Showing another picture": {"type": "show_scene", "scene": second},
                    "Resuming the fight": {"type": "show_scene", "scene": fight},
                }
                for label, command in steps.items():
                    times[label][name].append(timed(send, table, listeners, **command))
                times["Opening the table: the GM"][name].append(timed(gms_page))
                times["Opening the table: a player"][name].append(timed(players_page))


def measure_after_restarts(server, folder, campaigns, times):
    """Returns the last server. Each has drawn another table first, so that its templates are compiled."""
    pages = {name: opened(server, list(campaign.keys.values())[1]) for name, campaign in campaigns.items()}
    warm_up = pages.pop("other")
    for _ in range(RESTARTS):
        server.kill()
        server = Running(folder, port=int(server.url.rpartition(":")[2]))
        warm_up()
        for name, page in pages.items():
            times["Opening it first after a restart"][name].append(timed(page))
    return server


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ruleset", nargs="?", default="anima", choices=GAMES)
    game, times = GAMES[parser.parse_args().ruleset], defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        with closing(Database(f"sqlite:///{folder}/fraytable.sqlite3")) as database:
            sizes = {"new": NEW, "long": LONG, "other": NEW}
            campaigns = {name: Campaign(Store(database), game, **size) for name, size in sizes.items()}
        long = campaigns["long"].live
        fights = sum(bool(each.result) for each in long.table.chronicle.played)
        scenes, pages = len(long.table.scenes.listed), len(long.table.journal.pages)
        print(f"{scenes} scenes, {pages} pages, {fights} finished fights, {long.seq} steps")
        server = Running(folder)
        try:
            server = measure_after_restarts(server, folder, campaigns, times)
            measure_in_use(server, {name: campaigns[name] for name in ("new", "long")}, times)
        finally:
            server.kill()
    for label, both in times.items():
        new, long = (1000 * median(both[name]) for name in ("new", "long"))
        print(f"{label:<36}new {new:6.1f} ms   long {long:6.1f} ms   {long / new:.2f} times")


if __name__ == "__main__":
    main()
