"""Kills a busy server at random moments. The benchmark does it 100 times, and the tests a few."""

import itertools
import threading
import time
from collections import Counter
from random import Random

import requests

from tests.hosting.services import Running, eventually

TABLES = 4


def survive(folder, kills):
    """Returns how many commands were acknowledged, having checked that each is stored once and at its number."""
    rng, server, serial = Random(0), Running(folder), itertools.count()
    tables = [
        server.table(ruleset)
        for ruleset in itertools.islice(itertools.cycle(("anima", "tactics", "confrontation")), TABLES)
    ]
    acknowledged, unanswered, faults = {table.id: {} for table in tables}, {}, []

    def work(table):
        while True:
            try:
                # A command that got no answer is sent again under its id, as a page would.
                if table.id not in unanswered:
                    n, offers = next(serial), table.get(before=0)["offers"]
                    move = (
                        offers[n % len(offers)]["command"] if offers and n % 2 else {"type": "say", "text": f"line {n}"}
                    )
                    unanswered[table.id] = (f"id {n}", move)
                reply = table.post("gm", unanswered[table.id][0], **unanswered[table.id][1])
            except requests.RequestException:
                return None
            if reply.status_code != 200:
                return faults.append(reply.text)
            acknowledged[table.id][reply.json()["seq"]] = unanswered.pop(table.id)

    try:
        for _ in range(kills):
            before = sum(map(len, acknowledged.values()))
            workers = [threading.Thread(target=work, args=(table.on(server),)) for table in tables]
            for worker in workers:
                worker.start()
            eventually(lambda before=before: faults or sum(map(len, acknowledged.values())) > before + TABLES)
            time.sleep(rng.uniform(0, 0.4))
            server.kill()
            for worker in workers:
                worker.join()
            assert (faults, server.errors()) == ([], "")
            server = Running(folder)
        for table in (table.on(server) for table in tables):
            _check(table, acknowledged[table.id], table.id in unanswered)
    finally:
        server.kill()
    return sum(map(len, acknowledged.values()))


def _check(table, acknowledged, one_unanswered):
    last = table.get(before=0)["seq"]
    assert sorted(acknowledged) == list(range(2, 2 + len(acknowledged)))
    assert 0 <= last - 1 - len(acknowledged) <= one_unanswered
    said = Counter(entry["text"] for entry in table.log())
    for seq, (command_id, command) in acknowledged.items():
        assert command["type"] != "say" or said[command["text"]] == 1
        # Only a stored receipt for this very command gives this answer.
        assert table.post("gm", command_id, **command).json() == {"seq": seq}
    assert table.get(before=0)["seq"] == last
