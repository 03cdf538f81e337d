"""The end, and character scenes."""

from engine.anima.model.content import Side
from engine.api import OMITTED, Facts, Omittable


class Ended(Facts, frozen=True, tag="ended"):
    rule = "ending"

    winner: Side | None
    reason: str
    among_pcs: Omittable[bool] = OMITTED


class Cleared(Facts, frozen=True, tag="cleared"):
    rule = "ending"

    keep_tokens: bool
    halving: str


class SceneCalled(Facts, frozen=True, tag="scene"):
    rule = "scenes"

    text: str


class NeedsNothing(Facts, frozen=True, tag="needs_nothing"):
    rule = "scenes"

    who: str


class Refilled(Facts, frozen=True, tag="refilled"):
    rule = "scenes"

    who: str


class TraitRegained(Facts, frozen=True, tag="trait_marked"):
    rule = "scenes"

    who: str
    trait: str
