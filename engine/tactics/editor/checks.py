"""What can be wrong with a group's own content, beyond what its types rule out."""

from collections.abc import Iterator, Sequence

from engine.api import Problem, Words, _, either, n_, namesakes
from engine.tactics.data.traits import BANES, BOONS, TRIGGERS
from engine.tactics.editor import maps
from engine.tactics.messages.refusals import BadChange, BadSetup
from engine.tactics.model.content import MAX_DICE, MAX_UNITS, UNPLACED, Reaction, Roster, Scenario, Sheet, Technique
from engine.tactics.model.grid import Tile

# Far beyond the samples. They bound the tiles that one action has to look at, and the dice that it rolls.
MAX_RANGE, MAX_SIZE, MAX_SIDES = 30, 10, 100
MAX_MOVE = 30
_MAX_BY_FIELD = {"most": MAX_RANGE, "size": MAX_SIZE, "dice": MAX_DICE, "sides": MAX_SIDES, "rate": 100}


def check_technique(technique: Technique) -> Iterator[Problem]:
    for name, limit in _MAX_BY_FIELD.items():
        if getattr(technique, name) > limit:
            yield (name,), _at_most(limit)
    if technique.bane and technique.bane not in BANES:
        yield ("bane",), _one_of(BANES)
    if technique.boon and technique.boon not in BOONS:
        yield ("boon",), _one_of(BOONS)
    if technique.least > technique.most:
        yield ("least",), _("Must not be more than the longest range.")
    if technique.does != "nothing" and not (technique.column or technique.dice):
        yield ("dice",), _("Give it some dice.")
    if technique.is_text_only and not technique.text.strip():
        yield ("text",), _("Give it an effect, or say what it does for the GM to apply.")
    if technique.affects == "fallen" and (technique.does != "healing" or technique.bane):
        yield ("affects",), _("Someone who is knocked out can only be healed.")
    if technique.area == "line" and not technique.most:
        yield ("most",), _("A line needs a range.")
    if technique.bane and not technique.rate:
        yield ("rate",), _("Give the bane a chance above 0.")


def check_reaction(reaction: Reaction) -> Iterator[Problem]:
    if reaction.trigger not in TRIGGERS:
        yield ("trigger",), _one_of(TRIGGERS)


def check_unit(sheet: Sheet) -> Iterator[Problem]:
    if sheet.move > MAX_MOVE:
        yield ("move",), _at_most(MAX_MOVE)
    yield from namesakes("abilities", sheet.abilities)


def check_clan(clan: Roster) -> Iterator[Problem]:
    yield from namesakes("units", clan.units)


def check_scenario(scenario: Scenario) -> Iterator[Problem]:
    grid, clans, hold = scenario.grid, scenario.clans, scenario.hold
    yield from namesakes("clans", clans)
    if len({clan.team for clan in clans}) < 2:
        yield ("clans", 1, "team"), BadChange.one_team
    if sum(max(len(clan.units), clan.places) for clan in clans) > MAX_UNITS:
        yield ("clans",), BadSetup.too_many_units(MAX_UNITS)
    if any(maps.check(grid)):
        return
    yield from _check_starts(scenario)
    yield from _check_zones(scenario)
    if hold and not (hold.tiles and all(map(grid.passable, hold.tiles))):
        yield ("grid",), _("Paint the tiles to hold, on ground where a unit can stand.")


def _check_starts(scenario: Scenario) -> Iterator[Problem]:
    taken: set[Tile] = set()
    for number, clan in enumerate(scenario.clans):
        if clan.gm and not clan.units:
            yield ("clans", number, "units"), _("Add a unit.")
        elif not (clan.units or clan.places):
            yield ("clans", number, "units"), _("Add a unit, or say how many units a campaign’s party fields here.")
        for sheet in clan.units:
            if sheet.start != UNPLACED and (sheet.start in taken or not scenario.grid.passable(sheet.start)):
                yield ("grid",), _("{who} cannot start where it stands. Move it.", who=sheet.name)
            taken.add(sheet.start)


def _check_zones(scenario: Scenario) -> Iterator[Problem]:
    """Each needs a free tile for every unit that has no start of its own, and at least one tile in all."""
    taken = {sheet.start for clan in scenario.clans for sheet in clan.units} - {UNPLACED}
    for clan in scenario.clans:
        if not all(map(scenario.grid.passable, clan.zone)):
            yield ("grid",), _("The zone of {clan} has a tile that nobody can stand on.", clan=clan.name)
        free = [tile for tile in dict.fromkeys(clan.zone) if tile not in taken]
        unplaced = sum(sheet.start == UNPLACED for sheet in clan.units)
        if not clan.gm:
            unplaced = max(unplaced, clan.places - len(clan.units))
        missing = unplaced - len(free) if clan.zone else max(1, unplaced)
        if missing > 0:
            yield ("grid",), _paint_more(missing, clan)
        taken.update(free[:unplaced])


def _paint_more(tiles: int, clan: Roster) -> Words:
    return n_(
        "Paint {n} more tile for the zone of {clan}.",
        "Paint {n} more tiles for the zone of {clan}.",
        tiles,
        clan=clan.name,
    )


def _at_most(limit: int) -> Words:
    return _("Must be at most {limit}.", limit=limit)


def _one_of(ids: Sequence[str]) -> Words:
    return _("Must be {choices}.", choices=either(ids))
