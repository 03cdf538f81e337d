"""The events of spells, miracles and the Mystical phase."""

from typing import Literal

from engine.api import Facts, Words
from engine.confrontation.model.events.trials import TrialRolled
from engine.confrontation.model.magic import Gems


class SpellCast(Facts, frozen=True, tag="cast"):
    rule = "spells"

    who: str
    name: str
    target: str
    cost: Gems
    mastery: Gems


class SpellOpposed(Facts, frozen=True, tag="opposed"):
    rule = "counter"

    who: str
    name: str
    how: Literal["counter", "absorb"]
    gems: Gems


class MiracleCalled(Facts, frozen=True, tag="call"):
    rule = "miracles"

    who: str
    name: str
    target: str
    fervour: int
    bond: int


class CensurePaid(Facts, frozen=True, tag="censuring"):
    rule = "censure"

    who: str
    name: str
    fervour: int


class InvocationRolled(TrialRolled, frozen=True, tag="invocation"):
    rule = "spells"

    name: str


class OppositionRolled(TrialRolled, frozen=True, tag="contest"):
    rule = "counter"

    name: str
    how: Literal["counter", "censure"]


class InvocationWasted(Facts, frozen=True, tag="wasted"):
    rule = "spells"

    who: str
    name: str
    cm: str
    range: str


class InvocationLanded(Facts, frozen=True, tag="landed"):
    rule = "spells"

    name: str
    on: tuple[str, ...]
    by_hand: Words


class StateCaused(Facts, frozen=True, tag="state"):
    rule = "wounds"

    who: str
    state: Words


class Shoved(Facts, frozen=True, tag="shoved"):
    rule = "effects"

    who: str
    cm: str


class Summoned(Facts, frozen=True, tag="summoned"):
    rule = "summoning"
    who: str
    # Empty if there was no room for it.
    figure: str


class FaithRenewed(Facts, frozen=True, tag="faith"):
    rule = "faith"

    who: str
    faith: int


class ManaRolled(TrialRolled, frozen=True, tag="mana"):
    rule = "mana"

    gems: int
    kept: int


class GemsTaken(Facts, frozen=True, tag="gems"):
    rule = "gems"

    who: str
    gems: Gems
