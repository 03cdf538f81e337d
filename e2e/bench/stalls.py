"""How long another table waits while one is at the limits: python -m e2e.bench.stalls [--checkout DIR] [CASE ...]

Each case gets a server of its own, and is used over HTTP and a socket as a browser would. Meanwhile another process
chats at a small table on that server, and notes how long each line takes to be stored and acknowledged.
"""

import argparse
import html
import io
import json
import multiprocessing
import re
import secrets
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial

import psutil
import requests
import socketio

from e2e.bench import maxima, maxima_with_fog
from e2e.support.harness import Server
from webapp.files import packages
from webapp.tables.journal.search import PAGES_AT_ONCE

# Seconds. A case is given up at the first request that takes longer.
PATIENCE = 30
BOT_STEPS, BOT_SECONDS = 12, 15
SECONDS_BETWEEN_LINES = 0.015
# Just under the commands that one key may send in a minute.
LONG_HISTORY = 5000
HEAVY_MARKDOWN = (
    "|a" * 200 + "\n" + "|-" * 200 + "\n" + "a\n" * 9000,
    "[" * 20_000,
    "[a](" * 300 + "b" * 15_000,
    "*a **a " * 1400 + " a** a*" * 1400,
)


@dataclass
class Figures:
    """In seconds and bytes."""

    slowest_answer: float = 0
    longest_wait: float = 0
    peak_memory: float = 0


def chat(url, pid, longest_wait, peak_memory, lines):
    table = requests.post(f"{url}/api/v1/tables", json={"ruleset": "anima"}).json()
    session, server = requests.Session(), psutil.Process(pid)
    session.headers["Authorization"] = f"Bearer {table['keys']['gm']}"
    with suppress(requests.ConnectionError, psutil.NoSuchProcess):
        while True:
            line = {"id": lines.value, "command": {"type": "say", "text": "Still here"}}
            reply = session.post(f"{url}/api/v1/tables/{table['id']}/commands", json=line)
            reply.raise_for_status()
            longest_wait.value = max(longest_wait.value, reply.elapsed.total_seconds())
            peak_memory.value = max(peak_memory.value, server.memory_info().rss)
            lines.value += 1
            time.sleep(SECONDS_BETWEEN_LINES)


class OtherTable:
    """It has a process to itself, so that reading a large answer here is not counted as its wait."""

    def __init__(self, server):
        processes = multiprocessing.get_context("spawn")
        self.longest_wait, self.peak_memory, self.lines = (processes.Value(kind, 0) for kind in "ddi")
        shared = (self.longest_wait, self.peak_memory, self.lines)
        self.process = processes.Process(target=chat, args=(server.url, server.process.pid, *shared), daemon=True)
        self.process.start()
        self.await_lines(5)

    def await_lines(self, count):
        wanted, deadline = self.lines.value + count, time.monotonic() + PATIENCE
        while self.lines.value < wanted:
            assert self.process.is_alive(), "The other table could not chat."
            if time.monotonic() > deadline:
                raise requests.Timeout
            time.sleep(0.005)


