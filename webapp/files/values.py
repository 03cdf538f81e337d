"""What a cell's text means in its column, however it was written."""

import re
import unicodedata

from engine.core.content.columns import BadCell, Column
from engine.core.messages import Words, _, either
from engine.core.words import folded
from webapp.files.cells import Unreadable

NONE = {"-", "--", "–", "—", "−"}
TOTALS = {"total", "totals", "totaux", "subtotal", "soustotal", "grandtotal", "totalgeneral", "sum", "somme"}
FLAGS = dict.fromkeys(("yes", "y", "true", "x", "1", "oui", "o", "vrai", "✓"), True)
FLAGS |= dict.fromkeys(("no", "n", "false", "0", "non", "faux"), False)
NUMBER = re.compile(r"([+-]?[0-9]{0,9})(?:[.,]([0-9]{0,9}))? ?(?:cm|%|pts?|points?|ap|pa)?")
# A comma within a number, as in "Aura/12,5", parts nothing.
_BETWEEN_NAMES = r"[;\r\n]|(?<![0-9]),|,(?![0-9])"
_SCIENTIFIC = re.compile(r"[0-9](\.[0-9]{1,15})?[eE][+-][0-9]{2}")
# Control characters that are not white space, and spaces of no width.
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\ufeff]")


def plain(heading: str) -> str:
    """Without a unit in brackets, or anything but letters and digits."""
    return re.sub(r"\((cm|%|pts?)\)|[\W_]", "", folded(heading[:100]))


def cleaned(written: str) -> str:
    """Without what cannot be seen in it, or the space round it."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", written)).strip()


def value_of(column: Column, written: str) -> object:
    unreadable, written = isinstance(written, Unreadable), _INVISIBLE.sub("", written)
    text = " ".join(unicodedata.normalize("NFC", written).split())
    numeric = column.kind in ("whole", "decimal")
    if unreadable:
        raise BadCell(column.key, _expected(column))
    if text.casefold() in NONE and numeric and column.required and column.low <= 0:
        return 0
    if not text or text.casefold() in NONE:
        value = None
    elif (value := _number(column, text) if numeric else _words(column, text, written)) is None:
        raise BadCell(column.key, _expected(column))
    if value is None and column.required and not column.may_be_blank:
        raise BadCell(column.key, _expected(column))
    return value


def _words(column: Column, text: str, written: str) -> object:
    if column.kind == "flag":
        return FLAGS.get(text.casefold())
    if column.kind == "choice":
        return next((value for word, value in column.choices.items() if plain(word) == plain(text)), None)
    if column.kind == "list":
        names = tuple(name for part in re.split(_BETWEEN_NAMES, written) if (name := " ".join(part.split())))
        return names if all(len(name) <= column.high for name in names) else None
    return text if len(text) <= column.high else None


def _number(column: Column, text: str) -> float | None:
    if _SCIENTIFIC.fullmatch(text):
        text = f"{float(text):.15g}"
    found = NUMBER.fullmatch(re.sub(r"(?<=[0-9]) (?=[0-9]{3}\b)", "", re.sub("[−–—]", "-", folded(text))))
    # With three digits after the mark, it could as well be thousands.
    if not found or re.search("[²³¹½¼¾]", text) or not re.search("[0-9]", found[0]) or len(found[2] or "") == 3:
        return None
    number = float(f"{found[1]}.{found[2] or 0}")
    if not column.low <= number <= column.high or (column.kind == "whole" and not number.is_integer()):
        return None
    return int(number) if column.kind == "whole" else number


def _expected(column: Column) -> Words:
    span = _("from {low} to {high}", low=column.low, high=column.high)
    if column.required and column.low <= 0:
        span = _("{span}, or “-” for none", span=span)
    return {
        "whole": _("a whole number {span}", span=span),
        "decimal": _("a number with up to two decimals, {span}", span=span),
        "flag": _("yes or no"),
        "choice": either(dict.fromkeys(column.choices.values())),
        "list": _("names of up to {limit} characters, with commas between", limit=column.high),
        "text": _("text of up to {limit} characters", limit=f"{column.high:,}"),
    }[column.kind]
