"""Changes that wait for someone's consent."""

from engine.core.data import Change, Command


class Propose(Command, frozen=True, tag="propose"):
    """Never sent or stored. The pipeline wraps a change in this when it needs the opponent's consent."""

    change: Change


class Consent(Command, frozen=True, tag="consent"):
    proposal: int
    agree: bool
