"""Pointing at the grid board."""

import re

from playwright.sync_api import expect

# Where a tile is on the screen, by the page's own camera.
WHERE = """async (tile) => {
  const board = document.querySelector("script[src$='tactics/board.js']").src;
  const { centreOf } = await import(new URL("camera.js", board));
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const box = document.getElementById("viewport").getBoundingClientRect();
  const [x, y] = centreOf(tile);
  return [box.x + x, box.y + y];
}"""
MARKS = """async () => {
  const board = document.querySelector("script[src$='tactics/board.js']").src;
  return (await import(new URL("marks.js", board))).lit;
}"""


def unit(person, name):
    return person.page.locator("#units").get_by_role("button", name=re.compile(f"^{name},"))


def where(person, tile):
    return person.page.evaluate(WHERE, list(tile))


def lit(person, what):
    return set(person.page.evaluate(MARKS)["overlay"].get(what, []))


class Tile:
    """A tile, as something that `Person.send` can click."""

    def __init__(self, person, *tile):
        self.person, self.tile = person, tile

    def click(self):
        self.person.page.mouse.click(*where(self.person, self.tile))


def select(person, name):
    moves = person.page.locator(f"[data-moves={name.lower()}]")
    expect(moves).to_be_attached()
    # A second click on the selected unit would bring up its arrows.
    if not moves.is_visible():
        unit(person, name).click()
    expect(moves).to_be_visible()


def await_lit(person, what, tile):
    person.page.wait_for_function(
        "([lit, what, tile]) => lit.overlay[what]?.includes(tile)",
        arg=[person.page.evaluate_handle(MARKS), what, tile],
    )


def begin(server, person, **second_device):
    """Mill Terraces, still deploying: a GM, Ana with Clan Heron, and Tom with Clan Adder."""
    gm = person().host(server, "Mill Terraces")
    invite = gm.link("Invite link")
    ana, tom = person().join(invite, "Ana", "Clan Heron"), person(**second_device).join(invite, "Tom", "Clan Adder")
    for earlier in (gm, ana):
        earlier.reach(tom.seq)
    return gm, ana, tom


def give_swagger(gm, clan, amount):
    gm.tab("GM")
    for _ in range(amount):
        gm.send(gm.button("Raise Swagger", gm.page.get_by_role("region", name=clan)))


def move(person, name, *tile):
    select(person, name)
    person.send(Tile(person, *tile))
    expect(unit(person, name)).to_have_attribute("data-tile", f"{tile[0]},{tile[1]}")
