"""Changes that people make by hand to a roll that is yet to come, and how they say which roll they mean."""

from collections.abc import Callable, Mapping

from engine.core.data import Data
from engine.core.messages import Message, Messages, Words, _, message

MAX_DICE_BY_HAND = 3


class ByHand(Messages, prefix="core.by_hand"):
    any_roll = _("any roll")
    other_roll = _("any other roll")
    reason: Message[str] = message("{reason} (by hand)")


class RollKind(Data, frozen=True):
    """A kind of roll that people can adjust by hand. Its name is the `purpose` of those rolls."""

    name: Words
    # A seat makes it, rather than one of its pieces.
    of_seat: bool = False
    # It stands for the rolls that no other kind names. Unless it is `of_seat`, only for those that give their piece.
    others: bool = False
    # The game reads its faces and not its total, so a modifier would do nothing.
    dice_only: bool = False
    # Its player may add bonus dice to it without asking. Everyone sees them, and the GM can withdraw them.
    bonus_dice: bool = False


OTHER_ROLLS = RollKind(ByHand.other_roll, others=True)
"""The kind for all the other rolls that are made for a piece, such as those of its abilities."""


class ComingRoll(Data, frozen=True):
    """A roll that is about to be made, or whose odds are being worked out."""

    roller: str
    piece: str
    purpose: Words

    def kind_among(self, kinds: Mapping[str, RollKind]) -> str | None:
        """None if it cannot be adjusted."""
        named = (name for name, kind in kinds.items() if kind.name == self.purpose)
        others = (name for name, kind in kinds.items() if kind.others and (kind.of_seat or self.piece))
        return next(named, next(others, None))


class Adjustment(Data, frozen=True, omit_defaults=True):
    """It waits for the next roll of its kind by a piece, or by a seat and any of its pieces."""

    id: int
    whose: str
    kind: str
    # The names of those two, for the log.
    who: Words
    roll: Words
    reason: str
    dice: int = 0
    modifier: int = 0
    # The step that used it, or 0. An undo can then give it back.
    used_at: int = 0


FindAdjustments = Callable[[ComingRoll], tuple[Adjustment, ...]]
