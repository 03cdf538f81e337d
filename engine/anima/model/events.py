"""What happens in play, as the log stores it. `who` and `target` are names.

A fact that may be omitted is either kept from some viewers, or needed only now and then.
"""

from typing import Literal

from engine.anima.model.content import RollKind, Side
from engine.anima.model.hooks import Moment
from engine.api import OMITTED, Facts, Modifier, Omittable, Opening, Words


class ConflictOpened(Opening, frozen=True, tag="conflict"):
    pass


# The conflict and its turns.


class LeftWaiting(Facts, frozen=True, tag="waiting"):
    rule = "turns"

    who: str


class RolledOff(Facts, frozen=True, tag="roll_off"):
    rule = "turns"

    party: int
    foes: int


class Begun(Facts, frozen=True, tag="begun"):
    rule = "turns"

    side: Side


class RoundBegun(Facts, frozen=True, tag="round"):
    rule = "turns"

    round: int
    last: bool


class Breathed(Facts, frozen=True, tag="breathed"):
    rule = "breath"

    who: str
    dice: Omittable[int] = OMITTED


class Exhausted(Facts, frozen=True, tag="exhausted"):
    rule = "options"

    who: str


# Rolls.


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
    # The next two are there only if a trait changed how the dice count.
    success_from: Omittable[int] = OMITTED
    extra: Omittable[tuple[Modifier, ...]] = OMITTED


class Rerolled(Facts, frozen=True, tag="rerolled"):
    rule = "traits"

    who: str
    roll: RollKind
    successes: Omittable[int] = OMITTED
    trait: Omittable[str] = OMITTED
    success_from: Omittable[int] = OMITTED
    extra: Omittable[tuple[Modifier, ...]] = OMITTED


class DiceReturned(Facts, frozen=True, tag="dice_returned"):
    """It links to the rule for the roll that failed."""

    who: str
    dice: int


# Maneuvers.


class ManeuverDeclared(Facts, frozen=True, tag="declared"):
    rule = "gifts"

    who: str
    skill: str


class ManeuverWithdrawn(Facts, frozen=True, tag="withdrawn"):
    rule = "maneuver"

    who: str


class DieGiven(Facts, frozen=True, tag="gift"):
    rule = "gifts"

    who: str
    target: str


class ManeuverFailed(Facts, frozen=True, tag="maneuver_failed"):
    rule = "maneuver"

    who: str
    dice: int
    gifts: int


class DiceGained(Facts, frozen=True, tag="gained"):
    rule = "maneuver"

    who: str
    strike: int
    charge: int
    over_cap: int
    lost: int
    # Left out when it is the usual 5.
    cap: Omittable[int] = OMITTED


class Rewarded(Facts, frozen=True, tag="reward"):
    rule = "skills"

    who: str
    strike: int
    charge: int
    lost: int


# Strikes and wounds.


class Against(Facts, frozen=True, tag="against"):
    rule = "strike"

    target: str
    successes: int
    wounds: int
    defense: Omittable[int] = OMITTED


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


# Goals.


class Achieved(Facts, frozen=True, tag="achieved"):
    rule = "achievement"

    who: str
    goal: Words
    successes: int
    difficulty: int
    story: str


class NotAchieved(Facts, frozen=True, tag="not_achieved"):
    rule = "achievement"

    who: str
    goal: Words
    successes: int
    difficulty: int


class DefenseChanged(Facts, frozen=True, tag="defense_changed"):
    rule = "goals"

    who: str
    amount: int


# Awesome Tokens.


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


# Powers and eidolons.


class PowerUsed(Facts, frozen=True, tag="power"):
    rule = "powers"

    who: str
    power: str
    targets: tuple[str, ...]
    by_hand: tuple[Words, ...]
    cost: Omittable[int] = OMITTED


class Refreshed(Facts, frozen=True, tag="refreshed"):
    rule = "powers"

    who: str
    dice: int


class Drained(Facts, frozen=True, tag="drained"):
    rule = "powers"

    who: str
    user: str
    dice: Omittable[int] = OMITTED


class ComboSetUp(Facts, frozen=True, tag="combo"):
    rule = "powers"

    who: str
    dice: int


class Summoned(Facts, frozen=True, tag="summoned"):
    rule = "eidolons"

    who: str
    last: bool


class SentAway(Facts, frozen=True, tag="sent_away"):
    rule = "eidolons"

    who: str


# Traits. One with no rule of its own links to the trait that acted, and its sentence names that trait.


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


# The end, and character scenes.


class Ended(Facts, frozen=True, tag="ended"):
    rule = "ending"

    winner: Side | None
    reason: str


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
