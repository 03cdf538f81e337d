"""Abilities as a roster writes them, in English or French."""

import re
from collections.abc import Iterable
from typing import get_args

from engine.api import BadCell, Language, Msg, Words, _, slug
from engine.confrontation.data import spellings
from engine.confrontation.data.trait_books import ABILITIES
from engine.confrontation.model.basics import Ability

_LANGUAGES: tuple[Language, ...] = get_args(Language)


def written_as(ability: Ability) -> str:
    """In English, which `read` takes back."""
    trait = ABILITIES.get(ability.name)
    x = ability.word or (str(ability.value) if ability.value or (trait and trait.rated) else "")
    return "/".join(filter(None, (trait.name if trait else ability.label, x)))


def languages_of(names: Iterable[str]) -> set[Language]:
    """Those that some of these names can only be in."""
    found: set[Language] = set()
    for written in names:
        known = set(_meanings(written))
        if re.search("[àçèéê]", written.lower()):
            found.add("French")
        elif len(known) == 1:
            found |= known
    return found


def read(written: str, languages: set[Language], remarks: list[Words]) -> Ability | None:
    """None is one that the rules do not apply. `languages` are those that its card may be in."""
    if slug(written).isdigit():
        raise BadCell("abilities", _("names with commas between, and whole values, as in “Leadership/10, Brutal”"))
    meanings = _meanings(written)
    if not meanings:
        return None
    ability = next(iter(meanings.values()))
    if len(set(meanings.values())) > 1:
        language = _only(languages)
        ability = meanings[language]
        remarks.append(_read_as(written, language, ABILITIES.names[ability.name]))
    if spellings.lacks_x(written, ability):
        name = ABILITIES[ability.name].name
        raise BadCell("abilities", _("a value after “{written}”, as in {name}/5", written=written, name=name))
    return ability


def _meanings(written: str) -> dict[Language, Ability]:
    return {language: ability for language in _LANGUAGES if (ability := spellings.read(written, language))}


def _read_as(written: str, language: Language, name: Msg) -> Msg:
    if language == "French":
        return _("“{written}” is taken as French, and read as {name}.", written=written, name=name)
    return _("“{written}” is taken as English, and read as {name}.", written=written, name=name)


def _only(languages: set[Language]) -> Language:
    if len(languages) != 1:
        raise BadCell(
            "abilities",
            _(
                "“Ruthless” for a French card’s Brutal or “Brute épaisse” for an English card’s, "
                "since this roster could be in either language"
            ),
        )
    return next(iter(languages))
