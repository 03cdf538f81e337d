"""What a player can ask for."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.anima.model.content import ENEMIES, Amount, GoalOutcome, Positive
from engine.anima.model.trait_ids import Condition
from engine.api import Answer, Command, DropPlan, GivenAhead, Order, Reference, Text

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
    # Allies may join it before it is rolled.
    combined: bool = False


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
    # Whose copy of an individual goal. Left out, it is the achiever's own, or else the first that is open.
    whose: Reference = ""
    # Close a unique goal with no effect.
    deny: bool = False
    # The outcome, in the achiever's words.
    text: Text = ""
    combined: bool = False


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


class JoinAction(Act, frozen=True, kw_only=True, tag="join_action"):
    action: int
    skill: int
    dice: int
    powers: References = ()


class LeaveAction(Act, frozen=True, kw_only=True, tag="leave_action"):
    action: int


class StayOut(Act, frozen=True, kw_only=True, tag="stay_out"):
    """Puts away the offer to join. Nobody has to send it."""

    action: int


class HandDice(Act, frozen=True, kw_only=True, tag="hand_dice"):
    """A leader hands some of a combined maneuver's dice to a helper."""

    action: int
    to: Reference
    strike: int = 0
    charge: int = 0


class DescribeReroll(Act, frozen=True, kw_only=True, tag="describe_reroll"):
    """Answers the question of a reroll, and claims the bonus die for working the trait into the description."""

    decision: int
    choice: Reference
    text: Text = ""


class ProposeGoal(Act, frozen=True, kw_only=True, tag="propose_goal"):
    name: Text = ""
    story: Text = ""
    effect: GoalOutcome = "story"
    whom: Reference = ENEMIES
    amount: Annotated[int, Meta(ge=-2, le=2)] = -1
    condition: Condition = "blinded"
    # The GM may change the difficulty, and open it to either side. Among player characters both stand.
    difficulty: Positive = 4
    unique: bool = False


class AboutProposal(Command, frozen=True, kw_only=True):
    proposal: int


class AcceptGoal(AboutProposal, frozen=True, kw_only=True, tag="accept_goal"):
    difficulty: Positive
    # Either side may try it, rather than the proposer's alone.
    unique: bool = False
    undo_difficulty: Amount = 0


class AgreeToGoal(AboutProposal, frozen=True, kw_only=True, tag="agree_to_goal"):
    """In a fight among player characters."""

    who: Reference


class DropProposal(AboutProposal, frozen=True, kw_only=True, tag="drop_proposal"):
    """Whoever could accept it declines it, or its proposer takes it back."""


Planned = Literal["maneuver", "strike", "achieve", "power", "breathe"]
# In a plan, the highest skill that is not marked when its turn comes.
BEST_SKILL = -1


class Plan(GivenAhead, frozen=True, kw_only=True, tag="plan"):
    """By post, one of a character's later actions. The other fields are those of the move that it is to `do`."""

    who: Reference
    do: Planned
    # A maneuver is repeated until this many strike dice are held. With 0 it is made once.
    until: Annotated[int, Meta(ge=0, le=6)] = 0
    # It may follow the step before it in the same turn, as an extra action.
    for_a_token: bool = False
    skill: int = BEST_SKILL
    # The most to use.
    dice: int = 1
    text: Text = ""
    # A strike that has none goes for the enemy nearest to defeat.
    target: Reference = ""
    powers: References = ()
    element: Reference = ""
    goal: Reference = ""
    whose: Reference = ""
    deny: bool = False
    power: Reference = ""
    more: References = ()
    options: References = ()
    boosts: References = ()
    recipient: Reference = ""
    pay: int = 0


COMMANDS: tuple[type[Command], ...] = (
    Begin, Maneuver, Breathe, Strike, Achieve, UsePower, Disarm, Dismiss, EndTurn,
    Give, Pick, Describe, Answer, Order, Plan, DropPlan,
    JoinAction, LeaveAction, StayOut, HandDice, DescribeReroll, ProposeGoal, AcceptGoal, AgreeToGoal, DropProposal,
)  # fmt: skip
