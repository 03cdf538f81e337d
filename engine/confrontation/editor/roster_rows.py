"""An army as the rows of a spreadsheet, with headings in English or French."""

import re
from collections.abc import Iterable
from typing import get_args

from msgspec.structs import replace

from engine.api import (
    LANGUAGES,
    MAX_NAME_LENGTH,
    MAX_TEXT_LENGTH,
    NAME_COLUMN,
    NOTES_COLUMN,
    BadCell,
    Cells,
    Column,
    Language,
    Words,
    _,
    slug,
)
from engine.confrontation.editor import ability_names
from engine.confrontation.model.basics import SIZES
from engine.confrontation.model.content import Profile, Troop, Weapon
from engine.confrontation.model.magic import ELEMENTS, STAT_CODES, Element, Magic, MagicRank

_SIZES = {size: str(size) for size in SIZES} | {
    "petite": "small", "petit": "small", "moyenne": "medium", "moyen": "medium", "normale": "medium",
    "normal": "medium", "grande": "large", "grand": "large", "énorme": "enormous", "colossale": "colossal",
    "gigantesque": "gigantic", "very large": "enormous", "très grande": "enormous", "petite taille": "small",
    "taille moyenne": "medium", "grande taille": "large", "très grande taille": "enormous",
}  # fmt: skip
_ELEMENTS: dict[str, Element] = {element: element for element in ELEMENTS} | {
    "terre": "earth", "eau": "water", "feu": "fire", "lumiere": "light", "tenebres": "darkness", "dark": "darkness",
}  # fmt: skip
_RANKS = {rank: rank for rank in get_args(MagicRank)} | {
    "initié": "initiate", "adepte": "adept", "maître": "master", "virtuose": "virtuoso",
}  # fmt: skip
_PLAIN = {short.lower(): str(stat) for stat, short in STAT_CODES.items() if stat != "power"}
_PLAIN |= {key: key for key in ("name", "fear", "cost", "size", "character", "structure", "scenery")} | {
    "notes": "blurb"
}
# Headings that only one of the languages has.
_OWN_HEADINGS: dict[Language, set[str]] = {
    "English": {
        "name", "mov", "mv", "move", "movement", "atk", "attack", "str", "strength", "aim", "fear", "abilities",
    },
    "French": {"nom", "mou", "mouvement", "attaque", "for", "tir", "peur", "pou", "valeur", "competences", "taille"},
}  # fmt: skip

COLUMNS = (
    NAME_COLUMN,
    Column("MOV", "decimal", ("MV", "MOU", "MVT", "Move", "Movement", "Mouvement"), required=True, high=999),
    Column("INI", aliases=("Init", "Initiative"), required=True),
    Column("ATT", aliases=("ATK", "Attack", "Attaque"), required=True),
    # In English, Force is another number, which follows from the size.
    Column("STR", aliases=("FOR", "Strength"), required=True, fallbacks=("Force",)),
    Column("DEF", aliases=("Defence", "Defense"), required=True),
    Column("RES", aliases=("Resilience", "Résistance"), required=True),
    Column("AIM", aliases=("TIR",)),
    Column("COU", aliases=("Courage", "COU/PEUR", "COU/FEAR"), required=True, may_be_blank=True),
    Column("FEAR", aliases=("PEUR", "PEU")),
    Column("DIS", aliases=("Discipline",), required=True),
    Column("Cost", aliases=("Valeur", "Value", "Points", "Pts", "AP", "PA", "Coût"), high=9999),
    Column("Count", aliases=("Nombre", "Nb", "Qty", "Quantity", "Qté", "Quantité", "Figures", "Effectif")),
    Column("Size", "choice", ("SIZ", "Figure size", "Taille"), choices=_SIZES),
    Column("Character", "flag", ("Personnage",)),
    Column("Abilities", "list", ("Ability", "Compétences", "Skills"), high=100),
    Column("Weapon", "text", ("Arme", "Ranged weapon"), high=MAX_NAME_LENGTH),
    Column("Weapon STR", aliases=("FOR arme", "Force arme", "FOR tir")),
    Column("Ranges", "text", ("Range", "Portée", "Portées"), high=MAX_NAME_LENGTH),
    Column("Structure", aliases=("Struct", "Structure points", "SP", "PS")),
    Column("Scenery", "flag", ("Décor",)),
    Column("POW", aliases=("POU", "Power", "Pouvoir"), high=20),
    Column("Magic rank", "choice", ("Rang de magie",), choices=_RANKS),
    Column("Elements", "list", ("Element",), high=MAX_NAME_LENGTH),
    NOTES_COLUMN,
)


