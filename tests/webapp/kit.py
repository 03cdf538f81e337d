"""The application in this process, with small clients for its API and its pages."""

import html
import io
import json
import re
import uuid
from random import Random

import msgspec
from flask.testing import FlaskClient
from jinja2 import BytecodeCache
from PIL import Image

from engine.core.game.viewer import GM
from engine.core.simulation import bot_command
from engine.registry import installed_games
from webapp.app import create_app
from webapp.settings import Settings
from webapp.storage.database import Database
from webapp.tables.seats import player_seats


class CompiledTemplates(BytecodeCache):
    """Shared by every Site in this process, since compiling a table's templates takes longer than most tests."""

    def __init__(self):
        self._code = {}

    def load_bytecode(self, bucket):
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self._code[bucket.key, bucket.checksum] = bucket.code


COMPILED_TEMPLATES = CompiledTemplates()


class ClosingClient(FlaskClient):
    """Closes a command's response as a server does, which is when its step is broadcast."""

    def open(self, *arguments, **named):
        reply = super().open(*arguments, **named)
        if reply.request.path.endswith("/commands"):
            reply.get_data()
            reply.close()
        return reply


class Site:
    def __init__(self, folder, url="", **settings):
        self.path = folder / "test.sqlite3"
        self.url = url or f"sqlite:///{self.path}"
        self.database = None
        self.restart(**settings)

    def restart(self, games=None, **settings):
        if self.database:
            self.database.close()
        self.database = Database(self.url)
        self.app = create_app(Settings(self.url, **settings), self.database, games)
        self.app.testing = True
        self.app.test_client_class = ClosingClient
        self.app.jinja_env.bytecode_cache = COMPILED_TEMPLATES
        self.http = self.app.test_client(use_cookies=False)

    @property
    def services(self):
        return self.app.extensions["fraytable"]

    def table(self, ruleset="anima", **more):
        reply = self.http.post("/api/v1/tables", json={"ruleset": ruleset, **more})
        assert reply.status_code == 201, reply.text
        return ApiTable(self, reply.json)


class ApiTable:
    def __init__(self, site, made):
        self.site, self.id = site, made["id"]
        self.seats = made["keys"].pop("seats")
        self.keys = {**made["keys"], **self.seats}
        self.url = f"/api/v1/tables/{self.id}"

    def header(self, who):
        return {"Authorization": f"Bearer {self.keys.get(who, who)}"}

    def get(self, who="gm", **query):
        return self.site.http.get(self.url, headers=self.header(who), query_string=query)

    def post(self, who, command, id=None):
        body = {"id": id or uuid.uuid4().hex, "command": command}
        return self.site.http.post(f"{self.url}/commands", headers=self.header(who), json=body)

    def do(self, who, /, **command):
        reply = self.post(who, command)
        assert reply.status_code == 200, reply.text
        return reply.json["seq"]

    def listen(self, who):
        io = self.site.app.extensions["socketio"]
        socket = io.test_client(self.site.app, auth={"table": self.id, "key": self.keys.get(who, who)})
        if socket.is_connected():
            socket.emit("sync")
        return socket


def pushes(socket):
    return [message["args"][0] for message in socket.get_received()]


