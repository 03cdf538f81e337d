"""The ways a request can fail. Each carries a sentence in a player's words."""


class Refusal(Exception):
    """Well formed, but against the rules."""


class Malformed(Refusal):
    """Not understood."""


class Late(Refusal):
    """Meant for a moment that has passed."""


class NotYours(Refusal):
    """Someone else's to do."""


def require(condition: object, reason: str) -> None:
    if not condition:
        raise Refusal(reason)
