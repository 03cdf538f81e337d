"""A browser that uses its library."""

import html
import re

from tests.webapp.kit import Browser
from webapp.tables.access import digest


class Owner(Browser):
    def __init__(self, site):
        super().__init__(site)
        self.site, self.headers = site, {"X-CSRFToken": self.token, "HX-Request": "1"}

    def post(self, url, **fields):
        return self.http.post(url, data=fields, headers=self.headers)

    def new(self, ruleset, kind, source="", **more):
        reply = self.post(f"/library/{ruleset}/new/{kind}", source=source, **more)
        assert reply.status_code == 200, reply.text
        return Thing(self, reply.text)

    def send_file(self, data, ruleset="anima"):
        return self.http.post(f"/library/{ruleset}/import?name=file", data=data, headers=self.headers)

    def add_file(self, data, tab="anima", **choices):
        reply = self.send_file(data, tab)
        assert reply.status_code == 200, reply.text
        assert "Nothing has been added yet" in self.http.get(reply.text).text
        added = self.post(reply.text, add="", **choices)
        assert added.status_code == 303, added.text
        return Thing(self, added.location)

    def names(self, ruleset):
        return re.findall(r"<strong>(.*?)</strong>", html.unescape(self.http.get(f"/library/{ruleset}").text))


class Thing:
    def __init__(self, owner, url):
        self.owner, self.url, self.id = owner, url, url.split("?")[0].rsplit("/", 1)[1]

    def page(self, at=""):
        return html.unescape(self.owner.http.get(f"/library/items/{self.id}?at={at}").text)

    def try_edit(self, do, at="", layout=None, **more):
        layout = int(re.search(r'data-layout="(\d+)"', self.page())[1]) if layout is None else layout
        body = {"do": do, "at": at, "layout": layout, **more}
        return self.owner.http.post(f"/library/items/{self.id}/edits", json=body, headers=self.owner.headers)

    def edit(self, do, at="", **more):
        reply = self.try_edit(do, at, **more)
        assert reply.status_code == 200, reply.text
        return reply.json

    @property
    def raw(self):
        with self.owner.http.session_transaction() as session:
            libraries = self.owner.site.services.libraries
            return libraries.load(libraries.used_by(digest(session["token"])), self.id)[1]

    def export(self, extension="fraytable"):
        with self.owner.http.get(f"/library/items/{self.id}/export.{extension}") as reply:
            assert reply.status_code == 200, reply.text
            return reply.data

    def delete(self):
        reply = self.owner.post(f"/library/items/{self.id}/delete")
        assert reply.status_code == 200, reply.text

    def play(self, **fields):
        reply = self.owner.post(f"/library/items/{self.id}/play", **fields)
        assert reply.status_code == 200, reply.text
        self.owner.open(reply.text)
        return self.owner.site.services.registry.load(reply.text.split("/")[2])