class Visit:
    """One person's browser, and the figures for each kind of request that they make."""

    def __init__(self, server):
        self.server, self.session, self.figures = server, requests.Session(), {}
        self.current = Figures()
        self.other = OtherTable(server)
        self.token = re.search(r'name="csrf_token" value="([^"]+)"', self.get("/").text)[1]
        self.session.headers["X-CSRFToken"] = self.token

    def request(self, method, path, refusable=False, **more):
        began = time.monotonic()
        reply = self.session.request(method, self.server.url + path, timeout=PATIENCE, **more)
        self.answered(began)
        assert reply.ok or (refusable and reply.status_code < 500), f"{path}: {reply.status_code} {reply.text[:300]}"
        return reply

    def get(self, path, **more):
        return self.request("GET", path, **more)

    def post(self, path, data=None, **more):
        return self.request("POST", path, data=data, headers={"HX-Request": "true"}, **more)

    def answered(self, began):
        self.current.slowest_answer = max(self.current.slowest_answer, time.monotonic() - began)

    @contextmanager
    def measuring(self, kind):
        self.current = figures = self.figures.setdefault(kind, Figures())
        self.other.longest_wait.value = self.other.peak_memory.value = 0
        try:
            yield
        except requests.Timeout:
            figures.slowest_answer = PATIENCE
            raise
        finally:
            self.current, began = Figures(), time.monotonic()
            try:
                # A line that was kept waiting is counted only once it has been answered.
                self.other.await_lines(2)
            except requests.Timeout:
                self.other.longest_wait.value = time.monotonic() - began
            figures.longest_wait = max(figures.longest_wait, self.other.longest_wait.value)
            figures.peak_memory = max(figures.peak_memory, self.other.peak_memory.value)

    @contextmanager
    def watching(self, table_id, view="gm"):
        """A GM has the screen open, and so is sent the most."""
        pushes, client = [], socketio.Client(reconnection=False, websocket_extra_options={"skip_utf8_validation": True})
        client.on("push", lambda push: pushes.append(push["seq"]))
        cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.session.cookies)
        hello = {"table": table_id, "view": view, "csrf": self.token}
        client.connect(self.server.url, {"Cookie": cookies}, hello, ["websocket"], wait_timeout=PATIENCE)
        try:
            with self.measuring("page and GM screen"):
                for event, data in [("sync", None), ("screen", True)] if view == "gm" else [("sync", None)]:
                    began, had = time.monotonic(), len(pushes)
                    client.emit(event, data)
                    wait_until(lambda had=had: len(pushes) > had)
                    self.answered(began)
            yield pushes
        finally:
            client.eio.disconnect(abort=True)


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise requests.Timeout
        time.sleep(0.005)


def packed(ruleset, kind, content, pictures=None):
    file, pictures = io.BytesIO(), pictures or {}
    packages.write(file, packages.content_document(kind, ruleset, content), pictures, pictures.get)
    return file.getvalue()


def import_and_edit(visit, ruleset, data, fields, extensions=("fraytable",)):
    """Returns the id of the thing in the library."""
    with visit.measuring("import"):
        preview = visit.post(f"/library/{ruleset}/import", data).text
        visit.get(preview)
        item = visit.post(preview, {"add": ""}, allow_redirects=False).headers["Location"]
    with visit.measuring("editor"):
        layout = int(re.search(r'data-layout="(\d+)"', visit.get(item).text)[1])
        for field in fields:
            page = field.rpartition(".")[0]
            visit.post(f"{item}/edits?at={page}", json={"do": "type", "layout": layout, "at": field, "text": "Renamed"})
        visit.get(f"/library/{ruleset}/new/roster?q=renamed")
    with visit.measuring("export"):
        for extension in extensions:
            visit.get(f"{item}/export.{extension}")
    return item.rpartition("/")[2]


def roster(ruleset, build, field, visit):
    import_and_edit(visit, ruleset, packed(ruleset, "roster", build()), ("name", field), ("fraytable", "csv", "xlsx"))


def floor_plan(visit):
    for ruleset in ("tactics", "confrontation"):
        import_and_edit(visit, ruleset, json.dumps(maxima.floor_plan()).encode(), ("name",))


def odds(visit):
    with visit.measuring("odds"):
        for question in maxima.ODDS:
            visit.get(f"/api/v1/odds/{question}", refusable=True)
            visit.get(f"/odds?question={question.replace('?', '&')}", refusable=True)


def scenario(ruleset, build, field, visit):
    item = import_and_edit(visit, ruleset, packed(ruleset, "scenario", build()), ("title", field))
    simulate = partial(visit.post, f"/balance/{ruleset}?item={item}", {"games": 1}, stream=True)
    with visit.measuring("simulator"), simulate() as reply:
        next(reply.iter_lines())
    table = Table(visit, ruleset)
    with visit.measuring("start and commands"):
        visit.post(f"{table.page}/library", {"purpose": "next", "source": f"{item}/"})
    with visit.measuring("page and GM screen"):
        visit.get(table.page)
    with visit.watching(table.id) as pushes:
        table.reach_a_turn()
        table.look_around()
        table.let_bots_play(pushes)
    table.look_back()


