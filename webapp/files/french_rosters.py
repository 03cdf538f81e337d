"""Rosters under French headings, whose cells may name powers and classes as the French pages do."""

from functools import cache

from engine.core.content.columns import Column
from engine.core.language import without_number
from webapp.files import values
from webapp.files.values import plain
from webapp.i18n import languages

CODE = "fr"


def is_heading(column: Column, written: str) -> bool:
    """Whether it can only be the French one."""
    return bool(column.french) and plain(written) == plain(column.french) != plain(column.heading)


def value_of(column: Column, written: str) -> object:
    """With the English of each name that the rules know."""
    if not (column.known and written.strip()):
        return values.value_of(column, written)
    english = _by_french(column.known)
    if column.kind == "choice":
        return values.value_of(column, english.get(plain(written), written))

    def known(name: str) -> str:
        stem = without_number(name)
        return english.get(plain(name)) or english.get(plain(stem), stem) + name[len(stem) :]

    value = values.value_of(column, written)
    if isinstance(value, tuple):
        return tuple(map(known, value))
    return known(value) if isinstance(value, str) else value


def shown(column: Column, value: object) -> object:
    """With the words that the rules know in French. A user's own stay as they are."""
    if isinstance(value, bool):
        return "oui" if value else "non"
    if isinstance(value, tuple):
        return tuple(shown(column, each) for each in value)
    if isinstance(value, str) and column.kind == "choice":
        return _choice(column, value)
    return _translated(value) if isinstance(value, str) and without_number(value) in column.known else value


def example(column: Column, value: object) -> object:
    """A sample's cell, in French that is read back as the same."""
    if isinstance(value, tuple):
        return tuple(example(column, each) for each in value)
    return _translated(value) if isinstance(value, str) and column.kind != "choice" else shown(column, value)


def _translated(text: str) -> str:
    """It may end in a rating, as Swordplay 4 and Leadership/10 do."""
    stem = without_number(text.partition("/")[0])
    return languages.by_code(CODE).gettext(stem) + text[len(stem) :]


def _choice(column: Column, value: str) -> str:
    translation = languages.by_code(CODE).gettext(value if value in column.known else value.capitalize())
    meanings = {plain(word): meant for word, meant in column.choices.items()}
    english = _by_french(column.known).get(plain(translation), translation)
    return translation if meanings.get(plain(english)) == value else value


@cache
def _by_french(known: tuple[str, ...]) -> dict[str, str]:
    """A word that is a name in both languages is the English one."""
    french = languages.by_code(CODE)
    return {plain(french.gettext(name)): name for name in known} | {plain(name): name for name in known}
