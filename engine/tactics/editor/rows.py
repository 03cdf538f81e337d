"""A unit as a row of a spreadsheet."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from engine.api import MAX_NAME_LENGTH, NAME_COLUMN, NOTES_COLUMN, BadCell, Cells, Column, Words, _, slug, stock_name
from engine.tactics.data import classes, samples
from engine.tactics.editor.checks import MAX_MOVE, MAX_RANGE, MAX_SIDES
from engine.tactics.editor.forms import new_unit, new_weapon
from engine.tactics.messages.imports import Imported
from engine.tactics.model.content import MAX_DICE, MAX_KNOWN, Sheet, Technique

COLUMNS = (
    NAME_COLUMN,
    Column("Class", "text", ("Role", "Job"), high=MAX_NAME_LENGTH, french="Classe", known=tuple(classes.CLASSES)),
    Column("HP", aliases=("Hit points", "Max HP"), required=True, low=1, high=999, french="PV"),
    Column("Move", aliases=("Move value", "Movement"), required=True, high=MAX_MOVE, french="Mouvement"),
    Column("Jump", required=True, high=999, french="Saut"),
    Column("Accuracy", aliases=("Acc",), required=True, high=999, fallbacks=("To hit", "Hit"), french="Précision"),
    Column("Evade", aliases=("Evasion",), high=999, french="Esquive"),
    Column("Shield", aliases=("Shield bonus",), high=999, french="Bouclier"),
    Column("Mitigation", high=999, french="Absorption"),
    Column("Weapon", "text", high=MAX_NAME_LENGTH, french="Arme"),
    Column("Damage", "text", ("Dice",), high=MAX_NAME_LENGTH, french="Dégâts"),
    Column("Min range", high=MAX_RANGE, french="Portée min"),
    Column("Max range", aliases=("Range", "Portée"), low=1, high=MAX_RANGE, french="Portée max"),
    Column("Melee", "flag", french="Mêlée"),
    Column(
        "Abilities",
        "list",
        ("Ability", "Readied abilities", "Capacités"),
        high=MAX_NAME_LENGTH,
        french="Compétences",
        known=tuple(each.name for each in samples.ABILITIES),
    ),
    Column(
        "Items",
        "list",
        ("Item", "Item pouch", "Readied items"),
        high=MAX_NAME_LENGTH,
        french="Objets",
        known=tuple(each.name for each in samples.ITEMS),
    ),
    Column(
        "Reaction",
        "text",
        ("Reactions", "Reaction ability"),
        high=MAX_NAME_LENGTH,
        french="Réaction",
        known=tuple(each.name for each in samples.REACTIONS),
    ),
    Column("Leader", "flag", french="Chef"),
    NOTES_COLUMN,
)


# The field of a sheet, or of its weapon, by the key of its column.
_SHEET_FIELDS = {
    **{key: key for key in ("name", "hp", "move", "jump", "accuracy", "evade", "shield", "mitigation", "leader")},
    "class": "role",
    "notes": "blurb",
}
_WEAPON_FIELDS = {"weapon": "name", "min_range": "least", "max_range": "most", "melee": "melee"}

_ABILITIES = {slug(ability.name): ability for ability in samples.ABILITIES}
_ITEMS = {slug(item.name): item for item in samples.ITEMS}
_REACTIONS = {slug(reaction.name): reaction for reaction in samples.REACTIONS}

_BY_THE_GM = stock_name(_("Applied by the GM."))


def read(cells: Cells) -> tuple[Sheet, list[Words]]:
    """With remarks on whatever the rules will not apply."""
    if len(cells.get("abilities", ())) > MAX_KNOWN:
        raise BadCell("abilities", _("at most {limit} abilities", limit=MAX_KNOWN))
    if len(cells.get("items", ())) > MAX_KNOWN:
        raise BadCell("items", _("at most {limit} items", limit=MAX_KNOWN))
    sheet = replace(
        new_unit(),
        weapon=_weapon(cells),
        abilities=tuple(_technique(name, _ABILITIES) for name in cells.get("abilities", ())),
        items=tuple(_technique(name, _ITEMS) for name in cells.get("items", ())),
        reaction=_REACTIONS.get(slug(cells.get("reaction", ""))),
        **{field: cells[key] for key, field in _SHEET_FIELDS.items() if key in cells},
    )
    return sheet, _remarks(cells)


def write(sheet: Sheet) -> Cells:
    weapon = sheet.weapon
    return {
        **{key: getattr(sheet, field) for key, field in _SHEET_FIELDS.items()},
        **{key: getattr(weapon, field) for key, field in _WEAPON_FIELDS.items()},
        "abilities": tuple(ability.name for ability in sheet.abilities),
        "items": tuple(item.name for item in sheet.items),
        "damage": f"{weapon.dice}d{weapon.sides}" if weapon.dice else None,
        "reaction": sheet.reaction.name if sheet.reaction else None,
    }


def _remarks(cells: Cells) -> list[Words]:
    remarks: list[Words] = []
    for key, known in (("abilities", _ABILITIES), ("items", _ITEMS)):
        remarks += [Imported.unknown_technique(name) for name in cells.get(key, ()) if slug(name) not in known]
    if (reaction := cells.get("reaction")) and slug(reaction) not in _REACTIONS:
        remarks.append(Imported.unknown_reaction(reaction))
    if "weapon" in cells and "max_range" not in cells:
        remarks.append(Imported.melee_by_default)
    return remarks


def _technique(name: str, known: Mapping[str, Technique]) -> Technique:
    """One that is not a sample does nothing by itself. Its text becomes the group's own, for them to edit."""
    if sample := known.get(slug(name)):
        return sample
    text = _BY_THE_GM
    return Technique("technique", name, text, least=0, most=0, affects="allies", does="nothing")


def _weapon(cells: Cells) -> Technique:
    weapon = replace(new_weapon(), melee=cells.get("max_range", 1) == 1)
    weapon = replace(weapon, **{field: cells[key] for key, field in _WEAPON_FIELDS.items() if key in cells})
    if weapon.least > weapon.most:
        raise BadCell("min_range", _("no more than the longest range"))
    if "damage" not in cells:
        return weapon
    written = re.fullmatch(r"([0-9]{0,3}) ?[dD] ?([0-9]{1,3})", cells["damage"])
    dice, sides = (int(written[1] or 1), int(written[2])) if written else (0, 0)
    if not (0 < dice <= MAX_DICE and 0 < sides <= MAX_SIDES):
        raise BadCell("damage", _("dice such as 3d6, up to {dice}d{sides}", dice=MAX_DICE, sides=MAX_SIDES))
    return replace(weapon, dice=dice, sides=sides)
