"""What a player can ask for."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.api import Answer, Command, Order, Reference, Text

References = Annotated[tuple[Reference, ...], Meta(max_length=60)]


class Begin(Command, frozen=True, tag="begin"):
    opener: Literal["party", "foes", "roll"] = "party"


class Act(Command, frozen=True, kw_only=True):
    """Something that a character does."""

    who: Reference


class Move(Act, frozen=True, kw_only=True):
    """Something that a character does on their own turn."""

    stamp: int | None = None


class Maneuver(Move, frozen=True, kw_only=True, tag="maneuver"):
    skill: int
    dice: int
    text: Text = ""
    # Roll without giving allies the chance to add a die.
    at_once: bool = False


class Breathe(Move, frozen=True, kw_only=True, tag="breathe"):
    pass


class Repeatable(Move, frozen=True, kw_only=True):
    """An action that an Awesome Token can buy once more. `extra` says so, lest a repeat spend one."""

    extra: bool = False


class Strike(Repeatable, frozen=True, kw_only=True, tag="strike"):
    target: Reference
    dice: int
    powers: References = ()
    second: Reference = ""
    weak_spot: bool = False
    # One that the striker may give freely. An elemental power gives its own without this.
    element: Reference = ""


class Achieve(Repeatable, frozen=True, kw_only=True, tag="achieve"):
    goal: Reference
    skill: int
    dice: int
    powers: References = ()


class UsePower(Repeatable, frozen=True, kw_only=True, tag="power"):
    power: Reference
    target: Reference = ""
    more: References = ()
    options: References = ()
    boosts: References = ()
    recipient: Reference = ""
    # The dice put into a power whose cost the user picks.
    pay: int = 0


class Disarm(Move, frozen=True, kw_only=True, tag="disarm"):
    target: Reference


class Dismiss(Move, frozen=True, kw_only=True, tag="dismiss"):
    pass


class EndTurn(Move, frozen=True, kw_only=True, tag="end_turn"):
    pass


class Give(Act, frozen=True, kw_only=True, tag="give"):
    action: int


class Pick(Act, frozen=True, kw_only=True, tag="pick"):
    target: Reference


class Describe(Act, frozen=True, kw_only=True, tag="describe"):
    """With no text, it only puts the box away."""

    text: Text = ""
    # The strike's action. Left out, it is this character's latest.
    strike: int | None = None


COMMANDS: tuple[type[Command], ...] = (
    Begin, Maneuver, Breathe, Strike, Achieve, UsePower, Disarm, Dismiss, EndTurn,
    Give, Pick, Describe, Answer, Order,
)  # fmt: skip
