"""Puts values and marked text into HTML. It gives what Jinja's own functions would, and makes fewer objects."""

import re
from functools import lru_cache

from markupsafe import Markup, escape

from engine.core.language import ENGLISH, Language, current_language
from engine.core.messages import Msg

_has_special_character = re.compile("[&<>\"']").search


def escaped(value: object) -> str:
    """Only for joining into HTML at once, since it need not be marked as safe."""
    kind = type(value)
    if kind is str or kind is Msg:
        text = f"{value}"
        return escape(text) if _has_special_character(text) else text
    if kind is Markup or kind is int or kind is float:
        return f"{value}"
    return escape(value)


def shown(value: object) -> str:
    """Like `escaped`, for a place where people read it. A sample's text and a decimal are in their language."""
    if current_language() is ENGLISH:
        return escaped(value)
    return escaped(current_language().shown(f"{value}") if type(value) in (str, float) else value)


def as_words(value: object) -> str:
    """Like `shown`, but a number stays as it is."""
    return escaped(sample(value))


def sample(value: object) -> object:
    return current_language().sample(value) if type(value) is str else value


def gettext(text: str, /, **values: object) -> Markup:
    if not values:
        return _constant(current_language(), text)
    return _filled(current_language().gettext(text), values)


def ngettext(one: str, many: str, n: int, /, **values: object) -> Markup:
    return _filled(current_language().ngettext(one, many, n), {"num": n, **values})


def pgettext(context: str, text: str, /, **values: object) -> Markup:
    return _filled(current_language().pgettext(context, text), values)


def npgettext(context: str, one: str, many: str, n: int, /, **values: object) -> Markup:
    return _filled(current_language().npgettext(context, one, many, n), {"num": n, **values})


@lru_cache(maxsize=4096)
def _constant(language: Language, text: str) -> Markup:
    return _filled(language.gettext(text), {})


def _filled(text: str, values: dict[str, object]) -> Markup:
    language = current_language()
    for name, value in values.items():
        # A whole number stays one, for `%(name)d`.
        if type(value) is not int:
            values[name] = language.placed(shown(value))
    return Markup(language.finished(text % values))
