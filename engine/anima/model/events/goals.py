"""Goals."""

from engine.anima.model.content import Ruling
from engine.api import OMITTED, Facts, Omittable, Words


class Achieved(Facts, frozen=True, tag="achieved"):
    rule = "achievement"

    who: str
    goal: Words
    successes: int
    difficulty: int
    story: str
    # Whose copy of an individual goal it was.
    whose: Omittable[str] = OMITTED
    # The outcome, in the achiever's words.
    text: Omittable[str] = OMITTED


class Denied(Facts, frozen=True, tag="denied"):
    rule = "denial"

    who: str
    goal: Words
    successes: int
    difficulty: int
    text: str


class AllCopiesAchieved(Facts, frozen=True, tag="all_copies"):
    rule = "individual-goals"

    goal: Words


class GoalReopened(Facts, frozen=True, tag="goal_reopened"):
    rule = "reversible-goals"

    goal: Words


class GoalProposed(Facts, frozen=True, tag="goal_proposed"):
    rule = "proposals"

    who: str
    goal: Words


class GoalAgreed(Facts, frozen=True, tag="goal_agreed"):
    rule = "challenges"

    goal: Words
    difficulty: int


class ProposalDropped(Facts, frozen=True, tag="proposal_dropped"):
    rule = "proposals"

    goal: Words
    by_proposer: bool


class GoalRuledOn(Facts, frozen=True, tag="goal_ruling"):
    rule = "open-goals"

    goal: Words
    ruling: Ruling
    text: str


class OverarchingChanged(Facts, frozen=True, tag="overarching"):
    rule = "overarching"

    condition: str
    on: bool


class CureFailed(Facts, frozen=True, tag="cure_failed"):
    rule = "overarching"

    who: str
    condition: str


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
