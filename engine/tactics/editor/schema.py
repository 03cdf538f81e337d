"""Grid Tactics' part in letting people bring their own content."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from engine.api import Cells, ContentSchema, Data, Plan, Raw, Words, choose_emblems
from engine.tactics.data import classes, samples
from engine.tactics.editor import maps, rows, zones
from engine.tactics.editor.forms import FORMS
from engine.tactics.model.content import Roster, Sheet
from engine.tactics.rules.view import View

# One count of rounds runs through all the fights of a map that is explored.
_ROUNDS_TO_EXPLORE = 100
_USUAL_PARTY = 4


def _take_fog_of_map(scenario: Raw) -> None:
    if fog := scenario["grid"].get("fog"):
        scenario["fog"], scenario["grid"]["fog"] = fog, None
        scenario["round_limit"] = max(scenario["round_limit"], _ROUNDS_TO_EXPLORE)
        for clan in scenario["clans"]:
            if not (clan["gm"] or clan["units"] or clan["places"]):
                clan["places"] = _USUAL_PARTY


class TacticsSchema(ContentSchema):
    forms = {form.id: form for form in FORMS}  # noqa: RUF012
    side, piece, entries = "roster", "unit", "units"
    columns = rows.COLUMNS

    def stock(self) -> Iterator[tuple[str, Data]]:
        yield from (("unit", sheet) for sheet in samples.CLASSES)
        # A sample can be copied even if no class has it.
        yield from (("ability", ability) for ability in samples.ABILITIES)
        names = {sheet.weapon.name for sheet in samples.CLASSES}
        yield from (("weapon", each.weapon) for each in classes.CLASSES.values() if each.weapon.name not in names)
        yield from (("item", item) for item in samples.ITEMS)
        yield from (("reaction", reaction) for reaction in samples.REACTIONS)

    def mend(self, scenario: Raw) -> None:
        _take_fog_of_map(scenario)
        zones.mend(scenario)

    def keep_to_floor(self, scenario: Raw) -> None:
        zones.keep_to_floor(scenario)

    def entry(self, cells: Cells) -> tuple[Data, list[Words]]:
        return rows.read(cells)

    def with_emblems(self, entries: Sequence[Sheet]) -> list[Sheet]:
        chosen = choose_emblems((sheet.name, (sheet.role, sheet.name, sheet.weapon.name)) for sheet in entries)
        return [replace(sheet, emblem=chosen[sheet.name]) for sheet in entries]

    def cells(self, entry: Sheet) -> Cells:
        return rows.write(entry)

    def own(self, view: View, seat: str) -> Data:
        clan = view.battle.clan(seat)
        units = tuple(unit.sheet for unit in view.battle.units_of(seat))
        return Roster(clan.id, clan.name, tier=clan.tier, units=units, emblem=clan.emblem, blurb=clan.blurb)

    def from_plan(self, plan: Plan, square: float) -> Data:
        return maps.from_plan(plan)
