"""Grid Tactics' part in letting people bring their own content, and its rosters as rows."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from engine.core.content.columns import NAME, NOTES, BadCell, Cells, Column
from engine.core.content.drafts import Raw
from engine.core.content.floor_plans import Plan
from engine.core.content.schema import ContentSchema
from engine.core.data import NAME_LIMIT, Data
from engine.core.words import slug
from engine.tactics.data import samples
from engine.tactics.editor import mapping
from engine.tactics.editor.forms import FORMS, LONGEST, MAX_DICE, MAX_SIDES, UNIT, WEAPON
from engine.tactics.model.content import MAX_KNOWN, UNPLACED, Reaction, Roster, Sheet, Technique
from engine.tactics.rules.view import View

_PLAIN = {key: key for key in ("name", "hp", "move", "jump", "accuracy", "evade", "shield", "mitigation", "leader")}
_PLAIN |= {"class": "role", "notes": "blurb"}
_WEAPON = {"weapon": "name", "min_range": "least", "max_range": "most", "melee": "melee"}
_CLASSES = {slug(role): samples.recruit(role, 1, UNPLACED) for role in samples.ROLES}
_KNOWN = {
    "abilities": {slug(t.name): t for sheet in _CLASSES.values() for t in sheet.abilities},
    "items": {slug(t.name): t for sheet in _CLASSES.values() for t in sheet.items},
}
_REACTIONS = {slug(sheet.reaction.name): sheet.reaction for sheet in _CLASSES.values() if sheet.reaction}


class TacticsSchema(ContentSchema):
    forms = {form.id: form for form in FORMS}  # noqa: RUF012
    side, piece, entries = "roster", "unit", "units"
    columns = (
        NAME,
        Column("Class", "text", ("Role", "Job", "Classe"), high=NAME_LIMIT),
        Column("HP", aliases=("Hit points", "Max HP", "PV"), required=True, low=1, high=999),
        Column("Move", aliases=("Move value", "Movement", "Mouvement"), required=True, high=LONGEST),
        Column("Jump", aliases=("Saut",), required=True, high=999),
        Column("Accuracy", aliases=("Acc", "Précision"), required=True, high=999, fallbacks=("To hit", "Hit")),
        Column("Evade", aliases=("Evasion", "Esquive"), high=999),
        Column("Shield", aliases=("Shield bonus", "Bouclier"), high=999),
        Column("Mitigation", high=999),
        Column("Weapon", "text", ("Arme",), high=NAME_LIMIT),
        Column("Damage", "text", ("Dice", "Dégâts"), high=NAME_LIMIT),
        Column("Min range", high=LONGEST),
        Column("Max range", aliases=("Range", "Portée"), low=1, high=LONGEST),
        Column("Melee", "flag"),
        Column("Abilities", "list", ("Ability", "Readied abilities", "Capacités"), high=NAME_LIMIT),
        Column("Items", "list", ("Item", "Item pouch", "Readied items", "Objets"), high=NAME_LIMIT),
        Column("Reaction", "text", ("Reactions", "Reaction ability"), high=NAME_LIMIT),
        Column("Leader", "flag", ("Chef",)),
        NOTES,
    )

    def stock(self) -> Iterable[tuple[str, Data]]:
        return (("unit", sheet) for sheet in _CLASSES.values())

    def mend(self, scenario: Raw) -> None:
        mapping.mend(scenario)

    def keep_to_floor(self, scenario: Raw) -> None:
        mapping.keep_to_floor(scenario)

    def entry(self, cells: Cells) -> tuple[Data, list[str]]:
        like = _CLASSES.get(slug(cells.get("class", "")), UNIT)
        known, remarks = {}, []
        for key, standard in _KNOWN.items():
            if len(names := cells.get(key, ())) > MAX_KNOWN:
                raise BadCell(key, f"at most {MAX_KNOWN} {key}")
            known[key] = tuple(standard.get(slug(name)) or _by_hand(name) for name in names)
            remarks += [
                f"“{name}” is not a sample, so the GM applies it." for name in names if slug(name) not in standard
            ]
        reaction: Reaction | None = _REACTIONS.get(slug(named := cells.get("reaction", "")))
        if named and not reaction:
            remarks.append(f"The reaction “{named}” is not a sample, and is left out. Make it in the editor.")
        remarks += ["With no Max range, its weapon is melee."] * ("weapon" in cells and "max_range" not in cells)
        plain = {field: cells[key] for key, field in _PLAIN.items() if key in cells}
        return replace(UNIT, emblem=like.emblem, weapon=_weapon(cells), reaction=reaction, **known, **plain), remarks

    def cells(self, entry: Sheet) -> Cells:
        return {
            **{key: getattr(entry, field) for key, field in _PLAIN.items()},
            **{key: getattr(entry.weapon, field) for key, field in _WEAPON.items()},
            **{key: tuple(technique.name for technique in getattr(entry, key)) for key in _KNOWN},
            "damage": f"{entry.weapon.dice}d{entry.weapon.sides}" if entry.weapon.dice else None,
            "reaction": entry.reaction and entry.reaction.name,
        }

    def own(self, view: View, seat: str) -> Data:
        clan = view.battle.clan(seat)
        units = tuple(unit.sheet for unit in view.battle.units if unit.clan == seat)
        return Roster(clan.id, clan.name, tier=clan.tier, units=units, emblem=clan.emblem, blurb=clan.blurb)

    def from_plan(self, plan: Plan, square: float) -> Data:
        return mapping.from_plan(plan)

    def picture(self, view: View) -> str:
        return backdrop.picture if (backdrop := view.battle.grid.backdrop) else ""


def _by_hand(name: str) -> Technique:
    return Technique("technique", name, "Applied by the GM.", least=0, most=0, affects="allies", does="nothing")


def _weapon(cells: Cells) -> Technique:
    given = {"melee": cells.get("max_range", 1) == 1} | {f: cells[key] for key, f in _WEAPON.items() if key in cells}
    weapon = replace(WEAPON, **given)
    if weapon.least > weapon.most:
        raise BadCell("min_range", "no more than the longest range")
    if "damage" not in cells:
        return weapon
    dice = re.fullmatch(r"([0-9]{0,3}) ?[dD] ?([0-9]{1,3})", cells["damage"])
    if not (dice and 0 < int(dice[1] or 1) <= MAX_DICE and 0 < int(dice[2]) <= MAX_SIDES):
        raise BadCell("damage", f"dice such as 3d6, up to {MAX_DICE}d{MAX_SIDES}")
    return replace(weapon, dice=int(dice[1] or 1), sides=int(dice[2]))
