"""Awesome Tokens."""

from typing import Literal

from engine.api import Facts


class TokenEarned(Facts, frozen=True, tag="token_earned"):
    rule = "tokens"

    who: str
    cause: Literal["maneuver", "award"]


class ExtraAction(Facts, frozen=True, tag="extra_action"):
    rule = "extra-action"

    who: str


class SteppedIn(Facts, frozen=True, tag="stepped_in"):
    rule = "step-in"

    who: str
    target: str


class TwoTargets(Facts, frozen=True, tag="two_targets"):
    rule = "two-targets"

    who: str


class Disarmed(Facts, frozen=True, tag="disarmed"):
    rule = "disarm"

    who: str
    target: str
    weapon: str


class Rearmed(Facts, frozen=True, tag="rearmed"):
    rule = "disarm"

    who: str
