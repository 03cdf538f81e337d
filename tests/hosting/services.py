"""Real programs on loopback: Fraytable, PostgreSQL and nginx, and small clients for them."""

import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest
import requests
import socketio

FRAYTABLE = [sys.executable, "-m", "webapp"]


def program(name, *places):
    """`.ci/run` installs them all, and there a missing one fails the test."""
    found = shutil.which(name) or next(
        (str(path) for place in places for path in Path("/").glob(f"{place}/{name}")), None
    )
    if found is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(condition, seconds=40, pause=0.02):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause)
    return result


def command_line(*arguments):
    return subprocess.run([*FRAYTABLE, *map(str, arguments)], capture_output=True, text=True, timeout=120, check=False)


class Running:
    def __init__(self, folder, *arguments, port=0, command=FRAYTABLE, **more):
        self._errors = Path(tempfile.mkdtemp(dir=folder)) / "errors.txt"
        with self._errors.open("w") as errors:
            self.process = subprocess.Popen(
                [*command, "--port", str(port), "--data-dir", str(folder), *arguments],
                stdout=subprocess.PIPE, stderr=errors, text=True, **more,
            )  # fmt: skip
        self.said = ""
        while "Tables are kept" not in self.said:
            line = self.process.stdout.readline()
            assert line, self.errors()
            self.said += line
        self.url = re.search(r"http://127\.0\.0\.1:\d+", self.said)[0]
        self.host_key = "".join(re.findall(r"Host key: (\S+)", self.said))

    def errors(self):
        return self._errors.read_text()

    def kill(self):
        if self.process.returncode is None:
            self.process.kill()
            self.process.communicate()

    def table(self, ruleset="anima"):
        headers = {"Authorization": f"Bearer {self.host_key}"}
        reply = requests.post(f"{self.url}/api/v1/tables", json={"ruleset": ruleset}, headers=headers, timeout=30)
        assert reply.status_code == 201, reply.text
        return Remote(self.url, reply.json()["id"], {**reply.json()["keys"], **reply.json()["keys"]["seats"]})


class Remote:
    def __init__(self, url, table_id, keys):
        self.url, self.id, self.keys = url, table_id, keys

    def on(self, server):
        return Remote(server.url, self.id, self.keys)

    def _ask(self, method, who, path="", **more):
        headers = {"Authorization": f"Bearer {self.keys[who]}"}
        return requests.request(
            method, f"{self.url}/api/v1/tables/{self.id}{path}", headers=headers, timeout=40, **more
        )

    def get(self, who="gm", **query):
        return self._ask("GET", who, params=query).json()

    def post(self, who, id=None, /, **command):
        return self._ask("POST", who, "/commands", json={"id": id or secrets.token_hex(8), "command": command})

    def do(self, who, /, **command):
        reply = self.post(who, **command)
        assert reply.status_code == 200, reply.text
        return reply.json()["seq"]

    def log(self):
        entries = page = self.get()["log"]
        while page := self.get(before=page[0]["seq"])["log"]:
            entries = page + entries
        return entries

    def listen(self, who):
        return Listener(self, who)


class Listener:
    def __init__(self, table, who):
        self.pushes, self.gestures, self.client = [], [], socketio.Client(reconnection=False, handle_sigint=False)
        self.client.on("push", self.pushes.append)
        self.client.on("gesture", self.gestures.append)
        self.client.connect(
            f"{table.url}?table={table.id}",
            socketio_path=f"{urlsplit(table.url).path}/socket.io",
            auth={"table": table.id, "key": table.keys[who]},
            transports=["websocket"],
            wait_timeout=30,
        )
        self.client.emit("sync")
        eventually(lambda: self.pushes)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        websocket = self.client.eio.ws
        self.client.disconnect()
        websocket.shutdown()

    def _in_order(self):
        # The client hands each message to a thread of its own.
        return sorted(self.pushes, key=lambda push: push["n"])

    def region(self, name):
        return [push["regions"][name] for push in self._in_order() if name in push["regions"]][-1]

    @property
    def log(self):
        return "".join(push.get("log", "") for push in self._in_order())


class Postgres:
    def __enter__(self):
        self._control = program("pg_ctl", "usr/lib/postgresql/*/bin")
        self.folder, self.port = tempfile.mkdtemp(prefix="fraytable-pg-"), free_port()
        # It refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self.folder, self._user)
        self._run("init", "-o", "--auth=trust --username=test --no-sync --encoding=UTF8 --locale=C")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        self._run("start", "-l", f"{self.folder}/log", "-o", f"-h 127.0.0.1 -p {self.port} -k {self.folder}")

    def stop(self):
        self._run("stop", "-m", "immediate")

    def new_database(self):
        name, server = f"t{secrets.token_hex(4)}", f"postgresql://test@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"

    def _run(self, *arguments):
        command = [self._control, "-w", "-D", f"{self.folder}/data", *arguments]
        subprocess.run(command, user=self._user, cwd=self.folder, stdout=subprocess.DEVNULL, check=True)
