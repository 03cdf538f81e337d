"""The events of tests. Each kind of test adds to the facts of `TrialRolled`."""

from engine.api import OMITTED, Facts, Omittable, Words


class TrialRolled(Facts, frozen=True, kw_only=True):
    """Those who may not see the dice get no `throws`, `second_sum` or `difficulty`."""

    who: str
    total: int | None
    difficulty: int | None
    passed: bool
    throws: Omittable[tuple[tuple[int, ...], ...]] = OMITTED
    # The terms of a shot's difficulty, or of the gems that a roll for mana gives.
    second_sum: Omittable[tuple[tuple[Words, int], ...]] = OMITTED
    # The abilities that changed its dice, the dice of a first try, and that the worst die counted.
    shaped_by: Omittable[tuple[Words, ...]] = OMITTED
    discarded: Omittable[tuple[int, ...]] = OMITTED
    keeps_worst: Omittable[bool] = OMITTED


class Tied(Facts, frozen=True, tag="tied"):
    rule = "tests"
