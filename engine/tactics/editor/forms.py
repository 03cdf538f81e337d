"""Grid Tactics' content, laid out for editing."""

from collections.abc import Iterator

from engine.core.content.forms import (
    BACKDROP,
    BLURB,
    EMBLEM,
    NAME,
    OPTIONS,
    TITLE,
    Field,
    Form,
    Problem,
    namesakes,
    option_form,
)
from engine.core.words import counted
from engine.tactics.editor import mapping
from engine.tactics.model.content import MAX_UNITS, UNPLACED, Hold, Reaction, Roster, Scenario, Sheet, Technique
from engine.tactics.model.grid import IMPASSABLE, Grid, Tile
from engine.tactics.model.options import Options
from engine.tactics.rules import describe

# Far beyond the samples. They bound the tiles that one action has to look at, and the dice that it rolls.
LONGEST, WIDEST, MAX_DICE, MAX_SIDES = 30, 10, 30, 100
_TRIGGERS = {
    "hit_in_melee": "It is hit in melee", "missed": "An attack misses it", "damaged": "It takes damage",
    "ally_hit": "An ally beside it is hit",
}  # fmt: skip
_ROLLED = ("does", ("damage", "healing"))


def _check_technique(t: Technique) -> Iterator[Problem]:
    for name, most in (("most", LONGEST), ("size", WIDEST), ("dice", MAX_DICE), ("sides", MAX_SIDES), ("rate", 100)):
        if getattr(t, name) > most:
            yield (name,), f"Must be at most {most}."
    if t.least > t.most:
        yield ("least",), "Must not be more than the longest range."
    if t.does != "nothing" and not (t.column or t.dice):
        yield ("dice",), "Give it some dice."
    if t.does == "nothing" and not (t.bane or t.boon or t.cures or t.text.strip()):
        yield ("text",), "Give it an effect, or say what it does for the GM to apply."
    if t.affects == "fallen" and (t.does != "healing" or t.bane):
        yield ("affects",), "Someone who is knocked out can only be healed."
    if t.area == "line" and not t.most:
        yield ("most",), "A line needs a range."
    if t.bane and not t.rate:
        yield ("rate",), "Give the bane a chance above 0."


def _check_unit(sheet: Sheet) -> Iterator[Problem]:
    if sheet.move > LONGEST:
        yield ("move",), f"Must be at most {LONGEST}."
    yield from namesakes("abilities", sheet.abilities)


def _check_scenario(scenario: Scenario) -> Iterator[Problem]:
    grid, clans = scenario.grid, scenario.clans
    yield from namesakes("clans", clans)
    if len({clan.team for clan in clans}) < 2:
        yield ("clans", 1, "team"), "A battle needs at least two teams."
    if sum(len(clan.units) for clan in clans) > MAX_UNITS:
        yield ("clans",), f"A battle holds at most {MAX_UNITS} units."
    if any(mapping.check(grid)):
        return
    taken: set[Tile] = set()
    for n, clan in enumerate(clans):
        if not clan.units:
            yield ("clans", n, "units"), "Add a unit."
        for sheet in (sheet for sheet in clan.units if sheet.start != UNPLACED):
            if not _passable(grid, sheet.start) or sheet.start in taken:
                yield ("grid",), f"{sheet.name} cannot start where it stands. Move it."
            taken.add(sheet.start)
    for clan in clans:
        if not all(_passable(grid, tile) for tile in clan.zone):
            yield ("grid",), f"The zone of {clan.name} has a tile that nobody can stand on."
        free, waiting = [t for t in dict.fromkeys(clan.zone) if t not in taken], _unplaced(clan)
        if (short := max(waiting - len(free), not clan.zone)) > 0:
            yield ("grid",), f"Paint {counted(int(short), 'more tile')} for the zone of {clan.name}."
        taken.update(free[:waiting])
    if scenario.hold and not (scenario.hold.tiles and all(_passable(grid, t) for t in scenario.hold.tiles)):
        yield ("grid",), "Paint the tiles to hold, on ground where a unit can stand."


def _unplaced(clan: Roster) -> int:
    return sum(sheet.start == UNPLACED for sheet in clan.units)


def _passable(grid: Grid, tile: Tile) -> bool:
    return tile in grid and grid.kind(tile) != IMPASSABLE


def _technique_form(form_id: str, noun: str, blank: Technique) -> Form:
    columns = {None: "Its own", "minor": "Minor", "medium": "Medium", "major": "Major", "massive": "Massive"}
    fields = (
        NAME, Field("text", "Description"),
        Field("least", "Shortest range", "0 can be used on oneself.", group="Reach"),
        Field("most", "Longest range"),
        Field("melee", "It is melee"),
        Field("area", "Area", words={"one": "One tile", "cross": "A cross", "line": "A line", "burst": "A burst"}),
        Field("size", "Size of the area", when=("area", ("cross", "burst"))),
        Field(
            "affects", "Affects",
            words={"enemies": "Enemies", "allies": "Allies", "everyone": "Everyone", "fallen": "The knocked out"},
        ),
        Field("does", "Does", group="Effect"),
        Field("column", "Dice", "A column of the damage table grows with the tier.", when=_ROLLED, words=columns),
        Field("dice", "Number of dice", when=("column", (None,))),
        Field("sides", "Sides of each die", when=("column", (None,))),
        Field("bane", "Bane"), Field("rate", "Chance of the bane, in percent"), Field("boon", "Boon"),
        Field("turns", "Turns that these last"), Field("cures", "It cures all banes"),
        *([Field("uses", "Uses in a battle", "0 is no limit.")] if form_id == "ability" else []),
    )  # fmt: skip
    return Form(
        form_id, noun, blank, fields, kept=form_id != "response", check=_check_technique,
        summary=lambda technique: describe.summary(technique, 1),
    )  # fmt: skip


