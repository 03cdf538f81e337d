"""One ability as a card writes it, in English or French."""

import re
from typing import get_args

from engine.api import Language, Trait, slug
from engine.confrontation.data.trait_books import ABILITIES
from engine.confrontation.model.basics import Ability

_NUMBER = re.compile(r"(.*?)\s*[/\s(:]\s*([-−–+]?)\s*([0-9]{1,2})\s*(?:cm|\+)?\)?", re.IGNORECASE)


def _spellings(language: Language) -> dict[str, str]:
    """Each way to write an ability in this language, as a slug, with the ability's id."""
    spellings = {}
    for ability in ABILITIES.values():
        own = (ability.id, ability.name) if language == "English" else ()
        for name in (*own, *ability.aliases.get(language, ())):
            spellings[slug(name)] = ability.id
    return spellings


SPELLINGS: dict[Language, dict[str, str]] = {language: _spellings(language) for language in get_args(Language)}


def read(written: str, language: Language) -> Ability | None:
    """None if no ability has that name. Its X may be missing: see `lacks_x`."""
    ids, written = SPELLINGS[language], written.strip().rstrip(".")
    if numbered := _NUMBER.fullmatch(written):
        name, sign, digits = numbered.groups()
        if ability_id := ids.get(slug(name)):
            rating = int(digits) if sign in ("", "+") else -int(digits)
            return Ability(ability_id, rating if ABILITIES[ability_id].rated else 0)
    if ability_id := ids.get(slug(written)):
        return _with_default(ABILITIES[ability_id])
    # The longest name first, as in "Esprit de la Terre".
    for gap in reversed(list(re.finditer(r"\s*[/:(]\s*|\s+|(?<=['’])", written))):
        ability_id = ids.get(slug(written[: gap.start()]))
        if ability_id and ABILITIES[ability_id].worded:
            return Ability(ability_id, word=written[gap.end() :].strip(" /()")[:40])
    return None


def lacks_x(written: str, ability: Ability) -> bool:
    trait = ABILITIES[ability.name]
    if trait.default is not None:
        return False
    return (trait.rated and not re.search("[0-9]", written)) or (trait.worded and not ability.word)


def _with_default(trait: Trait) -> Ability:
    return Ability(trait.id, trait.default if isinstance(trait.default, int) else 0)
