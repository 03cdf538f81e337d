"""Abilities as a roster writes them, in English or French."""

import re
from collections.abc import Iterable
from typing import get_args

from engine.confrontation.editor.forms import RATED
from engine.confrontation.model.content import Ability, Talent
from engine.core.content.columns import BadCell, Language
from engine.core.words import slug

_ENGLISH: dict[str, Talent] = {talent: talent for talent in get_args(Talent)} | {
    "standard-bearer": "standard", "hardboiled": "hard-boiled",
}  # fmt: skip
_FRENCH: dict[str, Talent] = {
    "commandement": "leadership", "autorite": "authority", "etendard": "standard", "porte-etendard": "standard",
    "musicien": "musician", "brute-epaisse": "brutal", "brutal": "ruthless", "dur-a-cuire": "hard-boiled",
    "poison": "poison", "regeneration": "regeneration", "guerisseur": "healer",
}  # fmt: skip
_NAMES: dict[Language, dict[str, Talent]] = {"English": _ENGLISH, "French": _FRENCH}


def languages_of(names: Iterable[str]) -> set[Language]:
    """Those that some of these names can only be in."""
    found: set[Language] = set()
    for written in names:
        name = _parts(written)[0]
        known = {language for language, talents in _NAMES.items() if name in talents}
        if re.search("[àçèéê]", written.lower()):
            found.add("French")
        elif len(known) == 1:
            found |= known
    return found


def read(written: str, languages: set[Language], remarks: list[str]) -> Ability | None:
    """None is one that the rules do not apply. `languages` are those that its card may be in."""
    name, value = _parts(written)
    if name.isdigit():
        raise BadCell("abilities", "names with commas between, and whole values, as in “Leadership/10, Brutal”")
    meanings = {language: talents[name] for language, talents in _NAMES.items() if name in talents}
    if not meanings:
        return None
    talent = next(iter(meanings.values()))
    if len(set(meanings.values())) > 1:
        talent = meanings[_only(languages)]
        remarks.append(f"“{written}” is taken as {_only(languages)}, and read as {talent.capitalize()}.")
    if talent in RATED and not value:
        raise BadCell("abilities", f"a value after “{written}”, as in {talent.capitalize()}/5")
    return Ability(talent, value)


def _only(languages: set[Language]) -> Language:
    if len(languages) != 1:
        raise BadCell(
            "abilities",
            "“Ruthless” for a French card’s Brutal or “Brute épaisse” for an English card’s, "
            "since this roster could be in either language",
        )
    return next(iter(languages))


def _parts(written: str) -> tuple[str, int]:
    parts = re.fullmatch(r"(.*?)(?:-([0-9]{1,2}))?", slug(written))
    assert parts is not None
    return parts[1], int(parts[2] or 0)
