"""The board's share of each window, with nothing cut off or covered. Run with -s to print the shares."""

from playwright.sync_api import expect

from e2e.pages import confrontation_board, tactics_board
from e2e.pages.open_board import OpenTable
from e2e.tactics.test_board import under_way

# Each window, with the least share of it that the board must have.
WINDOWS = {(1366, 768): 0.65, (390, 844): 0.55, (844, 390): 0.55, (820, 1180): 0.65}
CONTROLS = ":is(.top, .dock, .tabs, #map-bar, #camera, #standings, #board-tools) :is(button, summary, label, a)"
ALWAYS_IN_SIGHT = f"{CONTROLS}, .choices h2, .chances, .remark"

_MEASURE = """async ([board, needed]) => {
  // The camera follows a new size in the next frame, and the notes over the map make way soon after.
  await new Promise((done) => setTimeout(() => requestAnimationFrame(() => requestAnimationFrame(done)), 250));
  const { width, height } = document.querySelector(board).getBoundingClientRect();
  const notes = [...document.querySelectorAll("#field > :is(#brief, #stage):not([data-ui-in-the-way])")];
  const isCovered = (element) => {
    const box = element.getBoundingClientRect();
    const x = box.x + box.width / 2;
    const holds = (y) => ({ left, right, top, bottom }) => left < x && x < right && top < y && y < bottom;
    return [0.2, 0.8].map((part) => box.y + part * box.height).some((y) =>
      !element.contains(document.elementFromPoint(x, y)) ||
      (element.closest("#tabletop, #viewport") && notes.map((note) => note.getBoundingClientRect()).some(holds(y))));
  };
  const parts = [...document.querySelectorAll("html, .top, .board-slot, .dock, .tabs, .choices, #screen")];
  return {
    share: (width * height) / (innerWidth * innerHeight),
    too_wide: parts.filter((part) => part.scrollWidth > part.clientWidth + 1).map((part) => part.id || part.className),
    covered: [...document.querySelectorAll(needed)].filter((each) => each.checkVisibility() && isCovered(each))
      .map((each) => each.ariaLabel ?? each.textContent.trim()),
  };
}"""


def check_every_window(label, player, board, *pieces):
    """`board` selects the map's own viewport, and `pieces` whatever is in play on it."""
    for selector in pieces:
        expect(player.page.locator(selector).first).to_be_visible()
    for (width, height), least in WINDOWS.items():
        player.page.set_viewport_size({"width": width, "height": height})
        seen = player.page.evaluate(_MEASURE, [board, ", ".join([ALWAYS_IN_SIGHT, *pieces])])
        print(f"{label}, {width}x{height}: {seen['share']:.1%}")
        assert (seen["share"] >= least, seen["too_wide"], seen["covered"]) == (True, [], []), (label, width, seen)
    player.page.set_viewport_size({"width": 1366, "height": 768})


def check_the_gm(label, gm, board, *pieces):
    gm.tab("Log")
    gm.page.set_viewport_size({"width": 390, "height": 844})
    gm.tab("Board")
    check_every_window(f"{label}, GM", gm, board, *pieces)
    expect(gm.screen().locator(".combatant").first).to_be_in_viewport()
    seen = gm.page.evaluate(_MEASURE, [board, ", ".join([ALWAYS_IN_SIGHT, *pieces])])
    print(f"{label}, GM screen, 1366x768: {seen['share']:.1%}")
    assert (seen["share"] >= 0.65, seen["too_wide"], seen["covered"]) == (True, [], []), (label, seen)


def test_anima(server, person):
    gm = person().host(server)
    ana = person().join(gm.link("Invite link"), "Ana", "Wren")
    gm.reach(ana.seq)
    gm.send("Party first")
    ana.compose("Maneuver")
    ana.send("Roll now")
    ana.compose("Strike (1 token)")
    check_every_window("Anima", ana, ".board-slot", ".card", ".goal", "#stage")
    check_the_gm("Anima", gm, ".board-slot", ".card", ".goal")


def test_tactics_with_a_warning_of_friendly_fire(server, person):
    gm, ana, tom = under_way(server, person)
    tactics_board.move(tom, "Corvin", 5, 3)
    tom.send("End turn")
    tactics_board.move(ana, "Isolt", 2, 3)
    ana.send("End turn")
    tactics_board.move(tom, "Morrow", 4, 2)
    tom.send("End turn")
    tactics_board.move(ana, "Pell", 1, 5)
    ana.compose("Kiln")
    tactics_board.unit(ana, "Isolt").click()
    expect(ana.composer.locator(".warning")).to_contain_text("It can hit your own side: Isolt")
    check_every_window("Tactics", ana, "#viewport", "#unit-pell", "#unit-isolt")
    check_the_gm("Tactics", gm, "#viewport", "#unit-pell")


def test_confrontation(server, person):
    gm = person()
    gm.page.goto(server.url)
    gm.page.get_by_label("I am the GM").check()
    gm.button("Start The Ford at Dusk").click()
    ana = person().join(gm.live().link("Invite link"), "Ana", confrontation_board.WATCH)
    gm.reach(ana.seq)
    confrontation_board.deploy(ana, gm)
    confrontation_board.stack(ana, "Crossbows")
    confrontation_board.stack(gm, "Darters")
    confrontation_board.start(ana, gm)
    ana.send("Play Crossbows")
    ana.compose("Fire", "Crossbow 1")
    check_every_window("Confrontation", ana, "#tabletop", ".figure[data-ui-selected]")
    check_the_gm("Confrontation", gm, "#tabletop", ".figure.lit")


def test_the_open_table(server, person):
    table = OpenTable(server, person, "cellar")
    table.do("join_order", tokens=["t1", "t2"])
    table.gm.person.send("Start")
    check_every_window("Open table", table.board_of("red").person, "#map-viewport")
    check_the_gm("Open table", table.gm.person, "#map-viewport")
