"""The deadlines of a table that plays by post. Each step works them out afresh, from whom it leaves awaited."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from engine.core.contract import Game
from engine.core.data import Command
from engine.core.game.common_events import PlanFollowed
from engine.core.game.events import Event
from engine.core.game.viewer import PUBLIC, Viewer
from engine.core.messages import Words
from webapp.common.names import Names
from webapp.tables import fog
from webapp.tables.access import GM_ROLE, subjects
from webapp.tables.awaited import Awaited, everyone_awaited, person_of, viewer_of
from webapp.tables.commands.post import Remind
from webapp.tables.events import Undone
from webapp.tables.parts.post import Deadline, StandIn
from webapp.tables.request import Request, public_status
from webapp.tables.seats import all_seats
from webapp.tables.table import Table
from webapp.tables.views import seen_by

HOUR = 3_600_000
# Someone who is in the middle of their turn has this long after each move, for up to an hour past the deadline.
_AFTER_A_MOVE = HOUR // 4
# With nobody else left in the game, the turn would never change hands.
_MAX_STEPS_STOOD_IN = 300


@dataclass(frozen=True)
class _Step:
    """What a step did, as far as deadlines go."""

    request: Request
    after: Table
    events: tuple[Event, ...]
    at: int

    @property
    def person(self) -> str | None:
        """Who took it. None for the computer and the timers."""
        viewer = self.request.who.viewer
        return person_of(viewer) if viewer.gm or viewer.person else None

    @property
    def moved_game(self) -> bool:
        before = self.request.table
        return self.after.game is not before.game or self.after.dice.pending is not before.dice.pending

    @property
    def undone(self) -> Undone | None:
        return next((undone for event in self.events if (undone := event.read(Undone))), None)

    @property
    def played_a_plan(self) -> bool:
        return any(event.is_a(PlanFollowed) for event in self.events)

    @property
    def starts_afresh(self) -> bool:
        """It went back, or it went on to another phase or another fight."""
        request, after = self.request, self.after
        if self.undone or after.fight.began != request.table.fight.began:
            return True
        return public_status(after, request.game_of(after)).phase != request.status.phase


def after_step(
    request: Request, command: Command, table: Table, events: tuple[Event, ...], at: int, visitors: Collection[str]
) -> Table:
    """A step of the pipeline, where there is a deadline. `visitors` tell which seats are played by their keys."""
    step, game, post = _Step(request, table, events, at), request.game_of(table), table.post
    waiting = _timed(replace(table, post=replace(post, stand_ins=())), game, subjects(visitors, "seat"))
    stand_ins = tuple(_going_on(step, waiting))
    for each in stand_ins:
        waiting.pop(each.person, None)

    deadlines = {} if step.moved_game else {each.person: _paused(each, at) for each in post.deadlines}
    for person, awaited in waiting.items():
        deadline = _carried_on(step, person) or _new(person, at + post.hours * HOUR)
        if isinstance(command, Remind) and command.person == person:
            # After an outage, a reminder still leaves some time.
            deadline = replace(deadline, due=max(deadline.due, at + min(HOUR, _notice(post.hours) // 2)))
        deadlines[person] = replace(deadline, seats=awaited.seats, secret=not awaited.public_task)
    missed = () if step.person else post.missed
    return replace(table, post=replace(post, deadlines=tuple(deadlines.values()), stand_ins=stand_ins, missed=missed))


def acts_at(deadline: Deadline, hours: int) -> int:
    """When a running deadline next needs the server: to remind its person, and then to pass."""
    return deadline.due - _notice(hours) if deadline.state == "running" else deadline.due


def shown_to(table: Table, viewer: Viewer) -> list[Deadline]:
    """The soonest first."""
    person = viewer.person or (GM_ROLE if viewer.gm else "")
    current = (each for each in table.post.deadlines if not each.paused_at)
    known = (each for each in current if not each.secret or viewer.gm or each.person == person)
    return sorted(known, key=lambda each: each.due)


def name_of(table: Table, game: Game, person: str) -> Words:
    if member := table.people.member(person):
        return member.name
    seats = subjects([person], "seat")
    return next((seat.name for seat in all_seats(table, game) if seat.id in seats), Names.gm)


def playable_seats(table: Table, game: Game, person: str, seats: Collection[str]) -> tuple[str, ...]:
    """Those of a person's awaited seats that the computer can move for. It never begins a fight for a GM."""
    viewer = viewer_of(table, person)
    if viewer is None or game.rules.freeform:
        return ()
    seen, builder = seen_by(viewer, table, game), game.content.builder
    if seen.status.over or (seen.status.preparing and viewer.gm):
        return ()
    if pending := table.dice.pending:
        return (pending.seat,) if pending.seat in seats else ()
    moves = dict.fromkeys(wait.seat for wait in seen.status.waiting if wait.seat in seats and not wait.by_change)
    return tuple(seat for seat in moves if not (builder and builder.awaits_army(seen.view, seat)))


