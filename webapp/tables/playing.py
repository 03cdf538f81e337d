"""Commands that go to the game, and the defaults that answer for a seat that does not."""

import msgspec
from msgspec.structs import replace

from engine.core.data import Change, Command
from engine.core.errors import Late, NotYours, Refusal, require
from engine.core.game.contract import Game
from engine.core.game.events import Event, note
from engine.core.game.gm_screen import ScreenNumber
from engine.core.game.offers import Offer
from engine.core.game.steps import Step
from engine.core.game.viewer import GM, Viewer
from engine.core.messages import in_language
from engine.core.reading import read
from webapp.tables import history, seating
from webapp.tables.commands import SetAway, SetNumber, Settle, TimeUp
from webapp.tables.request import Request
from webapp.tables.table import Table


def play(request: Request, command: Command) -> Step[Table]:
    table, game, viewer = request.table, request.game, request.who.viewer
    require(viewer.gm or table.stage == "play", "No game is being played just now.")
    if isinstance(command, Change):
        step = game.gm.override(table.game, command, request.dice)
    else:
        step = game.rules.play(table.game, viewer, command, request.dice)
    # Whoever plays is plainly back.
    table = replace(table, game=step.state, away=tuple(seat for seat in table.away if seat not in viewer.seats))
    return history.recorded(request, for_the_absent(request, Step(table, step.events)), command)


def _number_to_set(request: Request, change: SetNumber) -> ScreenNumber:
    screen = request.game.gm.screen(request.game.rules.view(request.table.game, GM))
    with in_language():
        for number in screen.numbers(change.holder):
            if number.id == change.number or (change.label and str(number.label) == change.label):
                return number
    raise Late("That number is no longer in the game.")


def set_number(request: Request, change: SetNumber) -> Step[Table]:
    """Works from the number as it is now, so that nothing which has happened since the screen was drawn is undone."""
    number = _number_to_set(request, change)
    require(number.low <= change.to <= number.high, f"{number.label} runs from {number.low:g} to {number.high:g}.")
    if change.to == number.value:
        return request.step()
    by = change.to - number.value
    raw = msgspec.to_builtins(number.change) | {"by": int(by) if by == int(by) else by}
    try:
        edit = read(raw, type(number.change), str(number.label))
    except Refusal:
        raise Refusal(f"{number.label} must be a whole number.") from None
    return play(request, edit)


def set_away(request: Request, command: SetAway) -> Step[Table]:
    seat = seating.seat_named(request, command.seat)
    if not request.who.viewer.controls(seat.id):
        raise NotYours("You can mark only your own seat as away.")
    away = (*(other for other in request.table.away if other != seat.id), *([seat.id] if command.away else []))
    step = request.step(note("table_away", seat=seat.name, away=command.away), away=away)
    return history.recorded(request, for_the_absent(request, step), command)


def time_up(request: Request, command: TimeUp) -> Step[Table]:
    return _answered_for(request, waiting_defaults(request.table, request.game, command.seat), "time", command)


def settle(request: Request, change: Settle) -> Step[Table]:
    return _answered_for(
        request, request.game.rules.defaults(request.game.rules.view(request.table.game, GM)), "gm", change
    )


def waiting_defaults(table: Table, game: Game, seat: str) -> list[Offer]:
    return game.rules.defaults(game.rules.view(table.game, Viewer((seat,)))) if table.stage == "play" else []


def _answered_for(request: Request, offers: list[Offer], why: str, command: Command) -> Step[Table]:
    if not offers:
        raise Late("No question is waiting.")
    step = request.step()
    for offer in offers:
        # One answer may settle the others.
        if (
            offer in request.game.rules.defaults(request.game.rules.view(step.state.game, Viewer((offer.seat,))))
            or not step.events
        ):
            step = _by_default(request, step, offer, why)
    return history.recorded(request, for_the_absent(request, step), command)


def for_the_absent(request: Request, step: Step[Table]) -> Step[Table]:
    if step.state.throw:
        return step
    while offer := next(
        (o for seat in step.state.away for o in waiting_defaults(step.state, request.game, seat)), None
    ):
        step = _by_default(request, step, offer, "away")
    return step


def _by_default(request: Request, step: Step[Table], offer: Offer, why: str) -> Step[Table]:
    game, viewer = request.game, Viewer((offer.seat,))
    names = {seat.id: seat.name for seat in game.rules.seats(game.rules.view(step.state.game, viewer))}
    said: Event = note("table_default", seat=names.get(offer.seat, ""), why=why)
    played = game.rules.play(step.state.game, viewer, offer.command, request.dice)
    events = (*step.events, *([] if said in step.events else [said]), *played.events)
    return Step(replace(step.state, game=played.state), events)
