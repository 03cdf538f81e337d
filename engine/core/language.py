"""The language that the reader has. It is English unless the caller of the engine says otherwise."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from functools import lru_cache
from gettext import NullTranslations

_NUMBER_OF_A_NAMESAKE = re.compile(r" (\d{1,3}|[IVX]{1,5})\Z")
# As in d20+@str.
_NAMED_NUMBER = re.compile(r"(?:(?<=^@)|(?<=[-+*/(]@))\w+")
# One line that has dice, or else no space. This leaves out prose such as "@Captain, come here".
_FORMULA = re.compile(r"\S+|(?=.*(?<![^\W\d])[dD][\d%F(]).*")


def without_number(name: str) -> str:
    """Wolf, for Wolf 2 or Wolf II."""
    return _NUMBER_OF_A_NAMESAKE.sub("", name) if name[-1:] in "0123456789IVX" else name


class Language(NullTranslations):
    """English. Another language overrides what it does differently."""

    code = "en"
    # The English of the names and texts that come with the games. See sample_texts.py.
    samples: frozenset[str] = frozenset()

    def __init__(self) -> None:
        super().__init__()
        # Itself, or the language that `sparing` made it from.
        self.whole = self

    def pgettext(self, context: str, message: str) -> str:
        return self.gettext(message)

    def npgettext(self, context: str, msgid1: str, msgid2: str, n: int) -> str:
        return self.ngettext(msgid1, msgid2, n)

    def placed(self, value: str) -> str:
        """A value as it goes into a placeholder. The sentence must then go through `finished`."""
        return value

    def finished(self, sentence: str) -> str:
        """With the grammar that depends on the values, such as an elision."""
        return sentence

    def decimal(self, digits: str) -> str:
        """A number that was written with a decimal point."""
        return digits

    def percentage(self, digits: str) -> str:
        return f"{digits}%"

    def sample(self, text: str) -> str:
        """A stored name or text: translated if it came with a game, and otherwise as it is."""
        if not self.samples:
            return text
        if text in self.samples:
            return self.gettext(text)
        if "@" in text and _FORMULA.fullmatch(text):
            return _NAMED_NUMBER.sub(lambda found: self._number_name(found[0]), text)
        stem = without_number(text)
        return self.gettext(stem) + text[len(stem) :] if stem in self.samples else text

    def shown(self, text: str) -> str:
        """A stored string, where people read it. It may be a sample's, or numbers as English writes them."""
        return self.sample(text)

    def _number_name(self, typed: str) -> str:
        name = next((each for each in (typed.capitalize(), typed.upper()) if each in self.samples), None)
        return self.gettext(name).replace(" ", "_") if name else typed


@lru_cache(maxsize=256)
def sparing(language: Language, own_names: frozenset[str]) -> Language:
    """The language for where users have chosen these names themselves, so that they are not translated."""
    if language.samples.isdisjoint(own_names):
        return language
    narrowed = copy(language)
    narrowed.samples = language.samples - own_names
    return narrowed


ENGLISH = Language()
_current: ContextVar[Language] = ContextVar("language", default=ENGLISH)


def current_language() -> Language:
    """The reader's. No rule may depend on it."""
    return _current.get()


def sample_text(text: str) -> str:
    """For a page's code that cuts a stored name short, or builds on it. A whole one is translated when it is shown."""
    return current_language().sample(text)


@contextmanager
def in_language(language: Language = ENGLISH) -> Iterator[None]:
    """Within this, messages are worded in this language. With none, they are in English."""
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)
