"""Names beside the pieces, and blows that show where they land."""

import pytest
from playwright.sync_api import expect

from e2e.pages import confrontation_board, tactics_board
from e2e.pages.open_board import OpenTable
from e2e.support.harness import LAPTOP

# Effects are gone in a moment, so the page lists them as they come. It counts the tones that it plays, too.
_RECORD = """() => {
  window.shown = [];
  new MutationObserver((changes) => {
    for (const { addedNodes: [node] } of changes) {
      if (!node?.matches?.(".board-effect")) continue;
      const { x, y } = node.getBoundingClientRect();
      shown.push({ kind: node.className, text: node.firstChild.dataset.text, x, y });
    }
  }).observe(document.body, { childList: true });
  window.tones = 0;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (when) { tones++; start.call(this, when); };
}"""
_ZOOM_AND_REST = """async () => {
  const board = document.querySelector("script[src$='confrontation/board.js']").src;
  await import(new URL("stretching.js", board));
  const { camera } = await import(new URL("camera.js", board));
  function seen() {
    const { x, y, width } = document.querySelector(".figure .plate").getBoundingClientRect();
    return { stretched: Boolean(document.getElementById("painting").style.transform), box: [x, y, width] };
  }
  for (let n = 0; n < 3; n++) camera.zoom(1.1, 100, 100);
  const moving = seen();
  await new Promise((done) => setTimeout(done, 200));
  return [moving, seen()];
}"""


def shown_with(page, text):
    page.wait_for_function("(text) => shown.some((effect) => effect.text === text)", arg=text)
    return {effect["kind"].removeprefix("board-effect "): effect for effect in page.evaluate("shown")}


def test_a_shot_flies_and_its_damage_shows_on_its_target(server, person):
    _, ana, tom = tactics_board.begin(server, person)
    ana.page.emulate_media(reduced_motion="no-preference")
    tom.page.emulate_media(reduced_motion="reduce")
    ana.send("Clan Heron is ready")
    tom.send("Clan Adder is ready")
    tactics_board.move(tom, "Corvin", 5, 3)
    tom.send("End turn")
    tactics_board.move(ana, "Isolt", 2, 3)
    tom.tab("Orders")
    tom.page.get_by_label("Sound for blows").check()
    tom.page.reload()
    tom.live().tab("Log")
    for player in (ana, tom):
        player.page.evaluate(_RECORD)
    ana.act("Attack")

    calm = shown_with(tom.page, "−5")
    assert list(calm) == ["amount harm"]
    target = tactics_board.unit(tom, "Corvin").bounding_box()
    assert 0 < calm["amount harm"]["x"] - target["x"] < target["width"]
    assert 0 < calm["amount harm"]["y"] - target["y"] < target["height"]
    tom.page.wait_for_function("tones > 0")
    assert "missile attack" in shown_with(ana.page, "−5")
    assert ana.page.evaluate("tones") == 0


def test_a_change_to_a_bar_shows_on_its_token(server, person):
    table = OpenTable(server, person)
    numbers = [{"name": "HP", "value": 9, "maximum": 9, "look": "bar"}]
    table.do("import_tokens", tokens=[{"name": "Ogre", "numbers": numbers}], at=(12.5, 10.5))
    table.gm.page.evaluate(_RECORD)
    table.do("adjust_number", tokens=["t1"], name="HP", by=-4)
    assert "amount harm" in shown_with(table.gm.page, "−4 HP")


def test_figures_have_their_numbers_and_names_on_painted_ground(server, person):
    ana, tom = confrontation_board.begin(server, person, **LAPTOP)
    confrontation_board.deploy(ana, tom)
    expect(confrontation_board.badges(tom, "Pikeman 2").locator(".serial")).to_have_text("2")
    expect(tom.page.locator("#piece-names [data-text='Mire Troll']")).to_be_visible()
    expect(tom.page.locator("#scenery")).to_be_visible()

    confrontation_board.click(tom, "Mire Troll")
    tom.page.wait_for_function("() => performance.getEntries().some(({ name }) => name.includes('stretching'))")
    moving, at_rest = tom.page.evaluate(_ZOOM_AND_REST)
    assert (moving["stretched"], at_rest["stretched"]) == (True, False)
    assert moving["box"] == pytest.approx(at_rest["box"], abs=0.5)
