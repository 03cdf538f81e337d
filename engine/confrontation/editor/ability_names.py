"""Abilities as a roster writes them, in English or French."""

import re
from collections.abc import Iterable
from typing import get_args

from engine.api import BadCell, Language, Msg, Words, _, slug
from engine.confrontation.data.trait_books import ABILITIES
from engine.confrontation.model.content import Ability


def _spellings(language: Language) -> dict[str, str]:
    """Each way to write an ability in this language, as a slug, with the ability's id."""
    spellings = {}
    for ability in ABILITIES.values():
        own = (ability.id, ability.name) if language == "English" else ()
        for name in (*own, *ability.aliases.get(language, ())):
            spellings[slug(name)] = ability.id
    return spellings


_NAMES: dict[Language, dict[str, str]] = {language: _spellings(language) for language in get_args(Language)}


def written_as(ability: Ability) -> str:
    """In English, which `read` takes back."""
    name = ABILITIES[ability.name].name if ability.name in ABILITIES else ability.name
    return f"{name}/{ability.value}" if ability.value else name


def languages_of(names: Iterable[str]) -> set[Language]:
    """Those that some of these names can only be in."""
    found: set[Language] = set()
    for written in names:
        name = _parts(written)[0]
        known = {language for language, ids in _NAMES.items() if name in ids}
        if re.search("[àçèéê]", written.lower()):
            found.add("French")
        elif len(known) == 1:
            found |= known
    return found


def read(written: str, languages: set[Language], remarks: list[Words]) -> Ability | None:
    """None is one that the rules do not apply. `languages` are those that its card may be in."""
    name, value = _parts(written)
    if name.isdigit():
        raise BadCell("abilities", _("names with commas between, and whole values, as in “Leadership/10, Brutal”"))
    meanings = {language: ids[name] for language, ids in _NAMES.items() if name in ids}
    if not meanings:
        return None
    ability_id = next(iter(meanings.values()))
    if len(set(meanings.values())) > 1:
        language = _only(languages)
        ability_id = meanings[language]
        remarks.append(_read_as(written, language, ABILITIES.names[ability_id]))
    ability = ABILITIES[ability_id]
    if ability.rated and not value:
        raise BadCell("abilities", _("a value after “{written}”, as in {name}/5", written=written, name=ability.name))
    return Ability(ability_id, value)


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


def _parts(written: str) -> tuple[str, int]:
    parts = re.fullmatch(r"(.*?)(?:-([0-9]{1,2}))?", slug(written))
    assert parts is not None
    return parts[1], int(parts[2] or 0)