def under_fog(ruleset, visit):
    """A player walks along a corridor, and then the GM uncovers the whole map. Each new piece of picture is fetched."""
    with visit.measuring("picture upload"):
        picture = visit.post("/library/pictures", maxima_with_fog.picture()).text
    dungeon, move = maxima_with_fog.dungeon(ruleset, picture)
    data = packed(ruleset, "scenario", dungeon, {picture: visit.get(f"/library/pictures/{picture}").content})
    item, table, fetched = import_and_edit(visit, ruleset, data, (), ()), Table(visit, ruleset), set()
    with visit.measuring("start and commands"):
        visit.post(f"{table.page}/library", {"purpose": "next", "source": f"{item}/"})
    while (offer := table.api("GET")["offers"][0])["command"]["type"] in ("deploy", "ready"):
        table.send(offer["command"])
    first = next(offer for offer in table.api("GET")["offers"] if offer["command"]["type"] == "move")
    piece, view = first["command"].get("unit") or first["command"]["figure"], f"as-{first['seat']}"

    def step(kind, command):
        with visit.measuring(kind):
            seq = table.api("POST", "/commands", json={"id": secrets.token_hex(), "command": command})["seq"]
            wait_until(lambda: min(gms[-1], players[-1]) >= seq)
        with visit.measuring("a player's page"):
            page = visit.get(f"/t/{table.id}/{view}").text
        with visit.measuring("cutting the picture"):
            listed = html.unescape(re.search(r'id="fog-picture" data-json="(.*?)" hidden', page)[1])
            for name in json.loads(listed).keys() - fetched:
                visit.get(f"/t/{table.id}/{view}/map/{name}")
                fetched.add(name)

    with visit.watching(table.id) as gms, visit.watching(table.id, view) as players:
        for x in range(4, 40, 3):
            step("a move into new ground", move(piece, x))
        step("uncovering the whole map", {"type": "fog_ground", "shape": "rectangle", "places": [[0, 0], [999, 999]]})
        step("a move on the uncovered map", move(piece, x + 3))


def full_table(visit):
    table = Table(visit, "confrontation")
    for command in maxima.pages_and_drawings():
        table.send(command)
    with visit.measuring("page and GM screen"):
        visit.get(table.page)
    with visit.measuring("journal and its search"):
        visit.get(f"{table.page}/campaign?section=journal&page=latest")
        for start in range(0, maxima.LONG_PAGES, PAGES_AT_ONCE):
            visit.get(f"{table.page}/journal/search?q=nowhere&start={start}")
    with visit.measuring("Markdown preview"):
        for text in HEAVY_MARKDOWN:
            visit.post(f"{table.page}/preview", {"text": text})
    with visit.watching(table.id):
        table.reach_a_turn()
        table.send({"type": "draw", "points": [[1, 1], [2, 2]]})
    table.look_back()


def long_history(visit):
    table = Table(visit, "anima")
    table.send(table.api("GET")["offers"][0]["command"])
    for _ in range(LONG_HISTORY):
        table.api("POST", "/commands", json={"id": secrets.token_hex(), "command": {"type": "say", "text": "/r 3d6"}})
    with visit.measuring("page and GM screen"):
        visit.get(table.page)
    table.look_back()


