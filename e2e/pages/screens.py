"""Several screens at one table, compared after every step."""

from tests.hosting.services import eventually

PUBLIC_FACE = """(selector) => [...document.querySelectorAll(selector)].map((part) =>
  [part.textContent, part.ariaLabel, part.dataset.tile, part.dataset.facing].join(" ").replace(/\\s+/g, " "))"""


class Screens:
    # The parts of the board that every screen must agree on.
    public = ""

    def __init__(self, gm, players, display):
        self.gm, self.players = gm, players
        self.screens = [gm, *players, display]

    def agree(self):
        seq = max(screen.seq for screen in self.screens)
        for screen in self.screens:
            screen.reach(seq)
        first, *others = [s.page.evaluate(PUBLIC_FACE, f"#heading, .entry, {self.public}") for s in self.screens]
        for other in others:
            assert other == first

    def click(self, person, button):
        person.send(button)
        self.agree()

    def logged(self, words):
        return self.gm.log.get_by_text(words).count() > 0

    def mover(self):
        return next(person for person in (*self.players, self.gm) if "Your move" in person.banner.inner_text())


def switch_the_computer(person, on):
    """For every seat that this person may hand over."""
    person.tab("Seats")
    for switch in person.button("Computer", person.page.locator("#seats")).all():
        if (switch.get_attribute("aria-pressed") == "true") != on:
            person.send(switch)


def let_the_computer_finish(host, *guests):
    """The pages are left until the game is over, since drawing a move costs more than making it."""
    pages = {person: person.page.url for person in (*guests, host)}
    for person in pages:
        switch_the_computer(person, on=True)
    if host.button("Instant").get_attribute("aria-pressed") != "true":
        host.send("Instant")
    for person in pages:
        person.page.goto("about:blank")
    eventually(lambda: "Watch the replay" in host.context.request.get(pages[host]).text(), seconds=240, pause=0.5)
    for person, url in pages.items():
        switch_the_computer(person.open(url), on=False)
        person.tab("Log")
