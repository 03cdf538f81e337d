"""Plans: by post, the turns that a player gives ahead. They are secret until they are played."""

from collections.abc import Callable, Container, Iterable
from typing import Generic, TypeVar

from msgspec.structs import replace

from engine.core.data import Command, Data, Reference
from engine.core.errors import Late, NotYours, require
from engine.core.game.common_events import PlanFollowed, PlanLapsed
from engine.core.game.events import Event, event
from engine.core.game.orders import GivenAhead
from engine.core.game.refusals import Refused
from engine.core.game.viewer import Audience, Viewer
from engine.core.messages import Words

Move = TypeVar("Move", bound=Command)


class DropPlan(GivenAhead, frozen=True, tag="drop_plan"):
    """Takes one step out of a seat's plan."""

    seat: Reference
    step: int


class PlanStep(Data, Generic[Move], frozen=True):
    """One turn that was given ahead."""

    move: Move
    # As its player reads it. It is worded when it is given, since a piece may go out of sight.
    words: Words
    # The ids of the pieces that it names.
    pieces: tuple[str, ...]
    id: int = 0


class SeatPlan(Data, Generic[Move], frozen=True):
    """A seat's steps, in the order that they were given."""

    seat: str
    steps: tuple[PlanStep[Move], ...] = ()
    # The GM gave it, and so may be shown it.
    by_gm: bool = False
    # How often it has been changed by hand. It is in no view.
    edits: int = 0

    @property
    def audience(self) -> Audience:
        return Audience((self.seat,), gm=self.by_gm)


Plans = tuple[SeatPlan[Move], ...]
"""All the seats' plans, as a state holds them."""


def plan_of(plans: Plans[Move], seat: str) -> SeatPlan[Move]:
    """A seat's plan, which may have no steps."""
    return next((plan for plan in plans if plan.seat == seat), SeatPlan(seat))


def plans_known_to(plans: Plans[Move], viewer: Viewer) -> Plans[Move]:
    """For a view. A GM plays against the players, and so knows only the plans that the GM gave."""
    known = (plan for plan in plans if plan.steps and _knows(viewer, plan))
    return tuple(SeatPlan(plan.seat, plan.steps, plan.by_gm) for plan in known)


def _knows(viewer: Viewer, plan: SeatPlan[Move]) -> bool:
    is_own = plan.seat in viewer.seats and not viewer.borrowed
    return is_own or plan.audience.admits(viewer)


def with_step(plans: Plans[Move], viewer: Viewer, seat: str, step: PlanStep[Move]) -> Plans[Move]:
    """With one more step at the end. A GM who plans for a player replaces what the GM may not know."""
    plan = plan_of(plans, seat)
    kept = plan.steps if _knows(viewer, plan) else ()
    numbered = replace(step, id=max((each.id for each in kept), default=0) + 1)
    return _with(plans, SeatPlan(seat, (*kept, numbered), viewer.gm, plan.edits + 1))


def check_drop(known: Plans[Move], viewer: Viewer, command: DropPlan) -> None:
    """`known` are the plans in the viewer's view."""
    if not viewer.controls(command.seat):
        raise NotYours(Refused.order_for_another)
    if all(step.id != command.step for step in plan_of(known, command.seat).steps):
        raise Late(Refused.no_longer_planned)


def dropped(plans: Plans[Move], command: DropPlan) -> Plans[Move]:
    """After a `DropPlan`."""
    plan = plan_of(plans, command.seat)
    steps = tuple(step for step in plan.steps if step.id != command.step)
    return _with(plans, replace(plan, steps=steps, edits=plan.edits + 1))


def without_steps(plans: Plans[Move], seat: str, is_over: Callable[[PlanStep[Move]], bool]) -> Plans[Move]:
    """Without those of a seat's steps that have been played, or can no longer be."""
    plan = plan_of(plans, seat)
    return _with(plans, replace(plan, steps=tuple(step for step in plan.steps if not is_over(step))))


def without_pieces(plans: Plans[Move], ids: Container[str]) -> Plans[Move]:
    """Without the steps that name these pieces, whose ids may pass to others."""

    def kept(steps: Iterable[PlanStep[Move]]) -> tuple[PlanStep[Move], ...]:
        return tuple(step for step in steps if not any(piece in ids for piece in step.pieces))

    return tuple(replace(plan, steps=kept(plan.steps)) for plan in plans)


def rewound_plans(then: Plans[Move], now: Plans[Move]) -> Plans[Move]:
    """An undo brings back the steps that were played. A plan that was changed since is for another position."""
    rewound = []
    for plan in now:
        earlier = plan_of(then, plan.seat)
        rewound.append(earlier if earlier.edits == plan.edits else replace(plan, steps=()))
    return tuple(rewound)


def check_room(planned: int, most: int, by_post: bool) -> None:
    """Refuses one more step, where `planned` have been given already."""
    require(by_post, Refused.plans_need_post)
    require(planned < most, Refused.plan_is_full(most))


def plan_followed(plan: SeatPlan[Move], step: PlanStep[Move]) -> Event:
    """The line that tells a player that this step was played for them."""
    return event(PlanFollowed(step.words)).kept_for(plan.audience)


def plan_lapsed(plan: SeatPlan[Move], step: PlanStep[Move], reason: Words) -> Event:
    """The line that tells a player why this step was not played."""
    return event(PlanLapsed(step.words, reason)).kept_for(plan.audience)


def _with(plans: Plans[Move], plan: SeatPlan[Move]) -> Plans[Move]:
    return tuple(sorted((*(each for each in plans if each.seat != plan.seat), plan), key=lambda each: each.seat))
