"""Taking out of the chronicle what was shown by mistake."""

from engine.core.game.steps import Step
from webapp.tables import chronicle
from webapp.tables.commands.history import StrikeFromChronicle
from webapp.tables.request import Request, step_to
from webapp.tables.table import Table


def strike(request: Request, change: StrikeFromChronicle) -> Step[Table]:
    return step_to(chronicle.without(request.table, change.entry))
