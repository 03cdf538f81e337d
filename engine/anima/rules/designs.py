"""Making an eidolon from the table of levels, and an adversary from a template."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from engine.anima.data import house_rules
from engine.anima.data.powers import POWERS
from engine.anima.data.tables import EIDOLON_ENTRIES, EIDOLON_LEVELS, ROW_VALUES, TEMPLATE_ENTRIES, TEMPLATES
from engine.anima.model.content import MAX_NUMBER, Power, Sheet, Skill
from engine.anima.model.hooks import Permission, Value
from engine.anima.rules import builds, content_traits, threat
from engine.api import HouseRules, Problem, _, n_

LEVELS = range(1, len(EIDOLON_LEVELS) + 1)
# A power that changes any of these is about weapons or summoning.
_NOT_FOR_EIDOLONS = {Value.WEAPON_SLOTS, Value.BONDS, Value.BOND_LEVEL, Value.EIDOLON_BOXES, Permission.REFIT_WEAPON}


class Row(NamedTuple):
    """In the order of `ROW_VALUES`. A pool of size 0 has the table's size."""

    skill: int
    action_cap: int
    charge_cap: int
    defense: int
    wound_boxes: int
    powers: int
    threat: int


def level_row(rules: HouseRules, level: int) -> Row:
    return _row(rules, house_rules.OF_LEVELS, f"level-{level}")


def template_row(rules: HouseRules, template: str) -> Row:
    return _row(rules, house_rules.OF_TEMPLATES, template)


def _row(rules: HouseRules, book: str, row_id: str) -> Row:
    traits = house_rules.books(rules)[book].held([row_id])
    row = Row(*(min(MAX_NUMBER, max(0, traits.value(value, 0))) for value in ROW_VALUES))
    return row._replace(wound_boxes=max(1, row.wound_boxes))


def _with_numbers(sheet: Sheet, row: Row) -> Sheet:
    skills = tuple(Skill(skill.name, max(0, row.skill - place)) for place, skill in enumerate(sheet.skills))
    return replace(
        sheet,
        skills=skills,
        defense=row.defense,
        wound_boxes=row.wound_boxes,
        action_cap=row.action_cap or None,
        charge_cap=row.charge_cap or None,
    )


def at_level(rules: HouseRules, eidolon: Sheet) -> Sheet:
    """With the numbers of its level, which must be one of `LEVELS`."""
    numbered = _with_numbers(replace(eidolon, skills=eidolon.skills[:1]), level_row(rules, eidolon.level))
    return replace(numbered, by_level=True, action=None, strike=eidolon.level, charge=0)


def as_played(rules: HouseRules, eidolon: Sheet) -> Sheet:
    return at_level(rules, eidolon) if eidolon.by_level and eidolon.level in LEVELS else eidolon


def ready_eidolons(rules: HouseRules = ()) -> dict[str, Sheet]:
    return {key: _ready_eidolon(rules, key) for key in EIDOLON_ENTRIES}


def _ready_eidolon(rules: HouseRules, key: str) -> Sheet:
    entry = EIDOLON_ENTRIES[key]
    powers = tuple(POWERS[power] for power in entry["powers"][: level_row(rules, entry["level"]).powers])
    plain = {field: entry[field] for field in ("id", "name", "emblem", "blurb", "kind", "level")}
    sheet = Sheet(skills=(Skill(entry["skill"], 0),), powers=powers, weaknesses=(entry["weakness"],), **plain)
    return at_level(rules, sheet)


def suits_eidolon(power: Power) -> bool:
    about_bonds = power.targets in ("own_eidolon", "enemy_eidolon")
    about_either = content_traits.of_power((), power).subjects & _NOT_FOR_EIDOLONS
    return not (power.adversaries_only or about_bonds or about_either)


def eidolon_problems(rules: HouseRules, eidolon: Sheet) -> Iterator[Problem]:
    """How a design departs from the rules, each with the field that is wrong. Its numbers are `at_level`'s."""
    if eidolon.level not in LEVELS:
        yield ("level",), _("An eidolon’s level is from 1 to {highest}.", highest=LEVELS[-1])
        return
    if len(eidolon.skills) > 1:
        yield ("skills",), _("An eidolon has one skill.")
    picks = level_row(rules, eidolon.level).powers
    if len(eidolon.powers) > picks:
        yield ("powers",), n_("At this level it has {n} power.", "At this level it has {n} powers.", picks)
    for power in eidolon.powers:
        if not suits_eidolon(power):
            yield ("powers",), _("An eidolon cannot have {power}.", power=power.name)
    for problem in builds.power_problems([power for power in eidolon.powers if suits_eidolon(power)]):
        yield ("powers",), problem
    if len(eidolon.weaknesses) != 1:
        yield ("weaknesses",), _("An eidolon has one weakness.")
    for field in ("passion", "traits", "weapon"):
        if getattr(eidolon, field):
            yield (field,), _("An eidolon has no passion, traits or weapon.")


def adversary(rules: HouseRules, template: str) -> Sheet:
    """With as many of the template's suggested powers as it has picks."""
    entry, row = TEMPLATE_ENTRIES[template], template_row(rules, template)
    skills = tuple(Skill(name, 0) for name in entry["skills"])
    powers = tuple(POWERS[power] for power in entry["powers"][: row.powers])
    sheet = Sheet(template, TEMPLATES[template].name, skills, entry["emblem"], kind=entry["kind"], powers=powers)
    sheet = _with_numbers(sheet, row)
    # Left empty, its threat follows any later change to its numbers.
    return sheet if threat.of_sheet(rules, sheet) == row.threat else replace(sheet, threat=row.threat)
