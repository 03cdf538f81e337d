"""A person on a phone who never scrolls, and who notes whatever is out of sight before each tap."""

import time
from math import dist
from statistics import median

from playwright.sync_api import expect

from e2e.support.harness import PHONE

WAYS = {"upright": {"width": 390, "height": 844}, "sideways": {"width": 844, "height": 390}}
LEAST_SHARE = 0.55
# A second tap within this time and distance is part of a double tap, which the page ignores.
DOUBLE_TAP_SECONDS, DOUBLE_TAP_PIXELS = 0.45, 110
# The turn order is opened on purpose, and may lie over the map's tools until it is closed.
_PARTS = ".top, #banner, .dock, .tabs, #map-bar, #camera, #board-tools:not(:has(~ * #order-editor)), .quick, #applying"
CONTROLS = f":is({_PARTS}) :is(button, summary, label, a, select)"
TO_READ = "#next-turn, .asking > p, .choices h2, .chances, .remark, .problem"

_IN_SIGHT = """(element) => {
  const box = element.getBoundingClientRect();
  const holds = (outer) => box.left > outer.left - 1 && box.top > outer.top - 1 &&
    box.right < outer.right + 1 && box.bottom < outer.bottom + 1;
  if (!holds(new DOMRect(0, 0, innerWidth, innerHeight))) return false;
  for (let outer = element.parentElement; outer; outer = outer.parentElement) {
    if (getComputedStyle(outer).position === "fixed") break;
    if (getComputedStyle(outer).overflow === "visible") continue;
    if (!holds(outer.getBoundingClientRect())) return false;
  }
  const spots = [[0.5, 0.2], [0.5, 0.8], [0.2, 0.5], [0.8, 0.5]];
  // A prompt keeps a corner free for "Stop asking".
  const isOwn = (top) => element.contains(top) || (element.matches("p") && top?.closest(".stop-asking"));
  return spots.every(([x, y]) => isOwn(document.elementFromPoint(box.x + x * box.width, box.y + y * box.height)));
}"""
_IS_ON_THE_MAP = "([x, y]) => Boolean(document.elementFromPoint(x, y)?.closest('#tabletop, #viewport, #map-viewport'))"
_LOOK = f"""async (needed) => {{
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const isInSight = {_IN_SIGHT};
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((each) =>
    each.checkVisibility({{ visibilityProperty: true }}) && each.getBoundingClientRect().height);
  const name = (each) => (each.innerText.trim() || each.ariaLabel || each.id).slice(0, 40);
  const isTooWide = (each) => each.scrollWidth > each.clientWidth + 1;
  const parts = shown("html, .top, .board-slot, .dock, .tabs, .choices, #screen, .side > [data-panel]");
  const {{ width, height }} = document.querySelector(".board-slot").getBoundingClientRect();
  return {{
    share: shown("#screen").length ? 0 : (width * height) / (innerWidth * innerHeight),
    faults: [
      ...parts.filter(isTooWide).map((part) => `too wide: ${{part.id || part.className || part.ariaLabel}}`),
      ...shown(needed).filter((each) => !isInSight(each)).map((each) => `out of sight: ${{name(each)}}`),
      ...shown(needed).filter(isTooWide).map((each) => `cut short: ${{name(each)}}`),
    ],
  }};
}}"""


class Phone:
    """Each new fault leaves a screenshot in `pictures`."""

    def __init__(self, person, way, pictures, locale="en-GB"):
        self.person = person(**PHONE | {"viewport": WAYS[way], "locale": locale, "reduced_motion": "reduce"})
        self.page, self.pictures = self.person.page, pictures
        self.shares, self.faults = [], {}
        self._last_point, self._last_time = (0, 0), 0

    def look(self):
        # The script that fits the dock comes once the page is live.
        self.page.locator("body[data-ui-without]").wait_for()
        seen = self.page.evaluate(_LOOK, f"{CONTROLS}, {TO_READ}")
        # Upright, another tab or the GM screen takes the board's place.
        if seen["share"]:
            self.shares.append(seen["share"])
        if 0 < seen["share"] < LEAST_SHARE:
            seen["faults"].append(f"the board has {seen['share']:.1%}")
        self._note(seen["faults"])

    def tap(self, control):
        """`control` is a locator or a selector."""
        control = self.page.locator(control) if isinstance(control, str) else control
        expect(control).to_be_visible()
        self.look()
        if not control.evaluate(_IN_SIGHT):
            self._note([f"out of sight: {control.inner_text()[:40]}"])
        box = control.bounding_box()
        self._touch((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2), control.tap)

    def tap_the_map(self, point):
        self.look()
        if not self.page.evaluate(_IS_ON_THE_MAP, point):
            self._note(["a place on the map is covered"])
        self._touch(point, lambda: self.page.touchscreen.tap(*point))

    def send(self, control):
        """Taps something that makes a step."""
        before = self.person.seq
        self.tap(control)
        self.person.reach(before + 1)

    def report(self, label):
        print(f"{label}: {len(self.shares)} looks, least {min(self.shares):.1%}, usual {median(self.shares):.1%}")
        assert not self.faults, "\n".join(f"{fault} ({picture})" for fault, picture in self.faults.items())

    def _touch(self, point, tap):
        if dist(point, self._last_point) < DOUBLE_TAP_PIXELS:
            time.sleep(max(0, self._last_time + DOUBLE_TAP_SECONDS - time.monotonic()))
        tap()
        self._last_point, self._last_time = point, time.monotonic()

    def _note(self, faults):
        if new := [fault for fault in faults if fault not in self.faults]:
            picture = self.pictures / f"{id(self) % 1000}-{len(self.faults)}.png"
            self.page.screenshot(path=picture)
            self.faults |= dict.fromkeys(new, picture)
