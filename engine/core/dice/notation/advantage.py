"""Advantage and disadvantage: one die of a roll is rolled twice, and the better or the worse counts."""

import re
from dataclasses import replace

from engine.core.dice.notation import hints
from engine.core.dice.notation.formulas import Bracketed, DiceGroup, Formula, Negated, Operation, Several, dice_in
from engine.core.errors import Malformed
from engine.core.messages import _

WORD = re.compile(
    r"(?<![a-zé])(?:(adv(?:antage)?|av(?:antage)?)|(dis(?:adv(?:antage)?)?|d[ée]sav(?:antage)?))(?![a-z])"
)
_D20 = range(1, 21)


def taken_out(text: str) -> tuple[str, str]:
    """The rest, and "adv", "dis" or nothing."""
    words = ["adv" if better else "dis" for better, _worse in WORD.findall(text)]
    if len(words) > 1:
        raise Malformed(_("Write adv or dis only once. For the best of three, write 3d20kh1."))
    return WORD.sub(" ", text), "".join(words)


def applied(formula: Formula, word: str, text: str) -> Formula:
    """It is for the roll's only d20, or else its only die."""
    how, groups = "kh" if word == "adv" else "kl", list(dice_in(formula))
    candidates = [group for group in groups if group.faces == _D20] or groups
    if len(candidates) == 1 and candidates[0].count == 1:
        return _replaced(formula, candidates[0], Several((candidates[0],) * 2, keep=(how, 1)))
    count, sides = candidates[0].count, len(candidates[0].faces)
    meanings = {
        f"{{{text},{text}}}{how}1": _("to make the whole roll twice"),
        f"{count + 1}d{sides}{how}{count}": _("for one die more to choose from"),
    }
    raise hints.ambiguous(f"{text} {word}", meanings)


def _replaced(formula: Formula, old: DiceGroup, new: Formula) -> Formula:
    match formula:
        case Operation(symbol, left, right):
            return Operation(symbol, _replaced(left, old, new), _replaced(right, old, new))
        case Bracketed(inside) | Negated(inside):
            return replace(formula, inside=_replaced(inside, old, new))
        case Several(members):
            return replace(formula, members=tuple(_replaced(member, old, new) for member in members))
    return new if formula is old else formula
