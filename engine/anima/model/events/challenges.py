"""Fights among player characters, before they begin."""

from engine.api import Facts


class ChallengeMade(Facts, frozen=True, tag="challenge"):
    rule = "challenges"

    who: str
    against: tuple[str, ...]
    text: str


class ChallengeAnswered(Facts, frozen=True, tag="challenge_answered"):
    rule = "challenges"

    who: str
    agreed: bool


class ChallengeDropped(Facts, frozen=True, tag="challenge_dropped"):
    rule = "challenges"
