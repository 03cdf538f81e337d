"""Anima Prime's part in letting people bring their own content, and its rosters as rows."""

import re
from collections.abc import Iterable
from dataclasses import replace as with_fields
from typing import get_args

from msgspec.structs import replace

from engine.anima.data import samples
from engine.anima.editor.forms import FORMS
from engine.anima.model.content import MAX_POWERS, Passion, Power, Sheet, Skill, Weapon
from engine.anima.rules.view import View
from engine.core.content.columns import NAME, NOTES, BadCell, Cells, Column
from engine.core.content.schema import ContentSchema
from engine.core.data import NAME_LIMIT, Data
from engine.core.words import slug

_KINDS = {kind: kind for kind in ("individual", "squad", "swarm")}
# The columns that go into a sheet as they are, by their key.
_PLAIN = {
    "type": "kind", "defense": "defense", "wound_boxes": "wound_boxes", "action": "action", "strike": "strike",
    "charge": "charge", "traits": "traits", "passion": "passion", "faction": "faction", "weaknesses": "weaknesses",
    "notes": "blurb",
}  # fmt: skip
_POWERS = {slug(power.name): power for power in samples.POWERS.values()}


class AnimaSchema(ContentSchema):
    forms = {form.id: form for form in FORMS}  # noqa: RUF012
    side, piece, entries = "character", "adversary", "members"
    columns = (
        with_fields(NAME, fallbacks=(*NAME.fallbacks, "Character", "PC", "NPC")),
        Column("Skills", "list", ("Skill", "Compétences"), required=True, high=3 * (NAME_LIMIT + 5)),
        Column("Type", "choice", ("Kind",), choices=_KINDS),
        Column("Defense", aliases=("Defence", "DEF")),
        Column("Wound boxes", aliases=("Wounds", "Wound", "Blessures"), low=1),
        Column("Action", aliases=("Action dice", "Action pool")),
        Column("Strike", aliases=("Strike dice", "Strike pool")),
        Column("Charge", aliases=("Charge dice", "Charge pool")),
        Column("Traits", "list", ("Trait",), high=NAME_LIMIT),
        Column("Passion", "choice", ("Passions",), choices={passion: passion for passion in get_args(Passion)}),
        Column("Faction", "text", high=NAME_LIMIT),
        Column("Weaknesses", "list", ("Weakness", "Faiblesses"), high=NAME_LIMIT),
        Column("Powers", "list", ("Power", "Pouvoirs"), high=NAME_LIMIT),
        Column("Weapon", "text", ("Soulbound weapon", "Arme"), high=NAME_LIMIT),
        NOTES,
    )

    def stock(self) -> Iterable[tuple[str, Data]]:
        return (("power", power) for power in samples.POWERS.values())

    def entry(self, cells: Cells) -> tuple[Data, list[str]]:
        named = list(dict.fromkeys(cells.get("powers", ())))
        if len(named) > MAX_POWERS:
            raise BadCell("powers", f"at most {MAX_POWERS} powers")
        powers = tuple(
            _POWERS.get(slug(name)) or Power("power", name, "action", "Applied by the GM.") for name in named
        )
        sheet = Sheet(
            "character", cells["name"], _skills(cells.get("skills", ())), powers=powers,
            weapon=Weapon(cells["weapon"]) if "weapon" in cells else None,
        )  # fmt: skip
        unknown = [name for name in named if slug(name) not in _POWERS]
        remarks = [f"“{name}” is not a standard power, so the GM applies it." for name in unknown]
        remarks += ["A weapon comes in by name. Give it its bonus in the editor."] * bool(sheet.weapon)
        return replace(sheet, **{field: cells[key] for key, field in _PLAIN.items() if key in cells}), remarks

    def cells(self, entry: Sheet) -> Cells:
        return {key: getattr(entry, field) for key, field in _PLAIN.items()} | {
            "name": entry.name,
            "skills": tuple(f"{skill.name} {skill.rating}" for skill in entry.skills),
            "powers": tuple(power.name for power in entry.powers),
            "weapon": entry.weapon and entry.weapon.name,
        }

    def own(self, view: View, seat: str) -> Data:
        fighter = view.conflict.fighter(seat)
        return replace(fighter.sheet, eidolons=tuple(eidolon.sheet for eidolon in view.conflict.eidolons(fighter)))


def _skills(written: tuple[str, ...]) -> tuple[Skill, ...]:
    apart = (part for each in written for part in re.split(r"(?<=[0-9)])\s*[/|&+]?\s*(?=[^\W\d])", each))
    found = [re.fullmatch(rf"(\D{{1,{NAME_LIMIT}}}?)[\s:=(/-]*([0-9]{{1,2}})\)?", each) for each in apart]
    if not (1 <= len(found) <= 3 and all(found)):
        raise BadCell("skills", "one to three skills, each with its rating, as in “Swordplay 4, Taunts 2”")
    return tuple(Skill(skill[1], int(skill[2])) for skill in found if skill)
