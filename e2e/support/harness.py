"""A server in its own process, and people who use it by clicking."""

import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import requests
from playwright.sync_api import Error, expect

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


# Logs the replies to the page's commands. While `byRequest` is set, the page is told to use requests, not its socket.
_WATCH_COMMANDS = """
document.addEventListener("table:replied", ({ detail }) => console.debug(`replied ${detail.ok || detail.text}`));
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (frame) {
  const asked = /^42(\\d+)\\["(command|pane)"/.exec(frame);
  if (asked && window.byRequest) queueMicrotask(() => this.onmessage({ data: `43${asked[1]}[]` }));
  else send.call(this, frame);
};
"""


def as_upload(data):
    return {"name": "picture.png", "mimeType": "image/png", "buffer": data}


class Server:
    def __init__(self, data_dir, module="e2e.support.serve", cwd=None, env=None):
        self.data_dir, self.module, self.cwd, self.env = Path(data_dir), module, cwd, env
        self.port = 0
        self.start()

    def start(self):
        command = [sys.executable, "-m", self.module, "--port", str(self.port), "--data-dir", str(self.data_dir)]
        with (self.data_dir / "errors.txt").open("a") as errors:
            self.process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=errors, text=True, cwd=self.cwd, env=self.env
            )
        announced = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert announced, self.errors()
        self.url, self.port = announced[0], int(announced[1])

    def kill(self):
        if self.process.returncode is None:
            self.process.kill()
            self.process.communicate()

    def lets_anyone_host(self):
        if self.process.returncode is not None:
            return False
        try:
            return requests.post(f"{self.url}/api/v1/tables", json={"ruleset": "anima"}, timeout=30).ok
        except requests.RequestException:
            return False

    def errors(self):
        return (self.data_dir / "errors.txt").read_text()


