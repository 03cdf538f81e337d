"""Tells what people type from the samples' texts, which each reader gets in their own language.

Only what the sender can see is looked at, or the outcome could tell of a hidden piece.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

import msgspec
from msgspec.structs import replace

from engine.core.contract import Game
from engine.core.data import MAX_NAME_LENGTH
from engine.core.game.viewer import Viewer
from engine.core.language import Language, current_language, sparing, without_number
from engine.core.sample_texts import DEFAULT_NAMES
from webapp.i18n import samples
from webapp.tables.commands.people import Join, SetName
from webapp.tables.journal.readers import pages_for
from webapp.tables.parts.journal import Page
from webapp.tables.parts.scenes import Scene
from webapp.tables.table import Table
from webapp.tables.views import seen_by

_NAMING = ("name", "rename", "title", "folder")
# These name somebody who may not have appeared yet.
_REFERRING = ("nemesis", "faction")
_NAMED_NUMBER = re.compile(r"(?<=@)\w+")


def language_at(table: Table, language: Language) -> Language:
    return sparing(language, frozenset(table.own_names)) if table.own_names else language


def chosen_in(content: object) -> set[str]:
    """The samples' names in what a person sent. With one of a sample's descriptions it is a copy, and has none."""
    strings = list(_strings(msgspec.to_builtins(content)))
    if any(field == "blurb" and text in samples.texts() for field, text in strings):
        return set()
    return {without_number(text) for field, text in strings if field in _NAMING} & samples.texts() - DEFAULT_NAMES


def after_command(before: Table, after: Table, game: Game, sender: Viewer, command: object) -> Table:
    """A name that is at the table already is taken to refer to what has it, unless it is a person's."""
    new = chosen_in(command).difference(after.own_names)
    if new and not isinstance(command, Join | SetName):
        new -= _in_sight(before, game, sender)
    if new:
        return replace(after, own_names=(*after.own_names, *sorted(new)))
    return after


def as_stored(fields: dict[str, Any], table: Table, game: Game, sender: Viewer) -> dict[str, Any]:
    """A form shows a sample's text in the sender's language. If that comes back unchanged, it is still the sample's."""
    language = current_language()
    if not language.samples or fields.get("type") in ("say", "set_name"):
        return fields
    in_sight = cache(lambda: _in_sight(table, game, sender))

    def stored(text: str, is_reference: bool = False) -> str:
        stem = without_number(text)
        meanings = _by_translation(language).get(stem.replace("\r\n", "\n"), [])
        if not meanings or stem in in_sight():
            return text
        meant = [english for english in meanings if len(english) > MAX_NAME_LENGTH or english in in_sight()]
        meant += meanings if is_reference else []
        return meant[0] + text[len(stem) :] if meant else text

    def stored_number(found: re.Match[str]) -> str:
        spellings = (found[0], found[0].capitalize(), found[0].upper())
        return next((stored(each) for each in spellings if stored(each) != each), found[0])

    def restored(name: str, value: Any) -> Any:
        if isinstance(value, list):
            return [restored(name, each) if isinstance(each, str) else each for each in value]
        if not isinstance(value, str) or name == "type":
            return value
        if name == "dice":
            return _NAMED_NUMBER.sub(stored_number, value)
        return stored(value, is_reference=name.startswith(_REFERRING))

    return {name: restored(name, value) for name, value in fields.items()}


@lru_cache(maxsize=32)
def _by_translation(language: Language) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for english in sorted(language.samples):
        if (translation := language.gettext(english)) != english:
            found.setdefault(translation, []).append(english)
    return found


def _in_sight(table: Table, game: Game, viewer: Viewer) -> set[str]:
    named: list[Page | Scene] = [*pages_for(table, viewer).by_id.values(), *(table.scenes.listed if viewer.gm else ())]
    texts = [table.title, *(text for each in named for text in (each.title, each.folder))]
    view = msgspec.to_builtins(seen_by(viewer, table, game).view, enc_hook=repr)
    return {without_number(text) for text in (*texts, *(text for _field, text in _strings(view)))}


def _strings(value: Any, field: str = "") -> Iterator[tuple[str, str]]:
    """Each with the name of its field."""
    if isinstance(value, str):
        yield field, value
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield from _strings(inner, key)
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from _strings(inner, field)
