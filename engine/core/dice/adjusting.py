"""What an adjustment by hand does to a roll, when it is thrown and in the odds that are shown before."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from msgspec.structs import replace

from engine.core.dice.adjustments import Adjustment, ByHand, ComingRoll, FindAdjustments
from engine.core.dice.modifiers import Modifier
from engine.core.dice.rolls import RollSpec
from engine.core.remembering import without_memory

# The odds of a roll that picks several dice try every throw.
_MAX_SPARE_DICE = 2
_waiting: ContextVar[FindAdjustments | None] = ContextVar("adjustments", default=None)


def adjusted(spec: RollSpec, adjustments: Iterable[Adjustment]) -> RollSpec:
    for adjustment in adjustments:
        reason = ByHand.reason(adjustment.reason)
        if adjustment.dice:
            spec = with_more_dice(spec, Modifier(reason, adjustment.dice))
        if adjustment.modifier:
            spec = replace(spec, modifiers=(*spec.modifiers, Modifier(reason, adjustment.modifier)))
    return spec


def with_more_dice(spec: RollSpec, more: Modifier) -> RollSpec:
    """A pool keeps at least one die. Where the best dice count and there is none to spare, a die fewer is a die more
    of which the worst count.
    """
    if not spec.keeps_one:
        amount = max(more.amount, min(0, 1 - spec.count))
        return replace(spec, pool=(*spec.pool, replace(more, amount=amount)))
    spare = spec.count - spec.picks
    keeps_best = (spec.keep == "lowest") == spec.roll_under
    advantage = (spare if keeps_best else -spare) + more.amount
    spare = abs(advantage) if spec.picks == 1 else min(abs(advantage), _MAX_SPARE_DICE)
    keeps_lowest = (advantage >= 0) == spec.roll_under
    return replace(
        spec,
        dice=spec.picks + spare,
        pool=(),
        keep="lowest" if keeps_lowest else "highest",
        shaped_by=(*spec.shaped_by, more.reason),
    )


def as_adjusted(spec: RollSpec, roller: str, piece: str = "") -> RollSpec:
    """For a forecast: the roll as it would be thrown now, with any adjustments by hand. Never cache its result.

    In play it changes nothing, since `StepBuilder.roll` applies them itself.
    """
    find = _waiting.get()
    return adjusted(spec, find(ComingRoll(roller, piece, spec.purpose))) if find else spec


@contextmanager
def counting(find: FindAdjustments) -> Iterator[None]:
    """A table works out the odds that it shows within this."""
    token = _waiting.set(find)
    try:
        with without_memory():
            yield
    finally:
        _waiting.reset(token)
