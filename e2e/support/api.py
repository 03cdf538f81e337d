"""A table's API, called with one key from a person's browser."""

from e2e.support.harness import Person


class Api:
    def __init__(self, person: Person, server, table, key):
        self.request, self.header = person.context.request, {"Authorization": f"Bearer {key}"}
        self.url, self.sent = f"{server.url}/api/v1/tables/{table}", 0

    def get(self):
        return self.request.get(self.url, headers=self.header)

    def post(self, command):
        self.sent += 1
        return self.request.post(
            f"{self.url}/commands", data={"id": self.sent, "command": command}, headers=self.header
        )
