"""The open table's board, used by pointing. Places are in the map's own units."""

from playwright.sync_api import expect

from e2e.support.api import Api

_TO_SCREEN = """([x, y]) => {
  const point = new DOMPoint(x, y).matrixTransform(document.getElementById("scaled").getScreenCTM());
  return [point.x, point.y];
}"""


class OpenTable:
    """Made and set up through the API, by the GM."""

    def __init__(self, server, person, scenario="blank"):
        self.server, self.person = server, person
        gm = person()
        made = gm.context.request.post(f"{server.url}/api/v1/tables", data={"ruleset": "open", "scenario": scenario})
        table = made.json()
        self.keys = {**table["keys"], **table["keys"]["seats"]}
        self.api = Api(gm, server, table["id"], self.keys["gm"])
        self.gm = OpenBoard(gm.open(f"{server.url}/join/{self.keys['gm']}"))

    def do(self, type, **fields):
        before = self.gm.person.seq
        reply = self.api.post({"type": type, **fields})
        assert reply.ok, reply.text()
        self.gm.person.reach(before + 1)

    def board_of(self, key, **device):
        """`key` is a seat, or "display"."""
        return OpenBoard(self.person(**device).open(f"{self.server.url}/join/{self.keys[key]}"))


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

    def tool(self, name):
        """Opens its panel."""
        summary = self.page.locator("#board-tools summary", has_text=name)
        summary.click()
        expect(summary.locator("..")).to_have_attribute("data-ui-ready", "")
        return summary.locator("..")

    def expect_selected(self, *names):
        expect(self.page.locator(".token[data-ui-selected]")).to_have_count(len(names))
        for name in names:
            expect(self.token(name)).to_have_attribute("data-ui-selected", "")

    def expect_shown_near(self, name, place):
        """Where it is drawn, which during a drag is not where the server has it."""
        self.page.wait_for_function(
            """([token, [x, y]]) => {
              const box = token.querySelector(".disc").getBoundingClientRect();
              return Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y) < 3;
            }""",
            arg=[self.token(name).element_handle(), self.on_screen(place)],
        )

    def expect_at(self, name, place):
        expect(self.token(name)).to_have_attribute("data-at", ",".join(str(float(length)) for length in place))
