"""Combined actions. `who` is a helper, unless the event is the leader's own."""

from engine.api import OMITTED, Facts, Omittable, Words


class CombinedDeclared(Facts, frozen=True, tag="combined"):
    rule = "combined"

    who: str
    # Left out for a maneuver.
    goal: Omittable[Words] = OMITTED


class CombinedWithdrawn(Facts, frozen=True, tag="combined_withdrawn"):
    rule = "combined"

    who: str


class ActionJoined(Facts, frozen=True, tag="action_joined"):
    rule = "combined"

    who: str
    leader: str


class ActionLeft(Facts, frozen=True, tag="action_left"):
    rule = "combined"

    who: str
    leader: str
