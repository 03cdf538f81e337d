"""Strikes and wounds."""

from engine.api import OMITTED, Facts, Modifier, Omittable, Words


class Against(Facts, frozen=True, tag="against"):
    rule = "strike"

    target: str
    successes: int
    wounds: int
    defense: Omittable[int] = OMITTED
    # What traits did to the wounds that the successes came to.
    changes: Omittable[tuple[Modifier, ...]] = OMITTED


class Wounded(Facts, frozen=True, tag="wounded"):
    rule = "wounds"

    who: str
    wounds: int
    defeated: bool


class Healed(Facts, frozen=True, tag="healed"):
    rule = "wounds"

    who: str
    wounds: int
    revived: bool


class DefeatChanged(Facts, frozen=True, tag="gm_defeat"):
    """The wounds or the boxes changed other than by wounding or healing."""

    rule = "wounds"

    who: str
    defeated: bool


class StrikeDescribed(Facts, frozen=True, tag="described"):
    rule = "strike"

    who: str
    text: str
    # These say which strike it was, if it was not the latest.
    targets: Omittable[tuple[str, ...]] = OMITTED
    round: Omittable[int] = OMITTED


class Fell(Facts, frozen=True, tag="fell"):
    """A trait defeated the character outright."""

    who: str
    trait: Words
