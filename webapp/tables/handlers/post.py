"""Setting a table to play by post, and keeping its game told of that."""

from msgspec.structs import replace

from engine.core.game.steps import Step
from engine.core.game.viewer import GM_ONLY
from webapp.tables.commands.post import SetByPost
from webapp.tables.events import ByPostSet
from webapp.tables.handlers import defaults
from webapp.tables.parts.post import Post
from webapp.tables.request import Request, step_to
from webapp.tables.table import Table


def set_by_post(request: Request, change: SetByPost) -> Step[Table]:
    table, hours = request.table, change.hours if change.on else 0
    if (change.on, hours) == (table.post.on, table.post.hours):
        return step_to(table)
    return step_to(replace(table, post=Post(change.on, hours)), ByPostSet(change.on, hours))


def with_game_told(request: Request, step: Step[Table]) -> Step[Table]:
    """A step of the pipeline. A new game, or one that is brought back, may differ from the table's setting."""
    table, rules = step.state, request.own_game.rules
    # While real dice are awaited, the game stands still.
    if rules.is_by_post(table.own_state) in (None, table.post.on) or table.dice.pending:
        return step
    told = rules.set_by_post(table.own_state, table.post.on, request.dice)
    table = replace(table, own_state=told.state)
    if told.events and (action := table.history.action):
        table = table.with_history(action=replace(action, retractable=False))
    in_sight = table.in_play and not table.has_guest_up
    events = told.events if in_sight else (each.kept_for(GM_ONLY) for each in told.events)
    return defaults.answer_for_the_absent(request, step_to(table, *step.events, *events))
