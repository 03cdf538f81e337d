"""Someone who makes things in their library."""

import json
import re

from playwright.sync_api import expect


class Author:
    def __init__(self, person, server, game):
        self.person, self.page, self.server, self.game = person, person.page, server, game
        self.problems = self.page.get_by_role("region", name="Checks")
        self.totals = self.page.get_by_role("status", name="Totals")

    def library(self):
        self.page.goto(self.server.url)
        self.page.get_by_role("link", name="Your library").click()
        self.page.get_by_role("link", name=re.compile(f"^{self.game}")).click()
        self.page.wait_for_load_state()
        return self

    def new(self, noun, source=""):
        self.library()
        self.person.button(f"New {noun}").click()
        self.pick(source)
        self.page.wait_for_url("**/items/*")
        self.page.wait_for_load_state()
        return self

    def pick(self, source):
        dialog = self.page.get_by_role("dialog")
        self.person.button(source or re.compile("^Start a blank"), dialog).first.click()
        expect(dialog).to_be_hidden()

    def saved(self):
        expect(self.page.locator("#saving")).to_have_text("Saved")

    def field(self, label, within=None):
        return (within or self.page.locator(".sheet-of-controls")).get_by_label(label, exact=True).last

    def fill(self, **values):
        for label, value in values.items():
            control = self.field(label.replace("_", " "))
            if isinstance(value, bool):
                control.set_checked(value)
            elif control.evaluate("(control) => control.tagName") == "SELECT":
                control.select_option(label=value)
            else:
                control.fill(str(value))
            self.saved()

    def add(self, noun, source=None):
        """`source` is a name to copy, "" for a blank, or None where there is no choice."""
        self.person.button(f"Add {noun}").first.click()
        if source is not None:
            self.pick(source)
        self.saved()

    def replace(self, name, source):
        self.person.button(f"Replace {name}").click()
        self.pick(source)
        self.saved()

    def open(self, name):
        self.page.get_by_role("link", name=f"Edit {name}", exact=True).click()
        self.at(name)

    def at(self, name):
        expect(self.page.locator("#title")).to_have_text(name)
        self.saved()

    def done(self, times=1):
        for _ in range(times):
            before = self.page.locator("#editor").get_attribute("data-at")
            self.person.button("Done").click()
            expect(self.page.locator("#editor")).not_to_have_attribute("data-at", before)

    def tool(self, name):
        self.person.button(name, self.page.get_by_role("toolbar")).click()

    def pixel(self, place):
        canvas = self.page.locator("#canvas")
        canvas.scroll_into_view_if_needed()
        self.page.evaluate("() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        (x, y, scale), box = json.loads(canvas.get_attribute("data-view")), canvas.bounding_box()
        return box["x"] + x + place[0] * scale, box["y"] + y + place[1] * scale

    def tap(self, *places):
        for place in places:
            self.page.mouse.click(*self.pixel(place))
            self.saved()

    def drag(self, start, end):
        self.page.mouse.move(*self.pixel(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(end), steps=6)
        self.page.mouse.up()
        self.saved()

    def upload(self, name, data):
        self.library()
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        self.page.get_by_label("Import a file").set_input_files(file)

    def start(self):
        expect(self.problems).to_contain_text("Ready to use")
        self.person.button("Start a table as its GM").click()
        return self.person.live()
