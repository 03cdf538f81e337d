"""From what a person typed to an `Expression`."""

import re
import unicodedata
from collections.abc import Mapping

from engine.core.dice.notation import advantage, hints, labels, limits, names, parsing
from engine.core.dice.notation.formulas import Expression, Formula, dice_in
from engine.core.errors import Malformed
from engine.core.messages import _

_PLAIN_SIGNS = str.maketrans({"−": "-", "–": "-", "÷": "/", "≥": ">=", "≤": "<="})
_GAP = re.compile(r"[^\s+-]+(?<=[\d%f!])\s+(\d+|d[\d%f]\S*)")
_TIMES_OR_EXPLODE = re.compile(r"(?<!ma)x(?=[\d(])")
_BEGINS_WITH_DICE = re.compile(r"[\W\d]*d(?:\d|%|f\b)")


class _TimesOrExplode(Malformed):
    """All of it is a roll, so none of it is a label."""


def read_dice(typed: str, numbers: Mapping[str, int] | None = None) -> Expression:
    """Reads dice notation, in which `@name` is one of `numbers`. It refuses what could not be rolled."""
    if len(typed) > limits.MAX_CHARACTERS:
        raise Malformed(_("A roll is at most {limit} characters long.", limit=limits.MAX_CHARACTERS))
    text, marked = labels.without_marked(typed)
    text, bare = names.with_numbers(text, numbers or {}), ""
    try:
        formula, shown = _read(text)
    except _TimesOrExplode:
        raise
    except Malformed:
        # Only now, since spaces may stand anywhere within a roll.
        text, bare = labels.split_bare(text)
        if not bare:
            raise
        formula, shown = _read(text)
        labels.check_bare(bare)
    return Expression(formula, shown, " ".join(" ".join([bare, *marked]).split()))


def looks_like_dice(typed: str) -> bool:
    """It has dice before any word, so it was probably meant as a roll, even if it cannot be read."""
    return bool(_BEGINS_WITH_DICE.match(unicodedata.normalize("NFKC", typed[: limits.MAX_CHARACTERS]).lower()))


def _read(typed: str) -> tuple[Formula, str]:
    if odd := next((c for c in typed if c.isnumeric() and not c.isdecimal()), ""):
        raise Malformed(_("“{odd}” is not a plain digit.", odd=odd))
    text, word = advantage.taken_out(unicodedata.normalize("NFKC", typed).translate(_PLAIN_SIGNS).lower())
    text = _without_spaces(text)
    _check_x(text)
    formula = _formula(text)
    if word:
        formula = advantage.applied(formula, word, text)
        limits.check(formula)
    return formula, f"{text.replace('df', 'dF')} {word}".strip()


def _without_spaces(text: str) -> str:
    if gap := _GAP.search(text):
        raise Malformed(_("“{typed}” needs a + or a − between its parts.", typed=" ".join(gap[0].split())))
    return "".join(text.split()).replace("==", "=").replace("//", "/")


def _check_x(text: str) -> None:
    """An x before a number explodes, where it could not be a times sign."""
    if not _TIMES_OR_EXPLODE.search(text):
        return
    multiplying = _TIMES_OR_EXPLODE.sub("*", text)
    try:
        _formula(multiplying)
    except Malformed:
        return
    meanings = {_TIMES_OR_EXPLODE.sub("!", text): _("to explode"), multiplying: _("to multiply")}
    raise _TimesOrExplode(hints.ambiguous(text, meanings, _formula).reason)


def _formula(text: str) -> Formula:
    formula = parsing.parse(text)
    if not any(dice_in(formula)):
        raise Malformed(_("There are no dice in that. {example}", example=hints.EXAMPLE))
    limits.check(formula)
    return formula
