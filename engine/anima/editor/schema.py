"""Anima Prime's part in letting people bring their own content, and its rosters as rows."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace as with_fields
from itertools import chain
from typing import get_args

from msgspec.structs import replace

from engine.anima.data.catalogue import (
    WEAPON_EFFECT_SPELLINGS,
    WEAPON_EFFECTS,
    may_have_again,
    pick_of_weapon_effect,
    with_power,
)
from engine.anima.data.goals import READY_GOALS
from engine.anima.data.powers import POWERS
from engine.anima.data.tables import TEMPLATES
from engine.anima.data.traits import PASSIONS, WEAKNESSES
from engine.anima.editor.forms import FORMS
from engine.anima.model.content import MAX_FEW, MAX_POWERS, Kind, Power, Sheet, Skill, Weapon
from engine.anima.rules import designs
from engine.anima.rules.view import View
from engine.api import (
    MAX_NAME_LENGTH,
    NAME_COLUMN,
    NOTES_COLUMN,
    BadCell,
    Cells,
    Column,
    ContentSchema,
    Data,
    Words,
    _,
    choose_emblems,
    slug,
    stock_name,
)

_KINDS = {kind: kind for kind in get_args(Kind)}
_PASSIONS = {
    spelling: passion.id
    for passion in PASSIONS.values()
    for spelling in chain([passion.id, passion.name], *passion.aliases.values())
}
# The columns that go into a sheet as they are, by their key.
_PLAIN = {
    "type": "kind", "defense": "defense", "wound_boxes": "wound_boxes", "action": "action", "strike": "strike",
    "charge": "charge", "traits": "traits", "passion": "passion", "faction": "faction", "weaknesses": "weaknesses",
    "notes": "blurb",
}  # fmt: skip
_POWERS_BY_SLUG = {slug(power.name): power for power in POWERS.values()}
# After a rating and before the next name, as in "Swordplay 4 / Taunts 2".
_BETWEEN_SKILLS = re.compile(r"(?<=[0-9)])\s*[/|&+]?\s*(?=[^\W\d])")
_SKILL = re.compile(rf"(?P<name>\D{{1,{MAX_NAME_LENGTH}}}?)[\s:=(/-]*(?P<rating>[0-9]{{1,2}})\)?")

# A file is read in another process, which does not know the reader's language.
_WEAPON, _BY_THE_GM = stock_name(_("Soulbound Weapon")), stock_name(_("Applied by the GM."))


class AnimaSchema(ContentSchema):
    forms = {form.id: form for form in FORMS}  # noqa: RUF012
    side, piece, entries = "character", "adversary", "members"
    columns = (
        with_fields(NAME_COLUMN, fallbacks=(*NAME_COLUMN.fallbacks, "Character", "PC", "NPC")),
        Column("Skills", "list", ("Skill",), required=True, high=3 * (MAX_NAME_LENGTH + 5), french="Compétences"),
        Column("Type", "choice", ("Kind",), choices=_KINDS, known=tuple(_KINDS)),
        Column("Defense", aliases=("Defence", "DEF"), french="Défense"),
        Column("Wound boxes", aliases=("Wounds", "Wound", "Blessures"), low=1, french="Cases de blessure"),
        Column("Action", aliases=("Action dice", "Action pool")),
        Column("Strike", aliases=("Strike dice", "Strike pool"), french="Frappe"),
        Column("Charge", aliases=("Charge dice", "Charge pool")),
        Column("Traits", "list", ("Trait",), high=MAX_NAME_LENGTH),
        Column(
            "Passion", "choice", ("Passions",), choices=_PASSIONS, known=tuple(each.name for each in PASSIONS.values())
        ),
        Column("Faction", "text", high=MAX_NAME_LENGTH),
        Column(
            "Weaknesses",
            "list",
            ("Weakness",),
            high=MAX_NAME_LENGTH,
            french="Faiblesses",
            known=tuple(each.name for each in WEAKNESSES.values()),
        ),
        Column(
            "Powers",
            "list",
            ("Power",),
            high=MAX_NAME_LENGTH,
            french="Pouvoirs",
            known=tuple(each.name for each in POWERS.values()),
        ),
        Column("Weapon", "text", ("Soulbound weapon",), high=MAX_NAME_LENGTH, french="Arme"),
        Column(
            "Weapon effects",
            "list",
            ("Weapon effect",),
            high=MAX_NAME_LENGTH,
            french="Effets d’arme",
            known=tuple(WEAPON_EFFECT_SPELLINGS.values()),
        ),
        NOTES_COLUMN,
    )

    def stock(self) -> Iterable[tuple[str, Data]]:
        yield from (("power", power) for power in POWERS.values())
        yield from (("goal", goal) for goal in READY_GOALS.values())
        yield from (("adversary", designs.adversary((), template)) for template in TEMPLATES)
        yield from (("eidolon", eidolon) for eidolon in designs.ready_eidolons().values())

    def entry(self, cells: Cells) -> tuple[Data, list[Words]]:
        power_names = _without_repeats(cells.get("powers", ()))
        if len(power_names) > MAX_POWERS:
            raise BadCell("powers", _("at most {limit} powers", limit=MAX_POWERS))
        sheet = Sheet(
            "character",
            cells["name"],
            _skills(cells.get("skills", ())),
            weapon=_weapon(cells),
            **{field: cells[key] for key, field in _PLAIN.items() if key in cells},
        )
        for power in map(_power, power_names):
            sheet = with_power(sheet, power) if may_have_again(power) else replace(sheet, powers=(*sheet.powers, power))
        remarks: list[Words] = [
            _("“{power}” is not a standard power, so the GM applies it.", power=name)
            for name in power_names
            if not _standard(name)
        ]
        remarks += [
            _("“{effect}” is not a standard weapon effect, so it is left out.", effect=name)
            for name in cells.get("weapon_effects", ())
            if slug(name) not in WEAPON_EFFECTS
        ]
        if sheet.weapon and not sheet.weapon.effects:
            remarks.append(_("A weapon comes in by name. Give it its bonus in the editor."))
        return sheet, remarks

    def with_emblems(self, entries: Sequence[Sheet]) -> list[Sheet]:
        chosen = choose_emblems((sheet.name, _emblem_clues(sheet)) for sheet in entries)
        return [replace(sheet, emblem=chosen[sheet.name]) for sheet in entries]

    def cells(self, entry: Sheet) -> Cells:
        return {key: getattr(entry, field) for key, field in _PLAIN.items()} | {
            "name": entry.name,
            "skills": tuple(f"{skill.name} {skill.rating}" for skill in entry.skills),
            "powers": tuple(power.name for power in entry.powers),
            "weapon": entry.weapon and entry.weapon.name,
            "weapon_effects": _effect_names(entry.weapon),
        }

    def own(self, view: View, seat: str) -> Data:
        fighter = view.conflict.fighter(seat)
        return replace(fighter.sheet, eidolons=tuple(eidolon.sheet for eidolon in view.conflict.eidolons(fighter)))


def _standard(name: str) -> Power | None:
    """A further copy of a power may be written with its number, as in "Open Bond 2"."""
    unnumbered = _POWERS_BY_SLUG.get(slug(name.rstrip("0123456789")))
    return unnumbered if unnumbered and may_have_again(unnumbered) else _POWERS_BY_SLUG.get(slug(name))


def _without_repeats(names: Iterable[str]) -> list[str]:
    kept: list[str] = []
    for name in names:
        power = _standard(name)
        if name not in kept or (power and may_have_again(power)):
            kept.append(name)
    return kept


def _weapon(cells: Cells) -> Weapon | None:
    ids = dict.fromkeys(map(slug, cells.get("weapon_effects", ())))
    effects = tuple(WEAPON_EFFECTS[each] for each in ids if each in WEAPON_EFFECTS)
    if len(effects) > MAX_FEW:
        raise BadCell("weapon_effects", _("at most {limit} effects", limit=MAX_FEW))
    if not (effects or "weapon" in cells):
        return None
    return Weapon(cells.get("weapon") or _WEAPON, effects)


def _effect_names(weapon: Weapon | None) -> tuple[str, ...]:
    """Of the standard effects. A cell cannot hold any other."""
    picks = filter(None, map(pick_of_weapon_effect, weapon.effects if weapon else ()))
    return tuple(WEAPON_EFFECT_SPELLINGS[listing.variants[word]] for listing, word in picks)


def _power(name: str) -> Power:
    # An unknown power becomes the user's own content, so its description is text.
    return _standard(name) or Power("power", name, "action", _BY_THE_GM)


def _skills(written: tuple[str, ...]) -> tuple[Skill, ...]:
    parts = [part for each in written for part in _BETWEEN_SKILLS.split(each)]
    found = [skill for part in parts if (skill := _SKILL.fullmatch(part))]
    if len(found) < len(parts) or not 1 <= len(found) <= 3:
        raise BadCell("skills", _("one to three skills, each with its rating, as in “Swordplay 4, Taunts 2”"))
    return tuple(Skill(skill["name"], int(skill["rating"])) for skill in found)


def _emblem_clues(sheet: Sheet) -> list[str]:
    return [sheet.name, sheet.weapon.name if sheet.weapon else "", *(skill.name for skill in sheet.skills), sheet.blurb]
