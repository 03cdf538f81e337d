"""Rolls."""

from engine.anima.model.content import RollKind
from engine.api import OMITTED, Facts, Modifier, Omittable, Words


class Rolled(Facts, frozen=True, tag="rolled"):
    """It links to the rule for its kind of roll."""

    who: str
    roll: RollKind
    successes: Omittable[int] = OMITTED
    skill: Omittable[str] = OMITTED
    text: Omittable[str] = OMITTED
    targets: Omittable[tuple[str, ...]] = OMITTED
    goal: Omittable[Words] = OMITTED
    by_hand: Omittable[tuple[Words, ...]] = OMITTED
    element: Omittable[Words] = OMITTED
    helpers: Omittable[tuple[str, ...]] = OMITTED
    # The next two are there only if a trait changed how the dice count.
    success_from: Omittable[int] = OMITTED
    extra: Omittable[tuple[Modifier, ...]] = OMITTED


class Rerolled(Facts, frozen=True, tag="rerolled"):
    rule = "traits"

    who: str
    roll: RollKind
    successes: Omittable[int] = OMITTED
    trait: Omittable[str] = OMITTED
    # How the trait was worked into the action.
    text: Omittable[str] = OMITTED
    success_from: Omittable[int] = OMITTED
    extra: Omittable[tuple[Modifier, ...]] = OMITTED


class DiceReturned(Facts, frozen=True, tag="dice_returned"):
    """It links to the rule for the roll that failed."""

    who: str
    dice: int
