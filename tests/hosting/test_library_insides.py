"""What webapp/live assumes of the insides of other libraries. Their versions are bounded in pyproject.toml."""

import json
import zlib
from contextlib import closing

import gevent
import pytest
from gevent import socket
from jinja2 import DictLoader
from wsproto import ConnectionType, WSConnection, events
from wsproto.extensions import PerMessageDeflate

from tests.webapp.kit import Site
from webapp.live import wire
from webapp.render.environment import TemplateEnvironment
from webapp.server.serving import Server

POLLING = "/socket.io/?EIO=4&transport=polling"


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path)
    with gevent.Timeout(60):
        yield site
    site.database.close()


def polling_session(site, table):
    sid = json.loads(site.http.get(POLLING).text[1:])["sid"]
    greeting = "40" + json.dumps({"table": table.id, "key": table.keys["wren"]})
    assert site.http.post(f"{POLLING}&sid={sid}", data=greeting).status_code == 200
    assert site.http.get(f"{POLLING}&sid={sid}").text.startswith("40")
    return sid


class Upgraded:
    """A WebSocket that takes over from polling and offers compression, as a browser's does."""

    def __init__(self, raw, sid):
        self.raw, self._protocol = raw, WSConnection(ConnectionType.CLIENT)
        target = f"/socket.io/?EIO=4&transport=websocket&sid={sid}"
        raw.sendall(self._protocol.send(events.Request("localhost", target, extensions=[PerMessageDeflate()])))
        self._events = self._read()
        assert isinstance(next(self._events), events.AcceptConnection)
        self.send("2probe")
        assert self.receive() == "3probe"
        self.send("5")

    def send(self, text):
        self.raw.sendall(self._protocol.send(events.TextMessage(text)))

    def receive(self):
        text = ""
        for event in self._events:
            text += event.data
            if event.message_finished:
                return text
        return None

    def _read(self):
        while data := self.raw.recv(65536):
            self._protocol.receive_data(data)
            yield from self._protocol.events()


@pytest.fixture
def upgrade(site):
    server = Server(("127.0.0.1", 0), site.app, log=None)
    server.start()
    with closing(socket.create_connection(server.address)) as raw:
        yield lambda sid: Upgraded(raw, sid)
    server.stop()


def test_pushes_are_compressed_with_a_small_window_and_can_be_read(site, upgrade, monkeypatch):
    settings, compressor = [], zlib.compressobj
    monkeypatch.setattr(zlib, "compressobj", lambda *given: settings.append(given) or compressor(*given))
    page = upgrade(polling_session(site, site.table()))
    page.send('42["sync"]')
    assert "Wren" in next(message for message in iter(page.receive, None) if message.startswith('42["push"'))
    assert (1, zlib.DEFLATED, -13, 5) in settings


def test_a_page_that_has_upgraded_and_falls_behind_has_its_connection_cut(site, upgrade, monkeypatch):
    page = upgrade(polling_session(site, site.table()))
    monkeypatch.setattr(wire, "MAX_UNSENT", 0)
    page.send('42["sync"]')
    # A polite close would send Engine.IO's "1" or a closing frame first, behind all that is unread. "6" is no message.
    assert set(iter(page.receive, None)) <= {"6"}


def test_a_page_that_has_stopped_polling_is_dropped(site, monkeypatch):
    monkeypatch.setattr(wire, "MAX_UNSENT", 5)
    table = site.table()
    url = f"{POLLING}&sid={polling_session(site, table)}"
    site.http.post(url, data='42["sync"]')

    def is_watching_after(lines):
        for _ in range(lines):
            table.do("gm", type="say", text="Hello")
            gevent.sleep(0.01)
        return site.services.registry.load(table.id).listener is not None

    assert (is_watching_after(2), is_watching_after(10)) == (True, False)


def test_jinja_asks_the_environment_for_each_field():
    template = TemplateEnvironment().from_string("{{ bag.items }} {{ word.upper() }}")
    assert template.render(bag={"items": 3}, word="rope") == "3 ROPE"


def test_templates_share_the_globals_and_a_render_leaves_them_alone():
    templates = TemplateEnvironment(loader=DictLoader({"page": "{% set own = 1 %}{{ LATE }} {{ given }}"}))
    page = templates.get_template("page")
    templates.globals["LATE"] = "late"
    before = dict(templates.globals)
    assert (page.render(given="given"), page.globals is templates.globals) == ("late given", True)
    assert templates.globals == before