WEAPON = Technique("weapon", "Sword", melee=True, dice=3)
UNIT = Sheet("unit", "New unit", "Fighter", 30, 4, 2, 85, WEAPON)
_CLANS = (Roster("blue", "Blue clan", 1, facing="east"), Roster("orange", "Orange clan", 2, facing="west", gm=True))

FORMS = (
    Form(
        "scenario", "scenario", Scenario("scenario", "New battle", "", mapping.flat(12, 12), _CLANS),
        (
            TITLE, BLURB,
            Field("clans", "Clans", "Two to four. Each is a seat, unless the GM plays it.", "roster"),
            Field("grid", "Map", "With the zones where clans deploy.", "map"),
            Field("hold", "Tiles to hold", "A further way to win, besides a knockout.", "hold", inline=True),
            Field("round_limit", "A draw after round", group="The battle"),
            OPTIONS,
        ),
        kept=True, check=_check_scenario,
        summary=lambda s: f"{counted(len(s.clans), 'clan')}, {counted(sum(len(c.units) for c in s.clans), 'unit')}",
    ),
    Form(
        "roster", "clan", Roster("clan", "New clan"),
        (
            NAME, EMBLEM, BLURB, Field("tier", "Tier", "It sets the dice of abilities."),
            Field("team", "Team", "Clans of one team are allies.", placed=True),
            Field("facing", "Its units face", placed=True),
            Field("gm", "The GM plays it", placed=True),
            Field("zone", "Zone", placed=True, drawn=True),
            Field("units", "Units", form="unit"),
        ),
        kept=True, family="clan", piece=True, check=lambda clan: namesakes("units", clan.units),
        summary=lambda clan: f"{counted(len(clan.units), 'unit')} at tier {clan.tier}" + ", played by the GM" * clan.gm,
    ),
    Form(
        "unit", "unit", UNIT,
        (
            NAME, Field("role", "Class"), EMBLEM, BLURB,
            Field("hp", "HP", group="Numbers"), Field("move", "Move"), Field("jump", "Jump"),
            Field("accuracy", "Accuracy", "In percent."), Field("evade", "Evade", "In percent."),
            Field("shield", "Shield", "In percent."), Field("mitigation", "Mitigation"),
            Field("leader", "It is a leader", "Its team loses if it falls."),
            Field("veiled", "Its numbers start hidden"),
            Field("start", "Start", placed=True, drawn=True),
            Field("weapon", "Weapon", form="weapon"),
            Field("abilities", "Abilities", "The first four start readied.", "ability"),
            Field("items", "Items", "The first three start readied. Each is used once.", "item"),
            Field("reaction", "Reaction", form="reaction"),
        ),
        kept=True, family="unit", piece=True, check=_check_unit,
        summary=lambda u: f"{u.role} · {u.hp} HP · Move {u.move} · {u.weapon.name}",
    ),
    _technique_form("ability", "ability", Technique("ability", "New ability", most=3, column="medium", uses=2)),
    _technique_form("item", "item", Technique("item", "New item", least=0, affects="allies", does="healing", dice=3)),
    _technique_form("weapon", "weapon", WEAPON),
    _technique_form("response", "effect", Technique("response", "Retort", melee=True, dice=2)),
    Form(
        "reaction", "reaction", Reaction("New reaction", "", "hit_in_melee"),
        (
            NAME, Field("trigger", "Once a round, when", words=_TRIGGERS), Field("text", "Description"),
            Field("technique", "What it does", "With nothing here, it strikes back with its weapon.", "response"),
        ),
        kept=True, summary=lambda reaction: f"When {_TRIGGERS[reaction.trigger].lower()}",
    ),
    Form(
        "map", "map", mapping.flat(12, 12),
        (
            NAME, BACKDROP,
            *(Field(name, name.title(), drawn=True) for name in ("heights", "kinds", "walls", "doors", "windows")),
            Field("overhead", "It opens in the overhead view"),
        ),
        kept=True, check=mapping.check, summary=mapping.summary,
    ),
    Form(
        "hold", "victory by holding tiles", Hold((), 5),
        (
            Field("round", "From the end of round", "Most units on them wins. Paint them on the map."),
            Field("tiles", "Tiles", drawn=True),
        ),
    ),
    option_form(Options),
)  # fmt: skip
