"""A card's characteristics, in a row as on the card, or each after its label."""

import re

from engine.api import Cells
from engine.confrontation.editor.cards.descriptors import LENGTH, decimal

_LABELS = {
    "mov": "mou|mov|mvt|mouvement|movement", "ini": "ini|initiative", "att": "att|attaque|attack",
    "str": "for|str|force|strength", "def": "def|defense|defence", "res": "res|resistance|resilience",
    "cou": "cou|courage", "fear": "peur|peu|fear", "dis": "dis|discipline",
}  # fmt: skip
# These are labelled on any card.
_OTHER_LABELS = {
    "aim": "tir|aim", "pow": "pou|pow|pouvoir|power", "structure": "ps|sp|(?:points de )?structure(?: points)?",
    "aura": "aura(?: de foi)?", "creation": "creation", "alteration": "alteration", "destruction": "destruction",
}  # fmt: skip
_EVERY_LABEL = "|".join((*_LABELS.values(), *_OTHER_LABELS.values()))
_VALUE = r"(?:\d{1,2}|-)"
_LABELLED_VALUE = rf"(?:-?{LENGTH}|-)"
_LABELLED = re.compile(
    rf"\b((?:{_EVERY_LABEL})(?: ?[/-] ?(?:{_EVERY_LABEL}))?) ?[=:.]? ?"
    rf"({_LABELLED_VALUE}(?: ?/ ?{_LABELLED_VALUE})?)(?: ?cm)?(?![\w/])"
)
_FIRST_LABEL = re.compile(rf"\b(?:{_LABELS['mov']}) ?[=:.]? ?(?:\d|-(?! ?[a-z]{{3}} ?[-/]))")
_HEADINGS = re.compile(rf"(?:(?:{_EVERY_LABEL})\b\W*){{5,}}")
_ATTEMPT = re.compile(r"[\W\d]*\d ?/.*/ ?-?\d.*|(?:\d+(?:[.,]\d+)?\W+){4,}.*")
_SHORT_ATTEMPT = re.compile(r"\d+(?:[.,]\d+)? ?- ?\d+ ?- ?\d+ ?/[\W\d]*")


def _row(gap: str) -> re.Pattern[str]:
    def pair(first: str, second: str) -> str:
        return rf"(?P<{first}>{_VALUE}) ?/ ?(?P<{second}>{_VALUE})"

    return re.compile(
        rf"(?<![\w/])(?<!\d[.,])(?P<mov>{LENGTH}|-)(?: ?/ ?(?P<air_mov>{LENGTH}))?(?: ?cm)?{gap}(?P<ini>{_VALUE}){gap}"
        rf"{pair('att', 'str')}{gap}{pair('def', 'res')}{gap}(?:(?P<aim>{_VALUE}){gap})??"
        rf"(?P<cou>(?:- ?)?\d{{1,2}}|-) ?/ ?(?P<dis>{_VALUE})(?![\w/])"
    )


_ROWS = (_row(" ?- ?"), _row(r"(?: ?[|;•·] ?|, | )"))


def row_in(words: str) -> re.Match[str] | None:
    return next(filter(None, (row.search(words) for row in _ROWS)), None)


def cells_of(row: re.Match[str]) -> Cells:
    return {key: _number(key, written) for key, written in row.groupdict().items() if written}


def may_mean_fear(row: re.Match[str]) -> bool:
    """Its last dash touches the COU, and no other dash touches a number."""
    before = row.string[row.start() : row.start("cou")]
    return before.endswith(" -") and row["cou"].isdigit() and not re.search(r"-\d", before)


def first_label_in(words: str) -> re.Match[str] | None:
    return _FIRST_LABEL.search(words)


def is_headings(words: str) -> bool:
    return bool(_HEADINGS.fullmatch(words))


def is_an_attempt(words: str) -> bool:
    """It was meant as the row of numbers."""
    if _SHORT_ATTEMPT.fullmatch(words):
        return True
    return bool(_ATTEMPT.fullmatch(words)) and len(re.findall(r"\d+", words)) >= 5 and not re.search("[a-z]{4}", words)


def labelled(words: str, known: Cells) -> list[tuple[tuple[int, int], Cells]]:
    """Where each labelled number is, and what it says. A characteristic that is known already is left as text."""
    found = []
    for match in _LABELLED.finditer(words):
        keys = [_key(label.strip()) for label in re.split("[/-]", match[1])]
        values = match[2].split("/")
        if keys == ["mov"] and len(values) == 2:
            keys.append("air_mov")
        if keys == ["cou", "fear"] and len(values) == 1:
            keys.pop()
        if len(keys) == len(values) and not (keys[0] in _LABELS and keys[0] in known):
            cells = {key: _number(key, value) for key, value in zip(keys, values, strict=True)}
            found.append((match.span(), cells))
            known = known | cells
    return found


def _key(label: str) -> str:
    return next(key for key, labels in (_LABELS | _OTHER_LABELS).items() if re.fullmatch(labels, label))


def _number(key: str, written: str) -> float:
    digits = written.replace(" ", "")
    number = 0.0 if digits == "-" else decimal(digits)
    return number if key in ("mov", "air_mov", "aura") or not number.is_integer() else int(number)
