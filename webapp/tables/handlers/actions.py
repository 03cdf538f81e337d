"""Groups the steps of a game into actions. One action is what Undo takes back."""

from msgspec.structs import replace

from engine.core.data import Change, Command
from engine.core.game.events import Event
from engine.core.game.offers import why_not
from engine.core.game.party import PartyCommand
from engine.core.game.steps import Step
from engine.core.game.viewer import GM_ONLY, PUBLIC
from webapp.tables.commands.fight import Settle
from webapp.tables.events import is_of_the_table
from webapp.tables.handlers import portraits
from webapp.tables.parts.history import Action
from webapp.tables.request import Request
from webapp.tables.table import Table


def recorded(request: Request, step: Step[Table], command: Command) -> Step[Table]:
    """A step with the action that it begins or continues. What it tells of a game out of sight is the GM's alone."""
    if step.state.game is request.table.game and step.state.fight.began == request.table.fight.began:
        return step
    events = step.events
    if not (step.state.in_play or isinstance(command, PartyCommand)):
        events = tuple(event if is_of_the_table(event) else event.kept_for(GM_ONLY) for event in events)

    last, person = request.table.history.action, request.who.viewer.person
    retractable = _can_be_taken_back(request, step.state, events, command)
    if last and not last.closed and _continues(request, command):
        action = replace(last, retractable=last.retractable and retractable and person == last.person)
    else:
        first_public = min(events, key=is_secret, default=None)
        action = Action(request.seq, person, retractable and bool(person), first_public)
    table = step.state.with_history(action=action).with_journal(portraits=portraits.after_step(request, step))
    return Step(table, events)


def is_secret(event: Event) -> bool:
    return event.seen_by(PUBLIC) is None


def _can_be_taken_back(request: Request, after: Table, events: tuple[Event, ...], command: Command) -> bool:
    rules, before = request.game.rules, request.table.game
    if request.dice.rolls or isinstance(command, Change) or rules.discloses(before, events):
        return False
    return not why_not(rules.retracted, before, after.game)


def _continues(request: Request, command: Command) -> bool:
    """An answer to an interrupt belongs to the action that was interrupted. So does an order or a plan."""
    if request.game.rules.gives_ahead(request.table.game, command):
        return True
    is_an_edit = isinstance(command, Change | PartyCommand) and not isinstance(command, Settle)
    return not is_an_edit and request.game.rules.midway(request.table.game)
