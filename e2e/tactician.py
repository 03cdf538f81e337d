"""Pointing at the grid board."""

import re

from playwright.sync_api import expect

# Where a tile is on the screen, by the page's own camera.
WHERE = """async (tile) => {
  const { centreOf } = await import("/static/js/grid/camera.js");
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const box = document.getElementById("viewport").getBoundingClientRect();
  const [x, y] = centreOf(tile);
  return [box.x + x, box.y + y];
}"""
LIT = """async (what) => (await import("/static/js/grid/marks.js")).lit.overlay[what] ?? []"""


def unit(person, name):
    return person.page.locator("#units").get_by_role("button", name=re.compile(f"^{name},"))


def where(person, tile):
    return person.page.evaluate(WHERE, list(tile))


def lit(person, what):
    return set(person.page.evaluate(LIT, what))


class Tile:
    """A tile, as something that `Person.send` can click."""

    def __init__(self, person, *tile):
        self.person, self.tile = person, tile

    def click(self):
        self.person.page.mouse.click(*where(self.person, self.tile))


def select(person, name):
    if person.page.locator("#brief strong").all_inner_texts() != [name] or not person.page.locator(
        f"[data-moves={name.lower()}]"
    ).is_visible():
        unit(person, name).click()
    expect(person.page.locator(f"[data-moves={name.lower()}]")).to_be_visible()


def move(person, name, *tile):
    select(person, name)
    person.send(Tile(person, *tile))
    expect(unit(person, name)).to_have_attribute("data-tile", f"{tile[0]},{tile[1]}")
