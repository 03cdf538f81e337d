"""What a figure carries, as cells and back: its ranged weapon, special equipment and artifacts."""

import re
from collections.abc import Iterable
from typing import Literal

from engine.api import MAX_NAME_LENGTH, BadCell, Cells, Words, _
from engine.confrontation.editor.cards import ability_names, descriptors
from engine.confrontation.editor.cards.vocabulary import PROTECTION, WEAPONS, phrases, plain, tidy
from engine.confrontation.model.basics import Ability
from engine.confrontation.model.content import Artifact, Profile, Weapon

_SACRED = re.compile(r"\b(?:sacree?s?|sacred)\b")
_STEAM = re.compile(r"\b(?:vapeur|naphte|steam|naphtha)\b")
_ARTIFACT = re.compile(r"(.*?\S)[ :(-]+(\d{1,4}) ?(?:p\.?a\.?|a\.?p\.?|pts?|points?)?\)?", re.IGNORECASE)


def weapon(cells: Cells, remarks: list[Words]) -> Weapon | None:
    # One cell may hold all of it, as a card's line does.
    whole = tidy(cells.get("weapon", ""))
    if "ranges" not in cells and (found := descriptors.WEAPON.search(plain(whole))):
        cells = cells | {"weapon": "", "artillery": cells.get("artillery", whole[found.end() :].strip(" .,"))}
        cells |= descriptors.weapon(found, whole)
    if "ranges" not in cells:
        if cells.get("aim") or "weapon" in cells or "weapon_str" in cells:
            remarks.append(_("It has no weapon to shoot with: that takes AIM, Weapon STR and Ranges."))
        return None
    lengths = re.split(r"\s*[-/;]\s*|\s+", tidy(cells["ranges"]).lower().replace("cm", "").strip(" ."))
    if len(lengths) != 3 or not all(re.fullmatch(descriptors.LENGTH, length) for length in lengths):
        raise BadCell("ranges", _("three lengths, as in 20 / 40 / 60"))
    if "weapon_str" not in cells:
        raise BadCell("weapon_str", _("the STR of the weapon that has these ranges"))
    short, medium, long = map(descriptors.decimal, lengths)
    name = (cells.get("weapon") or "ranged weapon")[:MAX_NAME_LENGTH]
    kind = plain(cells.get("artillery") or (name if re.search("artiller", plain(name)) else ""))
    return Weapon(name, cells["weapon_str"], (short, medium, long), _calibre(kind, remarks), "zone" in kind)


def _calibre(kind: str, remarks: list[Words]) -> Literal["", "light", "heavy"]:
    if re.search("lourd|heavy", kind):
        return "heavy"
    if kind and not re.search("leger|light", kind):
        remarks.append(_("Its artillery is taken as light."))
    return "light" if kind else ""


def abilities(equipment: str, ranged: Weapon | None, printed: Iterable[Ability], remarks: list[Words]) -> list[Ability]:
    """Those that its equipment gives, such as a sacred sword, unless they are printed too."""
    held, given = {ability.name for ability in printed}, []
    items = [(item, "melee" if ranged else "") for item in phrases(equipment)]
    for item, use in (*items, *([(ranged.name, "shot")] if ranged else ())):
        if (ability := _special(plain(item), use)) and ability.name not in held:
            given.append(ability)
            remarks.append(_("“{written}” is read as {name}.", written=item, name=ability_names.as_shown(ability)))
    return given


def _special(words: str, use: str) -> Ability | None:
    is_weapon = use == "shot" or WEAPONS.search(words)
    if re.fullmatch(r"(?:armes?|weapons?) (?:sacree?s?|a \w+)|\w+ weapons?", words) and use != "shot":
        use = ""
    if _SACRED.search(words) and (is_weapon or PROTECTION.search(words)):
        return Ability("sacred-weapon", word=use.capitalize()) if is_weapon else Ability("sacred-armour")
    return Ability("steam-weapon", word=use.capitalize()) if is_weapon and _STEAM.search(words) else None


def artifact(written: str) -> Artifact:
    priced = _ARTIFACT.fullmatch(written)
    name, points = (priced[1].strip(" :(-"), int(priced[2])) if priced else (written, 0)
    return Artifact(name[:MAX_NAME_LENGTH], points)


def cells(profile: Profile) -> Cells:
    row: Cells = {"artifacts": tuple(f"{re.sub('[,;]', '', each.name)} ({each.points})" for each in profile.artifacts)}
    if ranged := profile.weapon:
        row |= {
            "weapon": ranged.name,
            "weapon_str": ranged.strength,
            "ranges": " / ".join(f"{length:g}" for length in ranged.ranges),
            "artillery": ranged.artillery and f"{ranged.artillery} {'zone' if ranged.zone else 'piercing'}",
        }
    return row
