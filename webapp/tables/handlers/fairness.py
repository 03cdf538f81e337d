"""The commands that let people check the dice. The pipeline retires the seed after each, since only it holds that."""

from engine.core.errors import Late
from engine.core.game.steps import Step
from engine.core.messages import _
from webapp.tables import fog
from webapp.tables.commands.dice import RevealSeed
from webapp.tables.commands.history import Export
from webapp.tables.events import Exported
from webapp.tables.request import Request, step_to
from webapp.tables.table import Table


def reveal_seed(request: Request, _command: RevealSeed) -> Step[Table]:
    if not request.table.dice.used:
        raise Late(_("Every seed that has been used is already revealed."))
    return step_to(request.table)


def export(request: Request, _change: Export) -> Step[Table]:
    fog.check_export(request.table, request.game, request.documents)
    return step_to(request.table.with_history(exported=request.next_seq), Exported())