def languages(headings: Iterable[str], rows: Iterable[Cells]) -> set[Language]:
    words = set(map(slug, headings))
    found = {language for language, own in _OWN_HEADINGS.items() if words & own}
    return found.union(*(ability_names.languages_of(row.get("abilities", ())) for row in rows))


def entry(cells: Cells) -> tuple[Troop, list[Words]]:
    named, remarks = cells.get("abilities", ()), list[Words]()
    # A card may have been copied into a roster of the other language, so its own words come first.
    card_languages = ability_names.languages_of(named) or cells.get(LANGUAGES, set())
    read = {written: ability_names.read(written, card_languages, remarks) for written in named}
    unknown = [written for written, ability in read.items() if ability is None]
    remarks += [_("The table does not apply “{name}”. It is kept in the description.", name=name) for name in unknown]
    plain = {field: cells[key] for key, field in _PLAIN.items() if key in cells}
    plain["blurb"] = " ".join(filter(None, (cells.get("notes"), ", ".join(unknown))))[:MAX_TEXT_LENGTH]
    profile = Profile(
        "profile",
        **{"courage": 0, **plain},
        abilities=tuple(filter(None, read.values())),
        weapon=_weapon(cells, remarks),
    )
    if cells.get("pow"):
        profile = replace(profile, magic=_magic(cells, remarks))
    elif "magic_rank" in cells or "elements" in cells:
        remarks.append(_("With no POW it is no magician, so its rank and elements are left out."))
    if "cou" not in cells and not profile.fear:
        raise BadCell("cou", _("a whole number from 0 to 99, or else a FEAR"))
    return Troop("", profile, cells.get("count", 1)), remarks


def cells(troop: Troop) -> Cells:
    profile, weapon, magic = troop.profile, troop.profile.weapon, troop.profile.magic
    row = {key: getattr(profile, field) for key, field in _PLAIN.items()}
    row |= {"count": troop.count, "abilities": tuple(map(ability_names.written_as, profile.abilities))}
    if weapon:
        row |= {
            "weapon": weapon.name,
            "weapon_str": weapon.strength,
            "ranges": " / ".join(f"{r:g}" for r in weapon.ranges),
        }
    return row | ({"pow": magic.power, "magic_rank": magic.rank, "elements": magic.elements} if magic else {})


def _weapon(cells: Cells, remarks: list[Words]) -> Weapon | None:
    if "ranges" not in cells:
        if cells.get("aim") or "weapon" in cells or "weapon_str" in cells:
            remarks.append(_("It has no weapon to shoot with: that takes AIM, Weapon STR and Ranges."))
        return None
    lengths = re.split(r"\s*[-–/;]\s*|\s+", cells["ranges"].lower().replace("cm", "").strip())
    if len(lengths) != 3 or not all(re.fullmatch(r"[0-9]{1,3}([.,][0-9]{1,2})?", length) for length in lengths):
        raise BadCell("ranges", _("three lengths, as in 20 / 40 / 60"))
    if "weapon_str" not in cells:
        raise BadCell("weapon_str", _("the STR of the weapon that has these ranges"))
    short, medium, long = (float(length.replace(",", ".")) for length in lengths)
    return Weapon(cells.get("weapon", "ranged weapon"), cells["weapon_str"], (short, medium, long))


def _magic(cells: Cells, remarks: list[Words]) -> Magic:
    named = [slug(written) for written in cells.get("elements", ())]
    if not all(name in _ELEMENTS for name in named):
        raise BadCell("elements", _("some of {elements}", elements=ELEMENTS))
    if named:
        remarks.append(_("A magician gets its spells in the editor."))
    else:
        remarks.append(_("A magician gets its spells and elements in the editor."))
    elements = tuple(dict.fromkeys(_ELEMENTS[name] for name in named))
    return Magic(cells["pow"], cells.get("magic_rank", "initiate"), elements or ("light",))
