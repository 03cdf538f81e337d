"""The largest scenarios, rosters and maps that the editors and imports accept."""

from random import Random

from msgspec.structs import replace

from engine.anima.data.powers import POWERS
from engine.anima.data.samples import SCENARIOS as CONFLICTS
from engine.anima.model import content as anima
from engine.confrontation.model import content as confrontation
from engine.confrontation.model.magic import Effect, Magic, Spell
from engine.core.content.columns import MAX_ROWS
from engine.core.content.floor_plans import MAX_SEGMENTS, MAX_SQUARES
from engine.tactics.editor.checks import MAX_DICE, MAX_RANGE, MAX_SIDES, MAX_SIZE
from engine.tactics.model import content as tactics
from engine.tactics.model.grid import Door, Edge, Grid
from tests.webapp.files.kit import uvtt
from webapp.tables.handlers.drawings import MAX_DRAWINGS
from webapp.tables.journal.editing import MAX_PAGE_LENGTH

PROSE = "The wind turns, and the banners with it. " * 48
# The most outcomes, the longest fractions, and the most work that is done before a refusal.
ODDS = (
    "dice?expr=100d17",
    "dice?expr=100d1000",
    "dice?expr=24d1000",
    "dice?expr=1d1000*1d70",
    "dice?expr=14d6!&depth=20",
    "dice?expr=100d20kh50",
    "anima/strike?dice=100&defense=1",
    "tactics/damage?tier=10&range=massive&boost=100",
)


def anima_sheet(number, powers=anima.MAX_POWERS):
    """With charge enough for any power, so that all of them are open."""
    allowed = [power for power in POWERS.values() if not power.adversaries_only]
    actions_first = sorted(allowed, key=lambda power: power.kind != "action")
    model = next(iter(CONFLICTS.values())).party[0]
    return anima.Sheet(
        f"c{number}", f"Character {number}", model.skills, strike=20, charge=20, charge_cap=99, wound_boxes=99,
        powers=tuple(actions_first[:powers]),
    )  # fmt: skip


def anima_conflict():
    sheets = tuple(anima_sheet(number) for number in range(anima.MAX_CHARACTERS))
    goals = tuple(anima.Goal(f"g{number}", f"Goal {number}", 5, PROSE) for number in range(anima.MAX_GOALS))
    return anima.Scenario("largest", "Largest", PROSE, sheets[::2], sheets[1::2], goals)


def tactics_grid():
    """Open in the middle, where the longest lines of sight and the widest areas cost most, and walled outside it."""
    rng, side = Random(1), MAX_SQUARES
    heights = tuple("".join(rng.choice("0001") for _ in range(side)) for _ in range(side))
    tiles = [(x, y) for x in range(1, side) for y in range(1, side) if max(abs(x - 100), abs(y - 100)) > 45]
    edges = [Edge(x, y, "west") for x, y in rng.sample(tiles, MAX_SEGMENTS)]
    doors = tuple(Door(edge.x, edge.y, edge.side) for edge in edges[:2000])
    return Grid(heights, ("." * side,) * side, tuple(edges[2000:]), doors)


def tactics_unit(number, start=tactics.UNPLACED, known=tactics.MAX_KNOWN):
    def technique(name):
        return tactics.Technique(
            name.lower().replace(" ", "-"), name, most=MAX_RANGE, area="burst", size=MAX_SIZE, affects="everyone",
            dice=MAX_DICE, sides=MAX_SIDES,
        )  # fmt: skip

    return tactics.Sheet(
        f"u{number}", f"Unit {number}", "Mage", 999, MAX_RANGE, number % 5 + 1, 80, technique("Staff"), start,
        mitigation=999,
        abilities=tuple(technique(f"Spell {n}") for n in range(known)),
        items=tuple(technique(f"Bomb {n}") for n in range(known)),
    )  # fmt: skip


