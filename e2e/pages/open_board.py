"""The open table's board, used by pointing. Places are in the map's own units."""

from playwright.sync_api import expect

_TO_SCREEN = """([x, y]) => {
  const point = new DOMPoint(x, y).matrixTransform(document.getElementById("scaled").getScreenCTM());
  return [point.x, point.y];
}"""


class OpenBoard:
    def __init__(self, person):
        self.person, self.page = person, person.page

    def token(self, name):
        return self.page.locator("#tokens").get_by_role("img", name=name, exact=True)

    def place_of(self, name):
        """As the server has it."""
        return tuple(map(float, self.token(name).get_attribute("data-at").split(",")))

    def on_screen(self, target):
        """`target` is a token's name, or a place."""
        return self.page.evaluate(_TO_SCREEN, self.place_of(target) if isinstance(target, str) else target)

    def click(self, target):
        self.page.mouse.click(*self.on_screen(target))

    def tap(self, target):
        self.page.touchscreen.tap(*self.on_screen(target))

    def carry(self, start, *way):
        """Drags, and does not let go."""
        self.page.mouse.move(*self.on_screen(start))
        self.page.mouse.down()
        for place in way:
            self.page.mouse.move(*self.on_screen(place), steps=4)

    def drag(self, start, *way):
        """Waits for the step that it makes."""
        before = self.person.seq
        self.carry(start, *way)
        self.page.mouse.up()
        self.person.reach(before + 1)

    def expect_at(self, name, place):
        expect(self.token(name)).to_have_attribute("data-at", ",".join(str(float(length)) for length in place))
