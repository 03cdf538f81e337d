"""The kinds of event that the core itself logs or reads."""

from engine.core.game.events import Facts
from engine.core.messages import Words


class Opening(Facts, frozen=True, tag="opening"):
    """The first event of a game. A game may subclass it to store it under another tag."""

    title: str
    blurb: str


class Revealed(Facts, frozen=True, tag="revealed"):
    """A hidden piece came into view, so the step cannot simply be taken back. A subclass may add facts."""

    rule = "hidden"

    who: str


class Renumbered(Facts, frozen=True, tag="gm_renumbered"):
    """Namesakes were numbered afresh, so that no number tells of a hidden piece."""

    rule = "hidden"

    # The new id of each piece, by its old one.
    ids: dict[str, str]
    # Each old name with its new one.
    names: tuple[tuple[str, str], ...]


class Ended(Facts, frozen=True, tag="ended"):
    """The game is over."""

    # The winner, or nothing for a draw.
    who: Words


class Added(Facts, frozen=True, tag="gm_add"):
    """The GM added a piece."""

    who: str
    side: Words


class Removed(Facts, frozen=True, tag="gm_remove"):
    """The GM removed a piece."""

    who: str


class Hidden(Facts, frozen=True, tag="gm_hide"):
    """The GM hid a piece."""

    who: str


class NumbersHidden(Facts, frozen=True, tag="gm_veil"):
    """The GM hid a piece's numbers, or showed them again."""

    who: str
    veiled: bool


class Renamed(Facts, frozen=True, tag="gm_rename"):
    """The GM renamed a piece."""

    who: str
    name: str


class NumberSet(Facts, frozen=True, tag="gm_number"):
    """The GM set one of a piece's numbers."""

    who: str
    number: Words
    old: int
    new: int


class AdjustmentUsed(Facts, frozen=True, tag="adjustment_used"):
    """A roll was made with an adjustment by hand."""

    who: Words
    kind: Words
    reason: str
    dice: int
    modifier: int


class OrderFollowed(Facts, frozen=True, tag="order_followed"):
    """By post, a standing order answered a question. It is kept for the seat that gave it."""

    # The name of the seat, since a GM has several.
    who: Words
    # The labels of its kind and of its choice, and of the answer if that says more.
    order: Words
    choice: Words
    answer: Words = ""


class PlanFollowed(Facts, frozen=True, tag="plan_followed"):
    """A turn that was given ahead is being played."""

    step: Words


class PlanLapsed(Facts, frozen=True, tag="plan_lapsed"):
    """A turn that was given ahead could not be played."""

    step: Words
    reason: Words
