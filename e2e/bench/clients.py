"""The pages at a benchmark's table. Each asks the server for what a browser would, by a compressed WebSocket.

They speak Socket.IO's framing themselves, since its own client would take more of the machine than the server does.
"""

import asyncio
import re
import time
from itertools import count
from urllib.parse import urlencode

import msgspec

PATIENCE = 60
_ACTOR = re.compile(r'data-actor="([^"]+)" data-rank="(\d)"')
_STANDING = ("heading", "banner", "undo", "questions")
_FRAME = re.compile(r"4(\d)(\d*)")


class Push(msgspec.Struct):
    seq: int
    regions: dict[str, msgspec.Raw] = {}


_EVENT = msgspec.json.Decoder(tuple[str, msgspec.Raw])
_PUSH = msgspec.json.Decoder(Push)


class Page:
    """`panes` are those that it keeps open on the piece whose turn it is: "overlay" on a map, and "sheet"."""

    def __init__(self, table_id, key, *, gm_screen=False, panes=()):
        self.table_id, self.key, self.gm_screen, self.panes = table_id, key, gm_screen, panes
        self.seq = 0
        # When the push of each step came, and how many bytes each took on the wire.
        self.arrivals, self.sizes = {}, []
        self._ids, self._replies, self._received = count(1), {}, 0
        self._piece, self._pushed, self._standing = None, asyncio.Event(), {}

    async def connect(self, http, url):
        address = f"{url}/socket.io/?EIO=4&transport=websocket&table={self.table_id}"
        self._socket = await http.ws_connect(address, compress=15, max_msg_size=0)
        await self._socket.receive()
        await self._socket.send_str("40" + _json({"table": self.table_id, "key": self.key}))
        greeting = await self._socket.receive_str()
        assert greeting.startswith("40"), greeting
        self._count_bytes(self._socket._conn.protocol)
        self._piece, self.seq = None, 0
        self._reader = asyncio.create_task(self._read())
        await self._socket.send_str("42" + _json(["sync", {"gm_screen": self.gm_screen}]))
        await self.reach(1)

    async def close(self):
        await self._socket.close()
        await self._reader

    async def ask(self, event, message):
        """Raises ConnectionError if the socket closes first."""
        number, reply = next(self._ids), asyncio.get_running_loop().create_future()
        await self._socket.send_str(f"42{number}{_json([event, message])}")
        self._replies[number] = reply
        return await asyncio.wait_for(reply, PATIENCE)

    async def fill_in(self, move):
        for form in move.forms:
            drawn = await self.ask("pane", {"name": "compose", "serial": 1, "form": form})
            assert drawn["status"] == 200, drawn

    async def send(self, move, command_id):
        fields = {"id": command_id, "command": _json(move.command), **({"offer": move.offer} if move.offer else {})}
        return await self.ask("command", urlencode(fields))

    async def reach(self, seq):
        async with asyncio.timeout(PATIENCE):
            while self.seq < seq:
                if self._reader.done():
                    raise ConnectionError
                self._pushed.clear()
                await self._pushed.wait()

    async def is_stale(self):
        """Whether the parts that say where the game stands differ from those of a page that starts afresh."""
        had, self.seq = dict(self._standing), 0
        await self._socket.send_str("42" + _json(["sync", {"gm_screen": self.gm_screen}]))
        await self.reach(1)
        return had != self._standing

    def _count_bytes(self, protocol):
        passed_on = protocol.data_received

        def counted(data):
            self._received += len(data)
            passed_on(data)

        protocol.data_received = counted

    async def _read(self):
        try:
            async for message in self._socket:
                if message.data == "2":
                    await self._socket.send_str("3")
                elif isinstance(message.data, str) and (frame := _FRAME.match(message.data)):
                    await self._take(frame[1], frame[2], message.data[frame.end() :])
        except ConnectionError:
            pass
        finally:
            self._pushed.set()
            for reply in self._replies.values():
                if not reply.done():
                    reply.set_exception(ConnectionError())
            self._replies.clear()

    async def _take(self, kind, number, body):
        size, self._received = self._received, 0
        if kind == "3" and (reply := self._replies.pop(int(number), None)) and not reply.done():
            reply.set_result(next(iter(msgspec.json.decode(body)), None))
        elif kind == "2" and (event := _EVENT.decode(body))[0] == "push":
            push = _PUSH.decode(event[1])
            if self.seq and push.seq > self.seq:
                self.arrivals[push.seq] = time.perf_counter()
                self.sizes.append(size)
            self.seq = push.seq
            self._standing |= {name: bytes(push.regions[name]) for name in _STANDING if name in push.regions}
            self._pushed.set()
            if self.panes and (dock := push.regions.get("actors") or push.regions.get("actions")):
                await self._follow_the_turn(msgspec.json.decode(dock))

    async def _follow_the_turn(self, html):
        ranked = sorted(_ACTOR.findall(html), key=lambda actor: actor[1])
        piece = ranked[0][0] if ranked else ""
        if piece != self._piece:
            self._piece = piece
            for name in self.panes:
                form = urlencode({"piece": piece}) if piece or name == "sheet" else None
                await self._socket.send_str(f"42{next(self._ids)}{_json(['pane', {'name': name, 'form': form}])}")


class Table:
    """The GM has the GM screen open, and the first player the Sheet tab. `bare` pages only send and listen."""

    def __init__(self, script, *, bare=False):
        self.script, self.bare, self.pages = script, bare, {}
        for place, (role, key) in enumerate(script.viewers):
            panes = ["overlay"] * (script.mapped and role != "display") + ["sheet"] * (place == 1)
            self.pages[key] = Page(script.table, key, gm_screen=role == "gm", panes=() if bare else panes)
        # For each move: when it was sent, and the step of the push that first showed it to its sender.
        self.played = []
        self.turned_away = 0

    async def connect(self, http, url):
        await asyncio.gather(*(page.connect(http, url) for page in self.pages.values()))

    async def close(self):
        await asyncio.gather(*(page.close() for page in self.pages.values()))

    async def play(self, number):
        """One move of the script, until its sender sees it."""
        move = self.script.moves[number]
        sender = self.pages[move.key]
        if not self.bare:
            await sender.fill_in(move)
        sent = time.perf_counter()
        # One that is turned away is sent again, and its wait counts.
        while (reply := await sender.send(move, number)) and reply["status"] == 503:
            self.turned_away += 1
            await asyncio.sleep(reply["retry_after"])
        assert reply and reply["status"] == 200, reply  # noqa: PT018
        await sender.reach(reply["seq"])
        self.played.append((sent, sender.seq))

    def times(self):
        """From each click's send to the last viewer's update. A viewer for whom nothing changed is sent none."""
        pages = self.pages.values()
        return [max(page.arrivals.get(seq, 0) for page in pages) - sent for sent, seq in self.played]


def _json(value):
    return msgspec.json.encode(value).decode()
