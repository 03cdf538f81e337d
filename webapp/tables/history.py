"""Undo. It adds a step that holds an earlier game, and never winds back the log or the dice."""

from msgspec.structs import replace

from engine.core.data import Change, Command
from engine.core.decisions import Order
from engine.core.errors import Late, NotYours, require
from engine.core.notes import Note, note
from engine.core.steps import Step
from engine.core.viewer import GM_ONLY
from webapp.tables.commands import ForgetPoint, MarkPoint, Restore, Retract, Settle, Undo
from webapp.tables.request import Request
from webapp.tables.table import Action, RestorePoint, Table

MOST_RESTORE_POINTS = 100


def recorded(request: Request, step: Step[Table], command: Command) -> Step[Table]:
    """A step with the action that it begins or continues. Behind the scene, what it tells is the GM's alone."""
    before, rules, last, person = request.table, request.rules, request.table.action, request.who.viewer.person
    if step.state.game is before.game:
        return step
    notes = tuple(_backstage(told) if step.state.stage != "play" else told for told in step.notes)
    harmless = not (request.dice.rolls or isinstance(command, Change) or rules.discloses(before.game, notes))
    interrupt = rules.midway(before.game) and (isinstance(command, Settle) or not isinstance(command, Change))
    if last and (interrupt or isinstance(command, Order)):
        action = replace(last, retractable=last.retractable and harmless and person == last.person)
    else:
        action = Action(request.seq, person, harmless and bool(person), next(iter(notes), None))
    return Step(replace(step.state, action=action), notes)


def retract(request: Request, command: Retract) -> Step[Table]:
    action = _latest(request, command.action)
    other = "your opponent" if request.table.host else "the GM"
    if not action.person or action.person != request.who.viewer.person:
        raise NotYours(f"The last action was not yours. Ask {other} to undo it.")
    require(
        action.retractable,
        f"Something has been rolled or revealed, or someone has acted since. Ask {other} to undo it.",
    )
    require(request.table.stage == "play", "No game is being played just now.")
    then = request.table_at(action.since)
    return _gone_back(
        request, then, then.action, note("table_undone", to=action.since, how="retract", name=request.who.name)
    )


def undo(request: Request, change: Undo) -> Step[Table]:
    action = _latest(request, change.action)
    then = request.table_at(action.since)
    earlier = then.action and replace(then.action, retractable=False)
    return _gone_back(request, then, earlier, note("table_undone", to=action.since, how="undo", name=""))


def restore(request: Request, change: Restore) -> Step[Table]:
    """This is an action itself, so that it can be undone in turn."""
    require(1 <= change.seq <= request.seq, "There is no such step in this table’s history.")
    name = next((point.name for point in request.table.restore_points if point.seq == change.seq), "")
    # A restore point's name may be the GM's secret.
    told, plain = (note("table_undone", to=change.seq, how="restore", name=shown) for shown in (name, ""))
    told = told if request.table.host else told.kept_for(GM_ONLY, plain)
    return _gone_back(request, request.table_at(change.seq), Action(request.seq, "", False, told), told)


def mark_point(request: Request, change: MarkPoint) -> Step[Table]:
    points = request.table.restore_points
    require(len(points) < MOST_RESTORE_POINTS, f"A table keeps {MOST_RESTORE_POINTS} restore points. Forget one first.")
    point = RestorePoint(request.seq + 1, change.name.strip())
    told = note("table_point", name=point.name).kept_for(None if request.table.host else GM_ONLY)
    return request.step(told, restore_points=(*points, point))


def forget_point(request: Request, change: ForgetPoint) -> Step[Table]:
    return request.step(
        restore_points=tuple(point for point in request.table.restore_points if point.seq != change.seq)
    )


def _latest(request: Request, meant: int | None) -> Action:
    action = request.table.action
    if action is None:
        raise Late("There is nothing to undo.")
    if meant not in (None, action.since):
        raise Late("That is no longer the last action.")
    return action


def _gone_back(request: Request, then: Table, action: Action | None, told: Note) -> Step[Table]:
    now = request.table
    title = then.title if then.scenario != now.scenario else now.title
    # A game that was still being prepared goes back behind the scene, or it would show what the GM has hidden since.
    stage = "prepare" if now.stage == "play" and then.stage != "play" else now.stage
    return request.step(
        told, game=then.game, scenario=then.scenario, title=title, stage=stage, action=action, proposal=None
    )


def _backstage(told: Note) -> Note:
    return told if told.kind.startswith("table_") else told.kept_for(GM_ONLY)