class Browser:
    """Keeps a cookie, and posts with the CSRF token as a page would."""

    def __init__(self, site):
        self.http = site.app.test_client()
        self.token = re.search(r'name="csrf_token" value="([^"]+)"', self.http.get("/").text)[1]

    def open(self, url):
        reply = self.http.get(url, follow_redirects=True)
        self.path = reply.request.path
        return reply

    def submit(self, url, **fields):
        reply = self.http.post(url, data={"csrf_token": self.token, **fields}, follow_redirects=True)
        self.path = reply.request.path
        return reply

    def ask(self, part, /, **fields):
        return self.http.post(
            f"{self.path}/{part}", data=fields, headers={"X-CSRFToken": self.token, "HX-Request": "1"}
        )

    def command(self, **command):
        return self.ask("commands", command=json.dumps(command))

    def do(self, **command):
        reply = self.command(**command)
        assert reply.status_code == 204, reply.text

    def page(self, part=""):
        return html.unescape(self.http.get(self.path + part).text)

    def upload(self, data, purpose="handout"):
        return self.http.post(
            f"{self.path}/pictures?for={purpose}", data=data, headers={"X-CSRFToken": self.token, "HX-Request": "1"}
        )

    def fetch(self, name):
        return self.http.get(f"{self.path.rsplit('/', 1)[0]}/pictures/{name}")

    def listen(self, **hello):
        _, _, table, view = self.path.split("/")
        io, auth = self.http.application.extensions["socketio"], {"table": table, "view": view, "csrf": self.token}
        socket = io.test_client(self.http.application, auth=auth | hello, flask_test_client=self.http)
        socket.emit("sync")
        socket.get_received()
        return socket

    def link(self, name):
        return html.unescape(re.search(rf'id="link-{name}" value="([^"]+)"', self.ask("links").text)[1])

    def join(self, invite_key, name, seat=""):
        self.open(f"/join/{invite_key}")
        return self.submit(self.path, name=name, seat=seat)


def picture(size=(40, 30), format="PNG", mode="RGB", colour="red", **saving):
    file = io.BytesIO()
    Image.new(mode, size, colour).save(file, format, **saving)
    return file.getvalue()


class Group:
    """A GM, and Ana and Tom in the first two seats, each with a browser."""

    def __init__(self, site, ruleset="anima", **more):
        self.api = site.table(ruleset, **more)
        self.live = site.services.registry.load(self.api.id)
        self.gm, self.ana, self.tom = Browser(site), Browser(site), Browser(site)
        self.gm.open(f"/join/{self.api.keys['gm']}")
        for browser, name, seat in zip((self.ana, self.tom), ("Ana", "Tom"), self.api.seats, strict=False):
            browser.join(self.api.keys["invite"], name, seat)
        self.ids = {member.name: member.id for member in self.live.table.people.members}


class Duel:
    """Confrontation with no GM. Ana is the host, and Tom is her opponent."""

    def __init__(self, site, **form):
        self.ana, self.tom = Browser(site), Browser(site)
        self.ana.submit("/tables", ruleset="confrontation", role="player", **form)
        self.live = site.services.registry.load(self.ana.path.split("/")[2])
        self.seats = [seat.id for seat in player_seats(self.live.table, self.live.game)]
        self.ana.submit(self.ana.path, name="Ana", seat=self.seats[0])
        self.invite = self.ana.link("invite").rsplit("/", 1)[1]
        self.tom.join(self.invite, "Tom", self.seats[1])
        self.ids = {member.name: member.id for member in self.live.table.people.members}

    def play(self, until):
        """As the computer would, from each player's own page."""
        rng, live = Random(0), self.live
        while not until():
            player = self.ana if live.status.waiting[0].seat == self.seats[0] else self.tom
            player.do(**next_move(live, rng))


def sample_with_pieces(ruleset):
    """A game's first sample, except at the open table, where that one is empty."""
    return "cellar" if ruleset == "open" else next(iter(installed_games()[ruleset].rules.samples))


def next_seat(live, rng):
    """Whoever is awaited. In a freeform game anyone may act, so it is any seat that has a piece."""
    rules = live.game.rules
    if not rules.freeform:
        return live.status.waiting[0].seat
    view = live.view(GM)
    return rng.choice(sorted(set(rules.owners(view).values())) or [rules.seats(view)[0].id])


def next_move(live, rng, seat=None):
    """The computer's choice for a seat, as it is sent. In a freeform game, that is any of the seat's offers."""
    return msgspec.to_builtins(bot_command(live.game, live.table.game, seat or next_seat(live, rng), rng))


def add_scene(group, **fields):
    """Returns its id."""
    group.gm.do(type="save_scene", **fields)
    return f"s{group.live.seq}"


def scene_states(table):
    return {scene["id"]: scene["state"] for scene in table.get().json["scenes"]}
