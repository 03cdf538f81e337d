"""What a GM can change."""

from typing import ClassVar, Literal

from msgspec import field

from engine.anima.model.content import Amount, Few, GoalOutcome, Kind, Positive, PowerKind, Ruling, Shift, Side
from engine.anima.model.trait_ids import Condition, Passion
from engine.api import AddPiece, Change, CopyPiece, HidePieceNumbers, Name, Reference, RemovePiece, RenamePiece, Text

Number = Literal[
    "action", "strike", "charge", "tokens", "wounds", "defense", "wound_boxes", "action_cap", "charge_cap"
]  # fmt: skip


class Bench(Change, frozen=True, tag="bench"):
    who: Reference
    benched: bool = True
    conceals: ClassVar[bool] = True


class Copy(CopyPiece, frozen=True, tag="copy"):
    piece: Reference = field(name="who")


class Remove(RemovePiece, frozen=True, tag="remove"):
    piece: Reference = field(name="who")


class HandOver(Change, frozen=True, tag="hand_over"):
    """Lets a player run an adversary."""

    who: Reference
    seat: Reference


class Skip(Change, frozen=True, tag="skip"):
    who: Reference


class Rename(RenamePiece, frozen=True, tag="rename"):
    piece: Reference = field(name="who")


class HideNumbers(HidePieceNumbers, frozen=True, tag="hide"):
    piece: Reference = field(name="who")


class Award(Change, frozen=True, tag="award"):
    who: Reference


class Adjust(Change, frozen=True, tag="adjust"):
    """A step up or down rather than a new value, so that it cannot undo what happened in the meantime."""

    who: Reference
    number: Number
    by: Shift


class AdjustSkill(Change, frozen=True, tag="adjust_skill"):
    who: Reference
    skill: Amount
    by: Shift


class MarkTrait(Change, frozen=True, tag="mark_trait"):
    who: Reference
    trait: Amount
    marked: bool = True
    star: bool = False


class SetCondition(Change, frozen=True, tag="condition"):
    who: Reference
    condition: Condition
    on: bool = True


class SetPassion(Change, frozen=True, tag="passion"):
    who: Reference
    passion: Passion


class SetKind(Change, frozen=True, tag="kind"):
    who: Reference
    kind: Kind


class SetWeakness(Change, frozen=True, tag="weakness"):
    who: Reference
    # As a sheet spells it.
    weakness: Name
    on: bool = True


class Bind(Change, frozen=True, tag="bind"):
    """With no ally, it ends the bond."""

    who: Reference
    to: Reference = ""


class Fit(Change, frozen=True, tag="fit"):
    """Adds a standard effect to a character's weapon. A character with no weapon gets one."""

    who: Reference
    effect: Reference


class Unfit(Change, frozen=True, tag="unfit"):
    who: Reference
    slot: Amount


class Teach(Change, frozen=True, tag="teach"):
    """Gives a character one of the standard powers."""

    who: Reference
    power: Reference


class Forget(Change, frozen=True, tag="forget"):
    who: Reference
    power: Reference


class MakePower(Change, frozen=True, tag="make_power"):
    who: Reference
    name: Name
    kind: PowerKind = "action"
    cost: Amount = 0
    text: Text = ""
    targets: Literal["none", "enemy", "ally", "allies", "every_enemy", "fallen"] = "none"
    individuals_only: bool = False
    # The cost of the option of one more target, or 0 for no such option.
    one_more: Amount = 0
    effect: Literal["text", "inflict", "lift", "darken", "brighten", "refresh", "drain", "wound", "heal", "dice"] = (
        "text"
    )
    amount: Positive = 1
    condition: Condition = "blinded"
    against: Kind | Literal[""] = ""


class SetDarkness(Change, frozen=True, tag="darkness"):
    on: bool = True


class AddGoal(Change, frozen=True, tag="add_goal"):
    name: Name
    difficulty: Positive
    story: Text = ""
    side: Side | Literal[""] = ""
    after: Reference = ""
    effect: GoalOutcome = "story"
    whom: Reference = "foes"
    amount: Shift = -1
    condition: Condition = "blinded"
    foes_after: Reference = ""
    each: Few[Reference] = ()
    undo_difficulty: Amount = 0
    standing: bool = False


class AddReadyGoal(Change, frozen=True, tag="add_ready_goal"):
    goal: Reference


class RuleOnGoal(Change, frozen=True, tag="rule_on_goal"):
    """What becomes of a goal that was still open when the conflict ended."""

    goal: Reference
    ruling: Ruling
    text: Text = ""


class SetOverarching(Change, frozen=True, tag="overarching"):
    condition: Condition
    on: bool = True


class RemoveGoal(Change, frozen=True, tag="remove_goal"):
    goal: Reference


class Extend(Change, frozen=True, tag="extend"):
    rounds: Positive = 10


class End(Change, frozen=True, tag="end"):
    winner: Side | Literal[""] = ""


class CallScene(Change, frozen=True, tag="scene"):
    text: Text = ""


CHANGES: tuple[type[Change], ...] = (
    AddPiece, Remove, HandOver, Skip,
    Bench, Copy, Rename, HideNumbers, Award, Adjust, AdjustSkill, MarkTrait, SetCondition, SetPassion,
    SetKind, SetWeakness, Bind, Fit, Unfit,
    Teach, Forget, MakePower, SetDarkness, AddGoal, RemoveGoal, Extend, End, CallScene,
    AddReadyGoal, RuleOnGoal, SetOverarching,
)  # fmt: skip