def _notice(hours: int) -> int:
    return hours * HOUR // 4


def _new(person: str, due: int) -> Deadline:
    return Deadline(person, due, latest=due + HOUR)


def _paused(deadline: Deadline, at: int) -> Deadline:
    return replace(deadline, paused_at=deadline.paused_at or at)


def _timed(table: Table, game: Game, by_key: list[str]) -> dict[str, Awaited]:
    """Those who are awaited, and keep someone else waiting."""
    members = {member.id for member in table.people.members} - set(table.people.unclaimed)
    people = members | {f"seat:{seat}" for seat in by_key} | ({GM_ROLE} if table.has_gm else set())
    if len(people) < 2:
        return {}
    awaited = [each for each in everyone_awaited(table, game, by_key) if each.person in people]
    # The computer cannot move while a proposal is open.
    kinds = ("consent",) if table.proposals.open else ("move", "dice")
    waiting = {each.person: each for each in awaited if each.what in kinds}
    share = fog.share_in(game, seen_by(PUBLIC, table, game).view)
    # Those who explore together have no turns, so none of them holds the others up.
    return {} if share and share.exploring and len(waiting) > 1 else waiting


def _going_on(step: _Step, waiting: dict[str, Awaited]) -> Iterator[StandIn]:
    """The computer stands in until the turn passes to another person, or its own person is back."""
    table, game = step.after, step.request.game_of(step.after)
    if step.undone or table.proposals.open or not table.in_play or public_status(table, game).over:
        return
    for stand_in in table.post.stand_ins:
        if step.person == stand_in.person or step.request.next_seq - stand_in.since >= _MAX_STEPS_STOOD_IN:
            continue
        if awaited := waiting.get(stand_in.person):
            if seats := playable_seats(table, game, stand_in.person, awaited.seats):
                yield replace(stand_in, seats=seats)
        elif not waiting:
            yield replace(stand_in, seats=())


def _carried_on(step: _Step, person: str) -> Deadline | None:
    """An awaited person's deadline, unless they are to have a new one."""
    post, is_theirs, at = step.after.post, step.person == person, step.at
    if (undone := step.undone) and undone.how == "retract":
        # Taking a move back gains no new deadline.
        then = step.request.table_at(undone.to).post
        earlier = then.deadline_of(person) if then.hours == post.hours else None
        return earlier and replace(earlier, due=max(earlier.due, at + _AFTER_A_MOVE), paused_at=0)
    # A planned turn may have handed the table straight back to them.
    if step.starts_afresh or (is_theirs and step.played_a_plan):
        return None
    if is_theirs and any(each.person == person for each in post.stand_ins):
        return replace(_new(person, at + _AFTER_A_MOVE), state="reminded")
    deadline = post.deadline_of(person)
    if deadline is None or (deadline.state == "suspended" and step.person):
        return None
    if deadline.paused_at:
        pause = max(0, at - deadline.paused_at)
        deadline = replace(deadline, due=deadline.due + pause, latest=deadline.latest + pause, paused_at=0)
    if is_theirs and step.moved_game:
        if deadline.state == "overdue":
            return None
        return replace(deadline, due=max(deadline.due, min(at + _AFTER_A_MOVE, deadline.latest)))
    return deadline
