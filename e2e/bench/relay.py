"""The floor for the load benchmark: the same stack and the same POST, one flushed row, and 200 bytes to each viewer."""

from gevent import monkey

monkey.patch_all()

import itertools  # noqa: E402
import sys  # noqa: E402
from collections import defaultdict  # noqa: E402

from flask import Flask, request  # noqa: E402
from flask_socketio import SocketIO, join_room  # noqa: E402
from gevent.threadpool import ThreadPool  # noqa: E402
from sqlalchemy import insert  # noqa: E402

from webapp.server.serving import Server  # noqa: E402
from webapp.storage.database import Database  # noqa: E402
from webapp.storage.schema import settings  # noqa: E402

app, steps = Flask(__name__), defaultdict(lambda: itertools.count(2))
io = SocketIO(app, async_mode="gevent", async_handlers=False, manage_session=False, ping_interval=10, ping_timeout=15)
database, row = Database(f"sqlite:///{sys.argv[-1]}/relay.sqlite3", ThreadPool(1).apply), insert(settings)


@io.on("connect")
def connect(auth):
    join_room(auth["table"])


@io.on("sync")
def sync():
    io.emit("push", {"seq": 1}, to=request.sid)


@app.post("/api/v1/tables/<table>/commands")
def command(table):
    seq = next(steps[table])
    database.write((row, {"name": f"{table} {seq}", "value": request.get_data(as_text=True)}))
    io.emit("push", {"seq": seq, "text": "x" * 180}, to=table)
    return {"seq": seq}


server = Server(("127.0.0.1", 0), app, log=None, backlog=1024)
server.start()
print(f"http://127.0.0.1:{server.server_port}", flush=True)
server.serve_forever()
