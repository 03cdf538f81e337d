"""The open table's quick menu, sheet and turn order."""

from playwright.sync_api import expect

from e2e.pages.open_board import OpenBoard


class OpenPanels:
    def __init__(self, person):
        self.person, self.page, self.board = person, person.page, OpenBoard(person)
        self.menu = self.page.locator("#token-menu")
        self.sheet = self.page.locator(".token-sheet")
        self.strip = self.page.locator("#turn-strip")

    def select(self, name):
        self.board.click(name)
        expect(self.menu.get_by_role("heading")).to_contain_text(name)

    def press(self, label, within=None):
        """A button that makes a step."""
        button = self.person.button(label, within or self.menu)
        button.wait_for()
        self.person.send(button)

    def field(self, label, within=None):
        return (within or self.menu).get_by_label(label, exact=True).locator("visible=true").and_(self._fields)

    def enter(self, label, text, within=None):
        """Types in a field that saves by itself."""
        field, before = self.field(label, within), self.person.seq
        field.fill(str(text))
        field.press("Enter")
        self.person.reach(before + 1)

    def open_sheet(self, name):
        self.select(name)
        self.person.button("Sheet", self.menu).click()
        expect(self.sheet.get_by_role("heading", level=2)).to_have_text(name)

    def unfold(self, label):
        summary = self.sheet.locator("summary", has_text=label)
        if summary.locator("..").get_attribute("open") is None:
            summary.click()
        return summary.locator("..")

    def add_number(self, name, value):
        form = self.unfold("Add or change numbers").locator(".adding")
        form.get_by_label("New number").fill(name)
        form.get_by_label("Value").fill(str(value))
        self.press("Add the number", form)

    def save_roll(self, name, dice):
        form = self.unfold("Add a roll")
        form.get_by_label("New roll").fill(name)
        form.get_by_label("Dice").fill(dice)
        self.press("Save the roll", form)

    def put_marker(self, name, lasts="until it is taken off"):
        self.person.button("Marker", self.menu).click()
        self.menu.get_by_label("Lasts").select_option(label=lasts)
        self.press(name)

    def open_order(self):
        self.page.locator("#order-toggle").click()
        expect(self.menu.get_by_role("heading")).to_have_text("Turn order")

    def apply_last_roll(self, how, name):
        """Points at the token, and gives the total."""
        button, before = self.person.log.locator("[data-total]").last, self.person.seq
        total = int(button.get_attribute("data-total"))
        button.click()
        way = self.menu.locator("[data-how]", has_text=how)
        way.click()
        expect(way).to_have_attribute("aria-pressed", "true")
        self.board.click(name)
        self.person.reach(before + 1)
        return total

    @property
    def _fields(self):
        return self.page.locator("input, select, textarea")
