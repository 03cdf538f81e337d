"""A table that is made and played through the API, with no browser."""

from itertools import count

import requests


class RemoteTable:
    def __init__(self, server, ruleset, scenario=None):
        wanted = {"ruleset": ruleset} | ({"scenario": scenario} if scenario else {})
        made = requests.post(f"{server.url}/api/v1/tables", json=wanted, timeout=30).json()
        self.server, self.keys, self._ids = server, made["keys"], count()
        self._url = f"{server.url}/api/v1/tables/{made['id']}"
        self._as_gm = {"Authorization": f"Bearer {self.keys['gm']}"}

    def link(self, role):
        return f"{self.server.url}/join/{self.keys[role]}"

    def read(self):
        return requests.get(self._url, headers=self._as_gm, timeout=30).json()

    def send(self, type, **fields):
        """As the GM. Returns the step's number."""
        body = {"id": next(self._ids), "command": {"type": type, **fields}}
        reply = requests.post(f"{self._url}/commands", json=body, headers=self._as_gm, timeout=30)
        assert reply.ok, reply.text
        return reply.json()["seq"]

    def take(self, label):
        """Makes the first move on offer whose label starts so."""
        offers = self.read()["offers"]
        matching = [offer for offer in offers if offer["label"].startswith(label)]
        assert matching, [offer["label"] for offer in offers]
        return self.send(**matching[0]["command"])
