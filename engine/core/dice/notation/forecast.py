"""The odds of a dice expression, as they are shown before it is rolled."""

from fractions import Fraction

from engine.core.dice.notation import odds
from engine.core.dice.notation.formulas import DiceGroup, Expression, Operation, dice_in
from engine.core.dice.odds import Chart, Forecast, chart
from engine.core.errors import Refusal
from engine.core.messages import _, n_

# Explosions are followed until the chance of any more is less than this, if that is quick enough.
_NEGLIGIBLE = Fraction(1, 100_000)
# The highest totals of exploding dice share a bar that is about this likely.
_TAIL = Fraction(1, 200)
_SHALLOW = 3
_ONLY_THE_DIE = _("The comparison is for one die alone. To compare the total, put it in brackets, as in (5+d20)>=15.")


def dice_forecast(expression: Expression) -> Forecast:
    """The exact odds of what `read_dice` read. If they are too much work, it has only a remark that says so."""
    exploding = [group for group in dice_in(expression.formula) if group.explode]
    deep = _depth_for(exploding)
    attempts = [(deep, odds.MAX_STEPS // 4)] if deep > _SHALLOW else []
    for depth, steps in [*attempts, (min(deep, _SHALLOW), odds.MAX_STEPS)]:
        try:
            return _forecast(expression, odds.ways_of(expression.formula, depth, steps), depth)
        except Refusal:
            continue
    return Forecast(expression.text, remarks=(_("It can be rolled, but has too many outcomes to chart."),))


def _depth_for(exploding: list[DiceGroup]) -> int:
    for depth in range(odds.MAX_DEPTH):
        further = (group.count * Fraction(len(group.explode), len(group.faces)) ** (depth + 1) for group in exploding)
        if sum(further) < _NEGLIGIBLE:
            return depth
    return odds.MAX_DEPTH


def _forecast(expression: Expression, ways: dict[int, int], depth: int) -> Forecast:
    whole = sum(ways.values())
    followed = n_("Counts up to {n} explosion of each die.", "Counts up to {n} explosions of each die.", depth)
    remarks = (*([followed] if depth else []), *([_ONLY_THE_DIE] if _looks_like_a_test(expression) else []))
    if expression.is_test:
        success = Fraction(ways.get(1, 0), whole)
        outcomes = Chart(_("Result"), ((_("No"), 1 - success), (_("Yes"), success)))
        return Forecast(expression.text, charts=(outcomes,), chances=((_("to succeed"), success),), remarks=remarks)
    mean = Fraction(sum(total * weight for total, weight in ways.items()), whole)
    title = _("Average {mean}", mean=f"{float(mean):.2f}".rstrip("0").rstrip("."))
    bars = _with_tail_joined(ways, whole) if depth else ways
    return Forecast(expression.text, charts=(chart(title, bars, whole),), remarks=remarks)


def _looks_like_a_test(expression: Expression) -> bool:
    """As 5+d20>=15 does. It counts the die as a success and adds 5, and must keep that meaning."""
    groups = list(dice_in(expression.formula, bracketed=False))
    counted = [group for group in groups if group.successes]
    is_one_die = len(counted) == 1 and len(counted[0].kept(counted[0].count)) == 1
    return is_one_die and isinstance(expression.formula, Operation) and "cs" not in expression.text


def _with_tail_joined(ways: dict[int, int], whole: int) -> dict[object, int]:
    rows, tail = list(ways.items()), []
    room = _TAIL.numerator * whole // _TAIL.denominator
    while rows[-1][1] <= room:
        room -= rows[-1][1]
        tail.append(rows.pop())
    bars: dict[object, int] = dict(rows)
    if tail:
        bars[f"{tail[-1][0]}+"] = sum(weight for _total, weight in tail)
    return bars
