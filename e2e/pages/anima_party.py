"""Anima Prime's Party page, as a player or the GM clicks through it."""

import re

from playwright.sync_api import expect


def start_campaign(gm, server, button="Start a campaign"):
    gm.page.goto(server.url)
    form = gm.page.locator("form", has=gm.page.locator("input[name=ruleset][value=anima]"))
    gm.button(button, form).click()
    return gm.live()


def join_with_no_seat(player, invite, name):
    """For a table with no free seat."""
    player.page.goto(invite)
    player.page.get_by_label("Your name").fill(name)
    player.button("Join the table").click()
    return player.live()


class PartyPage:
    def __init__(self, person):
        self.person = person
        # Buttons and choices that `make_character` has clicked.
        self.taps = 0

    def open(self):
        panel = self.person.campaign("Party")
        expect(panel.get_by_role("heading", name="Characters", exact=True)).to_be_visible()
        return panel

    def card(self, name):
        return self.open().get_by_role("article", name=name, exact=True)

    def number(self, name, label):
        """Such as "Powers" or "Picks"."""
        return self.card(name).locator(".numbers div", has_text=label).locator("dd")

    def make_character(self, name, package="Duellist", passion="Anger", seed=""):
        """By the shortest way: suggestions for the traits and skills, and a package as it comes."""
        panel = self.open()
        self.tap(self.button("Make a character"))
        self.at_step("Name")
        panel.get_by_label("Name", exact=True).and_(panel.locator("input")).fill(name)
        self.next("Passion")
        self.tap(panel.get_by_role("radio", name=re.compile(f"^{passion}")))
        self.next("Traits and skills")
        for suggestion in ("Stubborn", "Curious", "Loyal", "Swordplay", "Acrobatics", "Sorcery"):
            self.tap(self.button(suggestion))
        self.next("Powers")
        self.tap(chosen := self.button(re.compile(f"^{package}")))
        expect(chosen).to_have_attribute("aria-pressed", "true")
        if self.button("Weapon and eidolons").count():
            self.next("Weapon and eidolons")
        self.next("Story")
        if seed:
            panel.get_by_label("Story seed").fill(seed)
        self.next("Finish")
        self.tap(self.button("Join the party"))
        expect(panel.get_by_role("article", name=name, exact=True).locator(".numbers")).to_be_visible()

    def write_seed(self, owner, text):
        """`owner` is a character's name, "Group" or "Setting"."""
        seed = self.seed(owner)
        seed.locator("summary", has_text=re.compile("Write|Reword")).click()
        seed.locator("textarea[name=text]").fill(text)
        self.person.send(self.button("Save the seed", seed))

    def resolve_seed(self, owner, outcome=""):
        seed = self.seed(owner)
        seed.get_by_text("Resolve the seed").click()
        seed.get_by_label("How it ended").fill(outcome)
        self.person.send(self.button("Resolve", seed))

    def spend_pick(self, name, power, element=""):
        self.button("Spend a pick", self.card(name)).click()
        panel = self.person.page.locator("#campaign")
        row = panel.locator(f'li[aria-label="{power}"]')
        panel.locator("details", has=self.person.page.locator(f'li[aria-label="{power}"]')).locator("summary").click()
        self.person.send(self.button(f"Add {element}".strip(), row))
        expect(panel.get_by_role("article", name=name, exact=True)).to_be_visible()

    def grant_pick(self, name):
        self.button("Grant or swap", self.card(name)).click()
        self.person.send(self.button("Grant a pick"))

    def set_attendance(self, name, present):
        self.person.send(self.button("Return to the party" if present else "Mark absent", self.card(name)))

    def open_scene(self, text=""):
        self.open().get_by_label("What the scene is about").fill(text)
        self.person.send(self.button("Open a character scene"))

    def close_scene(self):
        self.person.send(self.button("Close the scene and give benefits", self.open()))

    def take_benefit(self, name, benefit):
        """A character who could take only one is given it unasked."""
        self.person.send(self.button(benefit, self.open().get_by_role("region", name=f"{name}’s benefit")))

    def seed(self, owner):
        if owner in ("Group", "Setting"):
            return self.open().get_by_role("group", name=f"{owner} seed", exact=True)
        return self.card(owner).get_by_role("group", name="Seed", exact=True)

    def button(self, name, within=None):
        return self.person.button(name, within or self.person.page.locator("#campaign"))

    def tap(self, target):
        target.click()
        self.taps += 1

    def next(self, step):
        self.tap(self.button("Next"))
        self.at_step(step)

    def at_step(self, step):
        heading = self.person.page.get_by_role("heading", name=re.compile(rf"^Step \d of \d: {step}$"))
        expect(heading).to_be_visible()
