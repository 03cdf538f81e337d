"""The ways a request can fail. Each carries a sentence in a player's words."""

from engine.core.messages import Words


class Refusal(Exception):
    """Well formed, but against the rules."""

    def __init__(self, reason: Words) -> None:
        super().__init__(reason)
        self.reason = reason


class Malformed(Refusal):
    """Not understood."""


class Late(Refusal):
    """Meant for a moment that has passed."""


class NotYours(Refusal):
    """Someone else's to do."""


def require(condition: object, reason: Words) -> None:
    """Refuses with this reason unless the condition holds."""
    if not condition:
        raise Refusal(reason)
