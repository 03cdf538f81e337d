"""Telling a roll's label from its dice. A mistyped part of the roll must never be taken for a label."""

import re
import unicodedata
from difflib import get_close_matches

from engine.core.dice.notation import advantage
from engine.core.errors import Malformed
from engine.core.messages import _

_MARKED = re.compile(r"[\[［]([^\]］]*)[\]］]|[#＃](.*)", re.DOTALL)
# A word that is part of a roll, or a slip for one.
_NOTATION = re.compile(
    r"[-−–+*×/÷(){}\[\],.<>=≥≤!%^].*|[ -~]*\d.*|d[f%].*|(?:k[hl]?|d[hl]?|r[or]?|cs|min?|max?|[xe])[-+*/!<>=,)}]*"
)
# Keeping or dropping, spelt out or with a slip such as khh or hk.
_MEANT_TO_KEEP = re.compile(
    r"\b(?:keep|drop)(?:ping)?\W*(?:the |\d+ )*(?:high|low|best|worst)|^(?=[hl]*[kd][hl]*\d*\b)\w*[hl]"
)
_MORE_OF_THE_ROLL = re.compile(r"(?<!\w)\d*d(?:\d|%|f\b)|[-−–+*×/÷<>=≥≤]\s*[\d(]")


def without_marked(typed: str) -> tuple[str, list[str]]:
    """The rest, and the labels that are after # or in square brackets."""
    return _MARKED.sub(" ", typed), [bracketed or rest for bracketed, rest in _MARKED.findall(typed)]


def split_bare(text: str) -> tuple[str, str]:
    """The roll, and the words after it. There are none if the roll is plainly unfinished where they begin."""
    words = text.split()
    for place, word in enumerate(words[1:], 1):
        plain = _plain(word)
        if not (_NOTATION.fullmatch(plain) or advantage.WORD.fullmatch(plain)):
            if _plain(words[place - 1])[-1] in "-−–+*×/÷({,<>=≥≤":
                break
            return " ".join(words[:place]), " ".join(words[place:])
    return text, ""


def check_bare(label: str) -> None:
    plain = _plain(label)
    for word in re.findall("[a-z]+", plain):
        is_shuffled = sorted(word) in (sorted("adv"), sorted("dis"))
        if is_shuffled or get_close_matches(word, ("advantage", "disadvantage", "disadv", "adv"), 1, 0.85):
            raise Malformed(
                _("For advantage, write adv or dis straight after the roll. If “{word}” is a label, put # before it.",
                  word=word)
            )  # fmt: skip
    if _MEANT_TO_KEEP.search(plain):
        raise Malformed(
            _("To keep or drop dice, write {keep} or {drop}. If “{typed}” is a label, put # before it.",
              keep="2d20kh1", drop="4d6dl1", typed=label[:30])
        )  # fmt: skip
    if _MORE_OF_THE_ROLL.search(plain):
        raise Malformed(
            _(
                "“{typed}” has more of the roll after a label. Put a label in square brackets, as in "
                "2d6[fire]+3, or at the end after #.",
                typed=label[:30],
            )
        )


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower()
