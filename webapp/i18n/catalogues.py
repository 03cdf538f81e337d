"""Loads one language: Fraytable's own translations, those that each installed game brings, and its grammar."""

import hashlib
import io
import logging
import re
from collections.abc import Callable, Collection, Iterator
from gettext import c2py
from importlib.resources import files
from importlib.resources.abc import Traversable

import msgspec
from babel import Locale
from babel.messages.pofile import PoFileError, read_po
from babel.numbers import format_percent, get_decimal_symbol, get_group_symbol

from engine.core.contract import Game
from engine.core.language import Language
from webapp.i18n import grammar, samples
from webapp.i18n.grammar import Grammar

_logger = logging.getLogger(__name__)
OWN_TRANSLATIONS = files("webapp") / "translations"
# Such as 2.5, +10% or 7.5/15.
_NUMBERS = re.compile(r"[-+−<>]?\d+(\.\d+)?%?( ?[/×] ?\d+(\.\d+)?%?)*")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+( × [\d,]+)?")
_PERCENTAGE = re.compile(r"([\d.]+)%")
# The texts of a plural, and which of them goes with a number.
_Plural = tuple[tuple[str, ...], Callable[[int], int]]


class Catalogue(Language):
    """A message that it lacks stays in English. One that it lacks with a context is looked up without."""

    def __init__(self, code: str, rules: Grammar) -> None:
        super().__init__()
        self.code, self.locale, self.grammar = code, Locale.parse(code), rules
        # Changes whenever one of its files does.
        self.fingerprint = hashlib.sha256(repr(rules.replacements).encode()).hexdigest()[:6]
        # By context and English.
        self._texts: dict[tuple[str, str], str] = {}
        self._plurals: dict[tuple[str, str], _Plural] = {}
        self.samples = samples.texts()
        self._group_mark = get_group_symbol(self.locale)
        self._decimal_mark = get_decimal_symbol(self.locale)
        self._percentage = format_percent(0, locale=self.locale)

    def add(self, source: bytes) -> None:
        """From a .po file. What it has already is kept."""
        self.fingerprint = hashlib.sha256(self.fingerprint.encode() + source).hexdigest()[:6]
        entries = read_po(io.BytesIO(source), locale=self.locale, abort_invalid=True)
        form_for = c2py(entries.plural_expr)
        for entry in entries:
            if entry.fuzzy or not (entry.id and entry.string):
                continue
            if isinstance(entry.id, str):
                self._texts.setdefault((entry.context or "", entry.id), str(entry.string))
            elif forms := tuple(filter(None, entry.string)):
                self._plurals.setdefault((entry.context or "", entry.id[0]), (forms, form_for))

    def gettext(self, message: str) -> str:
        if text := self._texts.get(("", message)):
            return text
        # gettext gives one entry to a text that is also the singular of a plural.
        plural = self._plurals.get(("", message))
        return plural[0][0] if plural else message

    def pgettext(self, context: str, message: str) -> str:
        return self._texts.get((context, message)) or self.gettext(message)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return self.npgettext("", msgid1, msgid2, n)

    def npgettext(self, context: str, msgid1: str, msgid2: str, n: int) -> str:
        plural = self._plurals.get((context, msgid1)) or self._plurals.get(("", msgid1))
        if plural is None:
            return msgid1 if n == 1 else msgid2
        forms, form_for = plural
        return forms[min(form_for(int(abs(n))), len(forms) - 1)]

    def placed(self, value: str) -> str:
        return f"{grammar.START}{value}{grammar.END}"

    def finished(self, sentence: str) -> str:
        return self.grammar.applied(sentence)

    def decimal(self, digits: str) -> str:
        return digits.replace(".", self._decimal_mark)

    def percentage(self, digits: str) -> str:
        return self._percentage.replace("0", self.decimal(digits))

    def shown(self, text: str) -> str:
        if _NUMBERS.fullmatch(text):
            return self.decimal(_PERCENTAGE.sub(lambda found: self._percentage.replace("0", found[1]), text))
        return text.replace(",", self._group_mark) if _THOUSANDS.fullmatch(text) else self.sample(text)


def load(code: str, games: Collection[Game]) -> Catalogue:
    """Where two catalogues have a message, Fraytable's wins."""
    catalogue = Catalogue(code, _grammar(code, games))
    for folder in folders(games):
        file = messages_file(folder / code)
        try:
            if file.is_file():
                catalogue.add(file.read_bytes())
        except (PoFileError, ValueError) as error:
            _logger.error("The translations in %s cannot be read, and are left out: %s", file, error)
    return catalogue


def folders(games: Collection[Game]) -> Iterator[Traversable]:
    """Each holds a folder for each language."""
    return filter(None, (OWN_TRANSLATIONS, *(game.translations for game in games)))


def messages_file(folder: Traversable) -> Traversable:
    return folder / "LC_MESSAGES" / "messages.po"


def _grammar(code: str, games: Collection[Game]) -> Grammar:
    for file in (folder / code / "grammar.json" for folder in folders(games)):
        try:
            if file.is_file():
                return Grammar(msgspec.json.decode(file.read_bytes(), type=list[grammar.Rule]))
        except (msgspec.DecodeError, re.error) as error:
            _logger.error("The grammar in %s cannot be read, and is left out: %s", file, error)
    return Grammar()
