"""The default answers that are given for a seat: when it is away, when its time is up, and when the GM says so."""

from collections.abc import Iterable

from engine.core.data import Command
from engine.core.errors import Late, NotYours
from engine.core.game.events import event
from engine.core.game.offers import Offer
from engine.core.game.steps import Step
from engine.core.game.viewer import GM, Viewer
from engine.core.messages import _
from webapp.tables.commands.fight import SetTimer, Settle, TimeUp
from webapp.tables.commands.people import SetAway
from webapp.tables.events import AwaySet, DefaultReason, DefaultTaken, TimerSet
from webapp.tables.handlers import actions
from webapp.tables.request import Request, step_to
from webapp.tables.seats import player_seat, without
from webapp.tables.table import Table
from webapp.tables.turns import waiting_defaults


def set_away(request: Request, command: SetAway) -> Step[Table]:
    table, seat = request.table, player_seat(request.table, request.game, command.seat)
    if not request.who.viewer.controls(seat.id):
        raise NotYours(_("You can mark only your own seat as away."))
    others = without(table.people.away, seat.id)
    table = table.with_people(away=(*others, seat.id) if command.away else others)
    step = step_to(table, AwaySet(seat.name, command.away))
    return actions.recorded(request, answer_for_the_absent(request, step), command)


def set_timer(request: Request, change: SetTimer) -> Step[Table]:
    return step_to(request.table.with_fight(timer=change.seconds), TimerSet(change.seconds))


def time_up(request: Request, command: TimeUp) -> Step[Table]:
    return _answer_all(request, waiting_defaults(request.table, request.game, command.seat), "time", command)


def settle(request: Request, change: Settle) -> Step[Table]:
    rules = request.game.rules
    return _answer_all(request, rules.defaults(rules.view(request.table.game, GM)), "gm", change)


def answer_for_the_late(request: Request, step: Step[Table], seats: Iterable[str], command: Command) -> Step[Table]:
    """The step goes on until no question waits for these seats."""
    while offer := _next_for(request, step.state, seats):
        step = answer_for_the_absent(request, _take_default(request, step, offer, "time"))
    return actions.recorded(request, step, command)


def answer_for_the_absent(request: Request, step: Step[Table]) -> Step[Table]:
    """The step goes on until no question waits for a seat that is away."""
    if step.state.dice.pending:
        return step
    while offer := _next_for(request, step.state, step.state.people.away):
        step = _take_default(request, step, offer, "away")
    return step


def _next_for(request: Request, table: Table, seats: Iterable[str]) -> Offer | None:
    for seat in seats:
        if offers := waiting_defaults(table, request.game_of(table), seat):
            return offers[0]
    return None


def _answer_all(request: Request, offers: list[Offer], why: DefaultReason, command: Command) -> Step[Table]:
    if not offers:
        raise Late(_("No question is waiting."))
    rules = request.game.rules
    step = _take_default(request, step_to(request.table), offers[0], why)
    for offer in offers[1:]:
        # One answer may settle the others.
        if offer in rules.defaults(rules.view(step.state.game, Viewer((offer.seat,)))):
            step = _take_default(request, step, offer, why)
    return actions.recorded(request, answer_for_the_absent(request, step), command)


def _take_default(request: Request, step: Step[Table], offer: Offer, why: DefaultReason) -> Step[Table]:
    rules, viewer, table = request.game_of(step.state).rules, Viewer((offer.seat,)), step.state
    names = {seat.id: seat.name for seat in rules.seats(rules.view(table.game, viewer))}
    announcement = event(DefaultTaken(names.get(offer.seat, ""), why))
    events = step.events if announcement in step.events else (*step.events, announcement)
    played = rules.play(table.game, viewer, offer.command, request.dice)
    return step_to(table.with_game(played.state), *events, *played.events)
