"""Traits. One with no rule of its own links to the trait that acted, and its sentence names that trait."""

from engine.anima.model.hooks import Moment
from engine.api import OMITTED, Facts, Omittable


class ConditionSet(Facts, frozen=True, tag="condition_set"):
    who: str
    condition: str


class ConditionKept(Facts, frozen=True, tag="condition_kept"):
    rule = "conditions"

    who: str
    condition: str


class ConditionResisted(Facts, frozen=True, tag="condition_resisted"):
    who: str
    condition: str


class ConditionLifted(Facts, frozen=True, tag="condition_lifted"):
    who: str
    condition: str


class DarknessChanged(Facts, frozen=True, tag="darkness"):
    rule = "darkness"

    dark: bool


class FocusPicked(Facts, frozen=True, tag="picked"):
    who: str
    passion: str
    target: str


class TraitGave(Facts, frozen=True, tag="passion"):
    who: str
    # The id of the trait, which need not be a passion.
    passion: str
    cause: Moment
    dice: int
    lost: int
    # Left out for charge dice.
    pool: Omittable[str] = OMITTED


class TraitTook(Facts, frozen=True, tag="trait_took"):
    who: str
    pool: str
    dice: int


class PoisonTook(Facts, frozen=True, tag="poison"):
    who: str
    # Left out for one die.
    dice: Omittable[int] = OMITTED


class CannotHeal(Facts, frozen=True, tag="cannot_heal"):
    who: str


class WeaknessExploited(Facts, frozen=True, tag="weak_spot"):
    who: str
    target: str


class ChargeKept(Facts, frozen=True, tag="glory_kept"):
    who: str
    dice: int
