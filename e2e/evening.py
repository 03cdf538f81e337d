"""Several screens at one table, compared after every step."""

PUBLIC_FACE = """(selector) => [...document.querySelectorAll(selector)].map((part) =>
  [part.textContent, part.ariaLabel, part.dataset.tile, part.dataset.facing].join(" ").replace(/\\s+/g, " "))"""


class Evening:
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