class Person:
    """One browser of their own, with its own cookies."""

    def __init__(self, browser, **device):
        self.context = browser.new_context(**(device or LAPTOP))
        self.context.set_default_timeout(15_000)
        self.context.add_init_script(_WATCH_COMMANDS)
        self.page = self.context.new_page()
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda line: "Content Security" in line.text and self.faults.append(line.text))
        self.dock = self.page.locator(".dock")
        self.log = self.page.locator("#log")
        self.banner = self.page.locator("#banner")
        self.toast = self.page.locator("#toast")
        self.composer = self.page.locator(".composer")

    def host(self, server, scenario="The Toll Bridge"):
        self.page.goto(server.url)
        self.button(f"Start {scenario}").click()
        return self.live()

    def link(self, label):
        self.tab("Invite")
        return self.page.get_by_label(label, exact=True).input_value()

    def join(self, invite, name, seat):
        self.page.goto(invite)
        self.page.get_by_label("Your name").fill(name)
        self.page.get_by_role("radio", name=seat).check()
        self.button("Join the table").click()
        return self.live()

    def open(self, url):
        self.page.goto(url)
        return self.live()

    def overhear(self):
        """Reloads the page, and collects every byte that the server sends to this browser from then on."""
        heard = []

        def keep(request):
            if "/static/" not in request.url:
                # A reply is gone if its page was reloaded first, and that page was then never shown it.
                with suppress(Error):
                    heard.append(request.url.encode() + request.response().body())

        def listen(socket):
            socket.on("framereceived", lambda frame: heard.append(frame.encode() if isinstance(frame, str) else frame))

        self.page.on("websocket", listen)
        self.context.on("requestfinished", keep)
        self.page.reload()
        self.live()
        return heard

    def intercept(self, address, handler, **options):
        """From now on the page makes requests instead of asking by socket, so that they can be held or failed."""
        self.context.add_init_script("window.byRequest = true")
        self.page.evaluate("() => { window.byRequest = true; }")
        self.page.route(address, handler, **options)

    def screen(self, wanted=True):
        """Opens or closes the GM screen."""
        toggle = self.button("GM screen")
        if (toggle.get_attribute("aria-pressed") == "true") != wanted:
            toggle.click()
        return self.page.locator("#screen")

    def campaign(self, section):
        """Opens a section of the campaign panel."""
        panel = self.page.locator("#campaign")
        if not panel.is_visible():
            self.button("Campaign").click()
        tab = self.button(section, panel.locator("#campaign-tabs"))
        tab.click()
        expect(tab).to_have_attribute("aria-pressed", "true")
        return panel

    def row(self, name):
        return self.screen().get_by_role("listitem", name=name, exact=True)

    def more(self, name, label):
        """Finds one of the less used buttons in a row of the GM screen."""
        if self.row(name).get_attribute("data-ui-expanded") is None:
            self.button(f"More for {name}").click()
        return self.button(label, self.row(name))

    def set_number(self, name, label, value):
        cell, before = self.screen().get_by_label(f"{name}: {label}", exact=True), self.seq
        cell.fill(str(value))
        cell.press("Enter")
        self.reach(before + 1)

    def write_page(self, title, text, picture=None, folder=""):
        """Leaves the journal open at the new page."""
        self.campaign("Journal")
        self.button("New page").click()
        editor = self.page.get_by_role("form", name="Write a page")
        editor.get_by_label("Title", exact=True).fill(title)
        editor.get_by_label("Folder").fill(folder)
        editor.get_by_label("Text").fill(text)
        if picture:
            editor.get_by_label("Add a picture").set_input_files(as_upload(picture))
            expect(editor.locator("img")).to_be_visible()
        self.send("Save")
        page = self.page.get_by_role("article", name=title)
        expect(page).to_be_visible()
        return page

    def live(self):
        expect(self.page.locator("#connection")).to_have_attribute("data-state", "live", timeout=20_000)
        return self

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=isinstance(name, str))

    def tab(self, name):
        tabs = self.page.locator(".tabs")
        if not self.button(name, tabs).is_visible() and self.button("More", tabs).is_visible():
            self.button("More", tabs).click()
        self.button(name, tabs).click()

    def card(self, name):
        return self.page.locator("#board").get_by_role("article", name=name, exact=True)

    def tray(self, name, pool):
        return self.card(name).locator(f"[data-tray={pool}] b")

    @property
    def seq(self):
        return int(self.page.locator("body").get_attribute("data-seq"))

    def reach(self, seq):
        self.page.wait_for_function("(seq) => Number(document.body.dataset.seq) >= seq", arg=seq)

    def catch_up(self, seq):
        """For a step that may be secret from this page, which is then not told of it. A page that wakes asks anew."""
        self.page.evaluate("() => window.dispatchEvent(new Event('online'))")
        self.reach(seq)

    def send(self, button):
        """Clicks something that makes a step, and waits until this page shows it."""
        if isinstance(button, str | re.Pattern):
            button = self.button(button)
            # It may come with a push that is still on its way, and that push is not this step.
            button.wait_for()
        before = self.seq
        # By the console, since a step may reload the page before anything could be read from it.
        with self.page.expect_console_message(lambda line: line.text.startswith("replied ")) as reply:
            button.click()
        assert reply.value.text == "replied true"
        self.reach(before + 1)

    def compose(self, move, actor=None):
        if actor and (for_players := self.dock.get_by_label("Act for a player")).is_visible():
            for_players.check()
        if actor and self.page.locator(".actors").is_visible():
            self.button(re.compile(f"^{actor}( for .*)?$"), self.page.locator(".actors")).click()
        self.button(move, self.dock).click()
        expect(self.composer).to_be_visible()

    def choose(self, field, label):
        self.composer.get_by_role("group", name=field).get_by_label(label).check()

    def confirm(self):
        self.send("Confirm")
        expect(self.composer).to_have_count(0)

    def act(self, move, actor=None):
        self.compose(move, actor)
        self.confirm()

    def say(self, text):
        self.page.get_by_label("Chat", exact=True).fill(text)
        self.send("Send")
        expect(self.page.get_by_label("Chat", exact=True)).to_have_value("")

    def edit(self, name, section):
        """Opens a section of the GM's controls on a character's sheet."""
        self.button(name, self.row(name)).click()
        self.screen(False)
        expect(self.page.locator("#sheet h2")).to_have_text(name)
        summary = self.page.locator("#sheet summary", has_text=section)
        if summary.locator("..").get_attribute("open") is None:
            summary.click()

    def override(self, name, label):
        """Uses one of a piece's buttons on the GM screen, and goes back to the board."""
        self.send(self.more(name, label))
        self.screen(False)

    def raise_number(self, name, number, times=1):
        self.edit(name, "Change numbers")
        for _ in range(times):
            self.send(f"Raise {number}")
