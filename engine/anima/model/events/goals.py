"""Goals."""

from engine.api import Facts, Words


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
