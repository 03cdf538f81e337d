"""From the home page to the end of a fight of a d20 game, on the GM's own map."""

import base64
import json

from playwright.sync_api import expect

from e2e.pages.open_panels import OpenPanels
from e2e.support.harness import PHONE
from tests.webapp.files.kit import uvtt
from tests.webapp.kit import picture

_DROP = """([name, type, data]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], name, { type }));
  const [target, options] = [document.getElementById("map-viewport"), { bubbles: true, cancelable: true }];
  target.dispatchEvent(new DragEvent("drop", { dataTransfer, ...options }));
}"""
_COUNT_CLICKS = "addEventListener('pointerdown', () => console.debug('clicked'), true)"


def drop(person, name, data, type=""):
    before = person.seq
    person.page.evaluate(_DROP, [name, type, base64.b64encode(data).decode()])
    person.reach(before + 1)
    person.live()


def open_a_table(server, gm):
    gm.page.goto(server.url)
    gm.button("Open a table for any game").click()
    return gm.live()


def test_a_newcomer_has_a_friend_moving_a_token_on_their_own_map_within_ten_clicks(server, person):
    gm, tom, clicks = person(), person(**PHONE), []
    for each in (gm, tom):
        each.context.add_init_script(_COUNT_CLICKS)
        each.page.on("console", lambda line: line.text == "clicked" and clicks.append(line))
    open_a_table(server, gm)
    with gm.page.expect_file_chooser() as chooser:
        gm.button("Choose a map").click()
    chooser.value.set_files({"name": "Inn 12x9.png", "mimeType": "image/png", "buffer": picture((600, 450))})
    invite = gm.link("Invite link")
    gm.button("Copy").first.click()

    tom.page.goto(invite)
    tom.page.get_by_label("Your name").press_sequentially("Tom")
    tom.button("Join the table").click()
    tom.live().send("Add my token")
    board = OpenPanels(tom).board
    expect(tom.page.locator("#map-picture")).to_have_js_property("naturalWidth", 600)
    board.drag("Tom", (4.5, 6.5))
    OpenPanels(gm).board.expect_at("Tom", (4.5, 6.5))
    assert len(clicks) <= 10


def test_a_whole_fight_under_fog_with_hidden_hit_points_saved_rolls_and_an_undo(server, person):
    gm = OpenPanels(open_a_table(server, person()))
    crypt = uvtt(walls=[[(6, 0), (6, 3)], [(6, 4), (6, 8)]], doors=[((6, 3), (6, 4), True)], size=(12, 8), image=True)
    drop(gm.person, "crypt.dd2vtt", json.dumps(crypt).encode())
    expect(gm.page.locator("#fog-tools")).to_be_visible()
    drop(gm.person, "foes.csv", b"Name,HP,Str,Claw\nGhoul,7919,2,d20+@str")
    gm.board.drag("Ghoul", (9.5, 3.5))
    gm.select("Ghoul")
    gm.press("Reveal")

    ana = OpenPanels(person().join(gm.person.link("Invite link"), "Ana", "Red"))
    heard = ana.person.overhear()
    ana.person.send("Add my token")
    gm.person.reach(ana.person.seq)
    gm.board.drag("Ana", (5.5, 3.5))
    ana.board.expect_at("Ana", (5.5, 3.5))
    ana.open_sheet("Ana")
    ana.add_number("Str", 3)
    ana.save_roll("Axe", "1d8+@str")
    assert not any(b"Ghoul" in each for each in heard)
    ana.person.send("Open this door")
    expect(ana.board.token("Ghoul")).to_be_visible()

    gm.open_order()
    gm.press("Roll for everyone")
    gm.enter("Value for Ana", 30)
    gm.press("Start", gm.strip)
    expect(ana.person.banner).to_contain_text("take a turn")
    ana.press("Roll Axe")
    gm.person.tab("Log")
    gm.person.reach(ana.person.seq)
    damage = gm.apply_last_roll("Damage", "Ghoul")
    assert 4 <= damage <= 11
    gm.select("Ghoul")
    expect(gm.field("HP")).to_have_value(str(7919 - damage))
    gm.person.send("Undo")
    expect(gm.field("HP")).to_have_value("7919")

    ana.press("End turn", ana.strip)
    gm.person.reach(ana.person.seq)
    gm.press("Roll Claw")
    ana.person.tab("Log")
    expect(ana.person.log).to_contain_text("Ghoul rolls for Claw")
    gm.press("Next turn", gm.strip)
    expect(ana.strip).to_contain_text("Round 2")
    gm.enter("HP", 0)
    gm.press("Remove")
    gm.open_order()
    gm.press("End it")
    expect(ana.board.token("Ghoul")).to_have_count(0)
    expect(ana.person.log).to_contain_text("The turn order ends.")
    assert any(b"Ghoul" in each for each in heard)
    assert not any(b"7919" in each or b'"%d"' % (7919 - damage) in each for each in heard)
