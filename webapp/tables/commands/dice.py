"""Seeds, real dice, and changes to rolls by hand."""

from typing import Annotated

from msgspec import Meta, field

from engine.core.data import Change, Command, Reference, Text
from engine.core.dice.adjustments import MAX_DICE_BY_HAND
from webapp.tables.commands.kinds import Title

MAX_MODIFIER_BY_HAND = 100


class RevealSeed(Command, frozen=True, tag="reveal_seed"):
    pass


class SetPhysicalDice(Change, frozen=True, tag="real_dice"):
    on: bool = True


class Faces(Command, frozen=True, tag="faces"):
    # The id of the pending roll.
    roll: int = field(name="throw")
    # Left out, the server rolls.
    faces: Text | None = None


class RollChange(Change, frozen=True):
    """A player at a GM's table may ask the GM for it."""


class AdjustRoll(RollChange, frozen=True, tag="adjust_roll"):
    # A seat or a piece, and one of the game's `roll_kinds`.
    whose: Reference
    kind: Reference
    reason: Title
    dice: Annotated[int, Meta(ge=-MAX_DICE_BY_HAND, le=MAX_DICE_BY_HAND)] = 0
    modifier: Annotated[int, Meta(ge=-MAX_MODIFIER_BY_HAND, le=MAX_MODIFIER_BY_HAND)] = 0


class WithdrawAdjustment(RollChange, frozen=True, tag="withdraw_adjustment"):
    adjustment: int


class PastRollChange(RollChange, frozen=True):
    seq: int
    # Among that step's open rolls, from 0, or else among its secret ones.
    roll: Annotated[int, Meta(ge=0)] = 0
    secret: bool = False


class RollAgain(PastRollChange, frozen=True, tag="roll_again"):
    pass


class CancelRoll(PastRollChange, frozen=True, tag="cancel_roll"):
    pass