def tactics_battle(units=tactics.MAX_UNITS):
    """Two clans in ranks, with everyone in range of many enemies."""
    clans = []
    for team, left in ((1, 86), (2, 102)):
        starts = tuple((left + 2 * (n % 6), 90 + 2 * (n // 6)) for n in range(units // 2))
        sheets = tuple(tactics_unit(100 * team + n, start) for n, start in enumerate(starts))
        clans.append(tactics.Roster(f"clan-{team}", f"Clan {team}", team, 10, starts, units=sheets))
    return tactics.Scenario("largest", "Largest", PROSE, tactics_grid(), tuple(clans))


def confrontation_ground():
    """Short walls all over but for the armies' own ground, with terrain of 200 corners on both sides of that."""
    rng, walls, terrain = Random(1), [], []
    while len(walls) < MAX_SEGMENTS:
        x, y = rng.uniform(5, 995), rng.uniform(5, 995)
        if not (420 < x < 580 and 470 < y < 530):
            end = (round(x + rng.uniform(-3, 3), 2), round(y + rng.uniform(-3, 3), 2))
            walls.append(confrontation.Wall((round(x, 2), round(y, 2)), end, door=len(walls) % 10 == 0))
    for n in range(200):
        centre = complex(428 + 15 * (n % 10), 500 + 35 * (n // 10 - 10))
        corners = (centre + (2 + corner % 2 / 5) * 1j ** (corner / 50) for corner in range(200))
        outline = tuple((round(corner.real, 2), round(corner.imag, 2)) for corner in corners)
        terrain.append(confrontation.Terrain(f"Rock {n}", outline, n % 2 == 0, n % 2 == 0, True, n % 2 == 1))
    return confrontation.Ground(1000, 1000, tuple(terrain), tuple(walls))


def confrontation_card(number, at=None, spells=20):
    known = tuple(
        Spell(id=f"s{n}", name=f"Spell {n}", difficulty=6, range=999, area=20, cost=("fire",), effects=effects)
        for n in range(spells)
        for effects in [(Effect("damage", 1),)]
    )
    profile = confrontation.Profile(
        f"Figure {number}", 20, 3, 3, 4, 3, 9, 5, 3, id=f"p{number}", aim=3, cost=20,
        weapon=confrontation.Weapon("bow", 3, (200, 400, 600)),
        magic=Magic(20, "virtuoso", ("fire",), known) if known else None,
    )  # fmt: skip
    return confrontation.Troop("", profile, confrontation.MAX_ON_A_CARD, at)


def confrontation_battle(cards=confrontation.MAX_CARDS):
    """Two armies of magicians, three ranks deep and within a charge of each other."""
    armies = []
    for side, top in enumerate((474, 506)):
        zone = ((422, top), (578, top), (578, top + 20), (422, top + 20))
        places = ((430 + 10 * (n % 14), top + 4 + 6 * (n // 14)) for n in range(cards))
        troops = tuple(confrontation_card(100 * side + n, at) for n, at in enumerate(places))
        armies.append(confrontation.ArmyList(f"army-{side}", f"Army {side}", troops, zone))
    return confrontation.Scenario("largest", "Largest", PROSE, tuple(armies), confrontation_ground())


def longest_roster():
    return confrontation.ArmyList("army", "Army", tuple(confrontation_card(n, spells=0) for n in range(MAX_ROWS)))


def heaviest_roster():
    """Just under the 16 MB of one thing in a library, nearly all of it in small values."""
    units = (replace(tactics_unit(n, known=13), blurb=PROSE[:700]) for n in range(MAX_ROWS))
    return tactics.Roster("clan", "Clan", units=tuple(units))


def floor_plan():
    """A Universal VTT file with a wall along one side of every second square."""
    squares = [(x, y) for x in range(MAX_SQUARES) for y in range(MAX_SQUARES) if (x + y) % 2]
    return uvtt([[(x, y), (x + 1, y)] for x, y in squares[:MAX_SEGMENTS]], size=(MAX_SQUARES, MAX_SQUARES))


LONG_PAGES = 1000


def pages_and_drawings():
    """Commands that fill a table, but for one last line. No two pages are alike, so none is remembered."""
    for n in range(LONG_PAGES):
        text = f"# Page {n}\n\n" + "The **wind** turns, and the banners with it, over the old bridge.\n\n" * 400
        yield {"type": "save_page", "title": f"Page {n}", "text": text[:MAX_PAGE_LENGTH]}
    for n in range(MAX_DRAWINGS - 1):
        yield {"type": "draw", "points": [[step / 5, n / 4 + step % 7 / 10] for step in range(500)]}
