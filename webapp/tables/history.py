"""Undo. It adds a step that holds an earlier game, and never winds back the log or the dice."""

from collections.abc import Mapping

from msgspec.structs import replace

from engine.core.data import Change, Command
from engine.core.errors import Late, NotYours, require
from engine.core.game.events import Event, note
from engine.core.game.offers import why_not
from engine.core.game.orders import Order
from engine.core.game.steps import Step
from engine.core.game.viewer import GM, GM_ONLY, PUBLIC, Audience
from engine.core.rules import naming
from webapp.tables import log
from webapp.tables.commands import ForgetPoint, MarkPoint, Restore, Retract, Settle, Undo
from webapp.tables.request import Request, with_real_seats
from webapp.tables.table import Action, RestorePoint, Table

MAX_RESTORE_POINTS = 100


def recorded(request: Request, step: Step[Table], command: Command) -> Step[Table]:
    """A step with the action that it begins or continues. Behind the scene, what it tells is the GM's alone."""
    before, game, last, person = request.table, request.game, request.table.action, request.who.viewer.person
    if step.state.game is before.game:
        return step
    events = tuple(_backstage(told) if step.state.stage != "play" else told for told in step.events)
    harmless = not (request.dice.rolls or isinstance(command, Change) or game.rules.discloses(before.game, events))
    harmless = harmless and not why_not(game.rules.retracted, before.game, step.state.game)
    interrupt = game.rules.midway(before.game) and (isinstance(command, Settle) or not isinstance(command, Change))
    if last and not last.closed and (interrupt or isinstance(command, Order)):
        action = replace(last, retractable=last.retractable and harmless and person == last.person)
    else:
        action = Action(request.seq, person, harmless and bool(person), min(events, key=_is_secret, default=None))
    return Step(replace(step.state, action=action, portraits=_portraits_left(request, step)), events)


def _portraits_left(request: Request, step: Step[Table]) -> dict[str, str]:
    """A picture follows its piece to a new id. A new piece that is given the id of one that has gone gets none."""
    table, moved = step.state, naming.new_ids(step.events)
    if not table.portraits or table.scenario != request.table.scenario:
        return table.portraits
    was, now = (request.game.rules.pieces(request.game.rules.view(each.game, GM)) for each in (request.table, table))
    kept = {piece: picture for piece, picture in table.portraits.items() if piece in was or piece not in now}
    return _renumbered(kept, moved)


def _renumbered(portraits: dict[str, str], moved: Mapping[str, str]) -> dict[str, str]:
    stayed = {piece: picture for piece, picture in portraits.items() if piece not in (*moved, *moved.values())}
    return stayed | {moved[piece]: picture for piece, picture in portraits.items() if piece in moved}


def retract(request: Request, command: Retract) -> Step[Table]:
    action = _latest(request, command.action)
    other = "your opponent" if request.table.host else "the GM"
    if not action.person or action.person != request.who.viewer.person:
        raise NotYours(f"The last action was not yours. Ask {other} to undo it.")
    require(request.table.stage == "play", "No game is being played just now.")
    then = request.table_at(action.since)
    game = request.game.rules.retracted(then.game, request.table.game)
    require(
        action.retractable,
        f"Something has been rolled or revealed, or someone has acted since. Ask {other} to undo it.",
    )
    once = game != request.game.rules.rewound(then.game, request.table.game)
    told = note("table_undone", to=action.since, how="retract", name=request.who.name, once=once)
    step = _gone_back(request, then, then.action, told)
    return Step(replace(step.state, game=game), step.events)


def undo(request: Request, change: Undo) -> Step[Table]:
    action = _latest(request, change.action)
    then = request.table_at(action.since)
    earlier = then.action and replace(then.action, retractable=False)
    told = note("table_undone", to=action.since, how="undo", name="")
    secret = action.note.audience if action.note and _is_secret(action.note) else None
    return _gone_back(request, then, earlier, told, secret)


def restore(request: Request, change: Restore) -> Step[Table]:
    """This is an action itself, so that it can be undone in turn."""
    require(1 <= change.seq <= request.seq, "There is no such step in this table’s history.")
    name = next((point.name for point in request.table.restore_points if point.seq == change.seq), "")
    # A restore point's name may be the GM's secret.
    told, plain = (note("table_undone", to=change.seq, how="restore", name=shown) for shown in (name, ""))
    told = told if request.table.host else told.kept_for(GM_ONLY, plain)
    return _gone_back(request, request.table_at(change.seq), Action(request.seq, "", False, told, closed=True), told)


def mark_point(request: Request, change: MarkPoint) -> Step[Table]:
    points = request.table.restore_points
    require(len(points) < MAX_RESTORE_POINTS, f"A table keeps {MAX_RESTORE_POINTS} restore points. Forget one first.")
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


def _gone_back(
    request: Request, then: Table, action: Action | None, told: Event, secret: Audience | None = None
) -> Step[Table]:
    """`secret` is those who alone knew of the action."""
    now = request.table
    table = replace(now, game=request.game.rules.rewound(then.game, now.game), action=action)
    table = replace(table, began=then.began, portraits=_portraits_before(request, told.facts["to"]))
    if then.scenario != now.scenario:
        # The next game took away the lines on the old map, and the seats that it did not have.
        held = {member.id: [seat for seat in member.seats if seat not in now.players] for member in then.members}
        members = tuple(replace(member, seats=(*member.seats, *held.get(member.id, ()))) for member in now.members)
        table = replace(
            table,
            scenario=then.scenario,
            blurb=then.blurb,
            title=then.title,
            stage=then.stage,
            drawings=then.drawings,
            members=members,
        )
    elif now.stage == "play" and then.stage != "play":
        # It goes back behind the scene, or it would show what the GM went on to hide before it began.
        table = replace(table, stage="prepare")
    if secret or (now.stage != "play" and table.stage != "play"):
        told = told.kept_for(_witnesses(request, told.facts["to"], secret or GM_ONLY))
    return Step(with_real_seats(table, request.game), (told,))


def _portraits_before(request: Request, since: int) -> dict[str, str]:
    """Each under the id that its piece had at that step."""
    portraits = request.table.portraits
    for event in log.standing_events(request.entries(), since) if portraits else ():
        portraits = _renumbered(portraits, {new: old for old, new in naming.new_ids([event]).items()})
    return portraits


def _witnesses(request: Request, since: int, least: Audience) -> Audience | None:
    """Whoever has any of the undone events in their log must read that they were undone."""
    seats = set(least.seats)
    for event in log.standing_events(request.entries(), since):
        if not _is_secret(event):
            return None
        seats.update(event.audience.seats if event.audience else ())
    return Audience(tuple(sorted(seats)))


def _backstage(told: Event) -> Event:
    return told if told.kind.startswith("table_") else told.kept_for(GM_ONLY)


def _is_secret(told: Event) -> bool:
    return told.seen_by(PUBLIC) is None
