"""Long work takes turns with other requests. These tests look at the order of events, and time nothing."""

import select
import socket
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import requests
from cachetools import LRUCache, cached

from tests.games import GAMES
from webapp import time_slices

SLOW_ODDS = "/api/v1/odds/dice?expr=100d20kh50"
# Three pieces of work that never wait, in code that may be paused. Each writes its name whenever it gets a turn.
RIVALS = """
from gevent import monkey; monkey.patch_all()
import gevent
from webapp import time_slices
time_slices.start()
__name__, turns = "engine.rivals", [""]
def work(name):
    while len(turns) < 30:
        if turns[-1] != name:
            turns.append(name)
gevent.joinall([gevent.spawn(work, name) for name in "abc"])
print("".join(turns))
"""


def test_other_requests_are_answered_in_the_middle_of_a_slow_one(serve):
    server, answered = serve(), 0
    with socket.create_connection(("127.0.0.1", urlsplit(server.url).port)) as slow, requests.Session() as other:
        other.get(f"{server.url}/healthz", timeout=30)
        slow.sendall(f"GET {SLOW_ODDS} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        while not select.select([slow], [], [], 0)[0]:
            answered += other.get(f"{server.url}/healthz", timeout=30).ok
    # One may get in before the slow one begins, and one waits for its end.
    assert answered > 3


def test_paused_work_goes_on_in_turn():
    turns = subprocess.run([sys.executable, "-c", RIVALS], capture_output=True, text=True, timeout=60, check=True)
    assert min(map(turns.stdout.count, "abc")) >= 8, turns.stdout


def rules_code(verdicts):
    """A function of the engine, which notes whether it could be paused."""
    scope = {"__name__": "engine.example", "note": lambda frame: verdicts.append(time_slices.may_pause(frame)) or 1}
    return eval("lambda *_: note(__import__('sys')._getframe())", scope)


@pytest.mark.parametrize(
    ("caller", "pausable"),
    [
        (lambda code: code(), True),
        (lambda code: cached(LRUCache(1))(code)(), True),
        (lambda code: LRUCache(1, getsizeof=code).update(key="value"), False),
    ],
    ids=["plainly", "to fill a cache", "from within a cache"],
)
def test_the_rules_are_not_paused_while_their_caller_has_shared_data_half_changed(caller, pausable):
    verdicts = []
    caller(rules_code(verdicts))
    assert verdicts == [pausable]


def test_code_that_is_not_listed_is_never_paused():
    assert not time_slices.may_pause(sys._getframe())


@pytest.mark.parametrize(
    ("module", "pausable"), [("pearl_divers", True), ("pearl_divers.rules", True), ("pearl", False)]
)
def test_a_plug_ins_code_is_paused_as_ours_is(module, pausable):
    frame = eval("__import__('sys')._getframe()", {"__name__": module})
    assert time_slices.may_pause(frame, time_slices.pausable_code([GAMES["pearls"]])) == pausable
    assert not time_slices.may_pause(frame)


def test_every_module_that_is_listed_exists():
    listed = (*time_slices._PAUSABLE, *time_slices._UNBROKEN, time_slices._UNBROKEN_PACKAGE)
    assert [name for name in listed if not (Path(name).is_absolute() or find_spec(name.rstrip(".")))] == []
