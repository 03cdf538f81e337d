"""What a table does when a deadline draws near, and when it passes. The schedule has checked the time."""

from dataclasses import replace as with_fields

from msgspec.structs import replace

from engine.core.errors import Late
from engine.core.game.events import Event, event
from engine.core.game.steps import Step
from engine.core.game.viewer import Audience
from engine.core.messages import _
from webapp.tables import deadlines
from webapp.tables.access import AS_GM
from webapp.tables.awaited import viewer_of
from webapp.tables.commands.dice import Faces
from webapp.tables.commands.post import MissDeadline, Remind
from webapp.tables.events import DeadlineMissed, DeadlineOutcome
from webapp.tables.handlers import defaults, physical_dice
from webapp.tables.parts.post import Deadline, DeadlineState, StandIn
from webapp.tables.request import Request, public_status, step_to
from webapp.tables.table import Table
from webapp.tables.turns import waiting_defaults

# For each person, with nothing done by anyone in between. After that, everyone seems to have left.
_MAX_MISSED_UNNOTICED = 2


def remind(request: Request, command: Remind) -> Step[Table]:
    return step_to(_in_state(request.table, _deadline(request, command.person), "reminded"))


def miss(request: Request, command: MissDeadline, run: physical_dice.Run) -> Step[Table]:
    before, game, person = request.table, request.game, command.person
    deadline, viewer = _deadline(request, person), viewer_of(before, person)

    def logged(outcome: DeadlineOutcome) -> Event:
        missed = event(DeadlineMissed(deadlines.name_of(before, game, person), outcome))
        return missed.kept_for(Audience(deadline.seats) if deadline.secret else None)

    if before.post.missed.count(person) >= _MAX_MISSED_UNNOTICED:
        return step_to(_in_state(before, deadline, "suspended"), logged("suspended"))
    post = replace(before.post, deadlines=before.post.deadlines_but(person), missed=(*before.post.missed, person))
    table = replace(before, post=post)
    if viewer and table.awaits_consent_of(viewer):
        return step_to(table.with_proposals(open=None), logged("declined"))
    if table.dice.pending:
        rolled = _rolled_for(request, table, deadline, run)
        return step_to(rolled.state, logged("rolled"), *rolled.events)
    if any(waiting_defaults(table, game, seat) for seat in deadline.seats):
        answered = defaults.answer_for_the_late(request, step_to(table), deadline.seats, command)
        # The question may have been only an aside to the move that is late.
        late = (wait for wait in request.status.waiting if wait.seat in deadline.seats)
        is_still_late = any(wait in public_status(answered.state, game).waiting for wait in late)
        if is_still_late and (taken_over := _with_stand_in(request, answered.state, deadline)):
            return step_to(taken_over, logged("computer"), *answered.events)
        return step_to(answered.state, logged("default"), *answered.events)
    if taken_over := _with_stand_in(request, table, deadline):
        return step_to(taken_over, logged("computer"))
    return step_to(_in_state(before, deadline, "overdue"), logged("overdue"))


def _rolled_for(request: Request, table: Table, deadline: Deadline, run: physical_dice.Run) -> Step[Table]:
    """One move may need several rolls of the same person, such as to hit and then for damage."""
    step = step_to(table)
    while (pending := step.state.dice.pending) and pending.seat in deadline.seats:
        rolled = physical_dice.take_faces(with_fields(request, table=step.state, who=AS_GM), Faces(pending.id), run)
        step = step_to(rolled.state, *step.events, *rolled.events)
    return step


def _with_stand_in(request: Request, table: Table, deadline: Deadline) -> Table | None:
    """None if the computer cannot do what is awaited."""
    seats = deadlines.playable_seats(table, request.game, deadline.person, deadline.seats)
    stand_ins = (*table.post.stand_ins, StandIn(deadline.person, seats, request.next_seq))
    return replace(table, post=replace(table.post, stand_ins=stand_ins)) if seats else None


def _deadline(request: Request, person: str) -> Deadline:
    deadline = request.table.post.deadline_of(person)
    if deadline is None:
        raise Late(_("No question is waiting."))
    return deadline


def _in_state(table: Table, deadline: Deadline, state: DeadlineState) -> Table:
    changed = tuple(replace(each, state=state) if each is deadline else each for each in table.post.deadlines)
    return replace(table, post=replace(table.post, deadlines=changed))
