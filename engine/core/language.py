"""The language that the reader has. It is English unless the caller of the engine says otherwise."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from gettext import NullTranslations


class Language(NullTranslations):
    """English. Another language overrides what it does differently."""

    code = "en"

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
        return text


ENGLISH = Language()
_current: ContextVar[Language] = ContextVar("language", default=ENGLISH)
current_language = _current.get


@contextmanager
def in_language(language: Language = ENGLISH) -> Iterator[None]:
    """Within this, messages are worded in this language. With none, they are in English."""
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)
