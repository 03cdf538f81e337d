"""The floor for the load benchmark: the same stack with no rules, one flushed row, and 200 bytes to each viewer.

It has every gain in transport that the product has: commands by socket, shared flushes, and one encoding for all.
"""

from gevent import monkey

monkey.patch_all()

import itertools  # noqa: E402
import sys  # noqa: E402
from collections import defaultdict  # noqa: E402

from flask import Flask  # noqa: E402
from flask_socketio import SocketIO  # noqa: E402
from gevent.threadpool import ThreadPool  # noqa: E402
from sqlalchemy import insert  # noqa: E402

from webapp.live.wire import FastJson, Wire  # noqa: E402
from webapp.server.serving import Server, allow_many_sockets, tune_collector  # noqa: E402
from webapp.storage.database import Database  # noqa: E402
from webapp.storage.schema import settings  # noqa: E402

app, steps, tables = Flask(__name__), defaultdict(lambda: itertools.count(2)), {}
io = SocketIO(
    app,
    async_mode="gevent",
    async_handlers=False,
    manage_session=False,
    ping_interval=10,
    ping_timeout=15,
    json=FastJson,
)
# For its leaner compression.
Wire(io)
database, row = Database(f"sqlite:///{sys.argv[-1]}/relay.sqlite3", ThreadPool(1).apply), insert(settings)


@io.server.on("connect")
def connect(sid, _environ, auth):
    tables[sid] = auth["table"]
    io.server.enter_room(sid, auth["table"])


@io.server.on("sync")
def sync(sid, _wanted):
    io.server.emit("push", {"seq": 1}, to=sid, ignore_queue=True)


@io.server.on("command")
def command(sid, body):
    table = tables[sid]
    seq = next(steps[table])
    database.write((row, {"name": f"{table} {seq}", "value": body}))
    io.server.emit("push", {"seq": seq, "text": "x" * 180}, to=table, ignore_queue=True)
    return {"status": 200, "seq": seq}


allow_many_sockets()
server = Server(("127.0.0.1", 0), app, log=None, backlog=1024)
server.start()
tune_collector()
print(f"http://127.0.0.1:{server.server_port}", flush=True)
server.serve_forever()