class Table:
    def __init__(self, visit, ruleset):
        made = visit.post("/api/v1/tables", json={"ruleset": ruleset}).json()
        self.visit, self.ruleset, self.id, self.key = visit, ruleset, made["id"], made["keys"]["gm"]
        self.page, self.seats = f"/t/{self.id}/gm", set()
        visit.get(f"/join/{self.key}")

    def api(self, method, path="", **more):
        headers = {"Authorization": f"Bearer {self.key}"}
        return self.visit.request(method, f"/api/v1/tables/{self.id}{path}", headers=headers, **more).json()

    def send(self, command):
        with self.visit.measuring("start and commands"):
            return self.api("POST", "/commands", json={"id": secrets.token_hex(), "command": command})["seq"]

    def reach_a_turn(self):
        """Answers each question as suggested, until a piece can act."""
        while True:
            with self.visit.measuring("API read"):
                offers = self.api("GET")["offers"]
            self.seats |= {offer["seat"] for offer in offers}
            if any(offer["command"]["type"] in ("maneuver", "attack", "move") for offer in offers):
                return
            self.send(offers[0]["command"])

    def look_around(self):
        visit = self.visit
        with visit.measuring("page and GM screen"):
            keys = re.findall(r'class="move "[^>]* data-offer="([^"]+)"', visit.get(self.page).text)
            piece = keys[0].partition(".")[0]
            for part in ("sheet", "board-text"):
                visit.get(f"{self.page}/{part}?piece={piece}")
        with visit.measuring("forms and paths"):
            for key in [key for key in keys if key.startswith(f"{piece}.")][:6]:
                visit.post(f"{self.page}/compose", {"offer": key})
            visit.get(f"{self.page}/overlay?piece={piece}")
            for place in ("500,500", "440,440", "990,990"):
                visit.get(f"{self.page}/point?piece={piece}&at={place}", refusable=True)

    def let_bots_play(self, pushes):
        """An answer here is the time from one step to the next."""
        self.send({"type": "pace", "pace": "instant"})
        with self.visit.measuring("bot turns"):
            switches = [{"type": "bot", "seat": seat} for seat in sorted(self.seats)]
            for command in switches:
                seq = self.api("POST", "/commands", json={"id": secrets.token_hex(), "command": command})["seq"]
            deadline = time.monotonic() + BOT_SECONDS
            for step in range(seq + 1, seq + 1 + BOT_STEPS):
                began = time.monotonic()
                wait_until(lambda step=step: pushes[-1] >= step)
                self.visit.answered(began)
                if time.monotonic() > deadline:
                    break
            for command in switches:
                self.api("POST", "/commands", json={"id": secrets.token_hex(), "command": command | {"on": False}})

    def look_back(self):
        visit, last = self.visit, self.send({"type": "undo"})
        with visit.measuring("replay"):
            visit.get(f"/t/{self.id}/replay-gm")
            visit.get(f"/t/{self.id}/replay-gm/frame?seq={last}&since={last - 1}")
            for path in (f"{self.page}/report.txt", f"{self.page}/search?q=x", f"/t/{self.id}/dice"):
                visit.get(path)
        self.send({"type": "export"})
        with visit.measuring("export"):
            file = visit.get(f"{self.page}/export").content
        with visit.measuring("import"):
            visit.post(f"/library/{self.ruleset}/import", file)


def idle(visit):
    with visit.measuring("nothing"):
        time.sleep(3)


CASES = {
    "idle": ("No other load", idle),
    "anima": ("Anima: 60 characters", partial(scenario, "anima", maxima.anima_conflict, "party.0.name")),
    "tactics": (
        "Tactics: 120 units, 20,000 walls",
        partial(scenario, "tactics", maxima.tactics_battle, "clans.0.units.0.name"),
    ),
    "confrontation": (
        "Confrontation: 240 figures, 20,000 walls",
        partial(scenario, "confrontation", maxima.confrontation_battle, "armies.0.troops.0.profile.name"),
    ),
    "tactics-fog": ("Tactics by sight: 20,000 walls, 200 lights", partial(under_fog, "tactics")),
    "confrontation-fog": ("Confrontation by sight: 20,000 walls, 200 lights", partial(under_fog, "confrontation")),
    "table": ("1,000 long pages, 200 drawn lines", full_table),
    "history": ("A history of 5,000 steps", long_history),
    "map": ("A map file of 20,000 walls", floor_plan),
    "rows": (
        "A roster of 2,000 rows",
        partial(roster, "confrontation", maxima.longest_roster, "troops.1999.profile.name"),
    ),
    "bytes": ("A roster of 16 MB", partial(roster, "tactics", maxima.heaviest_roster, "units.1999.name")),
    "odds": ("The slowest odds", odds),
}


def run(case, checkout):
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder, cwd=checkout)
        try:
            visit = Visit(server)
            with suppress(requests.Timeout):
                case(visit)
            visit.other.process.kill()
            return visit.figures
        finally:
            server.kill()


def shown(seconds):
    if seconds >= PATIENCE:
        return f"over {PATIENCE} s"
    return f"{seconds:.1f} s" if seconds >= 1 else f"{1000 * seconds:.0f} ms"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"any of {', '.join(CASES)}; by default all")
    parser.add_argument("--checkout", help="serve from this checkout instead, to compare two versions")
    options = parser.parse_args()
    print("| At the limit | Request | Slowest answer | Longest wait of another table | Peak memory |")
    print("|---|---|---|---|---|")
    for title, case in (CASES[name] for name in options.cases or CASES):
        for n, (kind, figures) in enumerate(run(case, options.checkout).items()):
            answer = shown(figures.slowest_answer) if figures.slowest_answer else ""
            cells = ("" if n else title, kind, answer, shown(figures.longest_wait))
            print(f"| {' | '.join(cells)} | {figures.peak_memory / 10**6:.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
