"""Going back, and the table's records."""

from engine.core.data import Change, Command, Name
from webapp.tables.commands.kinds import ForTheHost


class Retract(Command, frozen=True, tag="retract"):
    # The `since` of the action meant, so that a second click cannot undo a second one. Left out, the latest.
    action: int | None = None


class Undo(Change, frozen=True, tag="undo"):
    action: int | None = None


class Restore(Change, frozen=True, tag="restore"):
    # The game goes back to how it stood just after this step.
    seq: int


class MarkPoint(Change, frozen=True, tag="restore_point"):
    name: Name


class ForgetPoint(Change, frozen=True, tag="forget_point"):
    seq: int


class StrikeFromChronicle(ForTheHost, frozen=True, tag="strike_from_chronicle"):
    entry: int


class Export(Change, frozen=True, tag="export"):
    pass
