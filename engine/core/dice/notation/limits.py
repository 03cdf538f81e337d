"""The limits on a roll.

A formula that could go wrong is refused unrolled, since a refusal that depended on the dice would foretell them.
"""

from engine.core.dice.notation.formulas import (
    COMPARISONS,
    OPERATIONS,
    Bracketed,
    DiceGroup,
    Expression,
    Formula,
    Negated,
    Operation,
    Several,
    dice_in,
)
from engine.core.errors import Malformed
from engine.core.messages import _

MAX_CHARACTERS = 200
MAX_BRACKETS = 10
MAX_SIDES = 1000
MAX_DICE = 100
# With rerolls and explosions.
MAX_THROWS = 1000
MAX_TOTAL = 10**12


def check(formula: Formula) -> None:
    if sum(group.count for group in dice_in(formula)) > MAX_DICE:
        raise Malformed(_("A roll has at most {limit} dice.", limit=MAX_DICE))
    bounds_of(formula)


def dice_bounds(expression: Expression) -> tuple[int, int]:
    """No total of what `read_dice` read is below the first or above the second. Not all between need be possible."""
    return bounds_of(expression.formula)


def bounds_of(formula: Formula) -> tuple[int, int]:
    extremes = _extremes(formula)
    if max(map(abs, extremes)) > MAX_TOTAL:
        raise Malformed(_("That could come to more than {limit}. Multiply by less.", limit=f"{MAX_TOTAL:,}"))
    return min(extremes), max(extremes)


def _extremes(formula: Formula) -> list[int]:
    match formula:
        case int():
            return [formula]
        case Bracketed(inside):
            return list(bounds_of(inside))
        case Negated(inside):
            return [-bound for bound in bounds_of(inside)]
        case DiceGroup():
            return _of_dice(formula)
        case Several():
            return _of_several(formula)
        case Operation():
            return _of_operation(formula)


def _of_dice(group: DiceGroup) -> list[int]:
    counts = len(group.kept(group.count)), len(group.kept(MAX_THROWS if group.adds_dice else group.count))
    throws = (1, MAX_THROWS if group.compounds else 1)
    values = [group.limited(face * times) for face in (group.faces[0], group.faces[-1]) for times in throws]
    return [count * worth for count in counts for worth in ((0, 1) if group.successes else values)]


def _of_several(several: Several) -> list[int]:
    bounds, kept = [bounds_of(member) for member in several.members], several.kept(several.count)
    if several.successes:
        return [0, len(kept)]
    return [sum(sorted(ends)[kept.start : kept.stop]) for ends in zip(*bounds, strict=True)]


def _of_operation(operation: Operation) -> list[int]:
    left, right = bounds_of(operation.left), bounds_of(operation.right)
    if operation.symbol in COMPARISONS:
        return [0, 1]
    if operation.symbol == "/" and right[0] <= 0 <= right[1]:
        raise Malformed(_("That could divide by zero. Divide by something that is always 1 or more."))
    return [OPERATIONS[operation.symbol](a, b) for a in left for b in right]
