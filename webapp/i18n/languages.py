"""The languages that this server has, by their codes. Each is loaded when somebody first wants it."""

import logging
import threading
from contextlib import AbstractContextManager
from datetime import date
from functools import cache

from babel import Locale, UnknownLocaleError
from babel.dates import format_date

from engine.core.language import ENGLISH, Language, current_language, in_language
from engine.core.long_calls import long_call
from engine.registry import installed_games
from webapp.i18n import catalogues

_logger = logging.getLogger(__name__)
_loaded: dict[str, Language] = {ENGLISH.code: ENGLISH}
_loading = threading.Lock()


@cache
def available() -> dict[str, str]:
    """Each one's name for itself, by its code, with English first. A language is a folder of Fraytable's own."""
    names = {ENGLISH.code: "English"}
    for folder in sorted(catalogues.OWN_TRANSLATIONS.iterdir(), key=lambda folder: folder.name):
        if not catalogues.messages_file(folder).is_file():
            continue
        try:
            name = Locale.parse(folder.name).display_name or folder.name
            names[folder.name] = name[0].upper() + name[1:]
        except (UnknownLocaleError, ValueError):
            _logger.error("%s is left out, since its name is not the code of a language, such as de or pt_BR.", folder)
    return names


def by_code(code: str) -> Language:
    """English for a code that this server does not have. The first call takes a second or two, so hold no lock."""
    if code not in _loaded and code in available():
        with _loading:
            if code not in _loaded:
                _loaded[code] = long_call(catalogues.load)(code, installed_games().values())
    return _loaded.get(code, ENGLISH)


def current_code() -> str:
    return current_language().code


def in_language_of(code: str) -> AbstractContextManager[None]:
    """Within this, messages are worded in the language with this code."""
    return in_language(by_code(code))


def written_date(day: date) -> str:
    """English readers disagree on the order of day and month, so theirs is as in ISO 8601."""
    return day.isoformat() if current_code() == ENGLISH.code else format_date(day, "long", current_code())


def tag_of(code: str) -> str:
    """As HTML and HTTP spell it."""
    return code.replace("_", "-")
