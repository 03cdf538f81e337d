"""Handing a seat to the computer, and setting its pace."""

from engine.core.errors import NotYours, require
from engine.core.game.events import event
from engine.core.game.refusals import Refused
from engine.core.game.steps import Step
from engine.core.game.viewer import GM_ONLY, PUBLIC
from engine.core.messages import _
from webapp.tables.commands.fight import SetPace
from webapp.tables.commands.people import SetBot
from webapp.tables.events import BotSet
from webapp.tables.request import Request, step_to
from webapp.tables.seats import all_seats, without
from webapp.tables.table import Table
from webapp.tables.views import seen_by


def set_bot(request: Request, command: SetBot) -> Step[Table]:
    table, people, who, seat = request.table, request.table.people, request.who, command.seat
    names = {each.id: each.name for each in all_seats(table, request.game)}
    require(seat in names, Refused.no_such_seat)
    require(not (command.on and request.game.rules.freeform), Refused.no_computer)
    is_free = seat not in people.players
    if not (who.viewer.controls(seat) or (who.manages and is_free)):
        raise NotYours(_("You can hand only your own seat to the computer."))
    require(
        command.on or not (people.solo and is_free),
        _("The computer plays every free seat here. Give the seat to someone instead."),
    )
    if command.on and (builder := request.game.content.builder):
        view = seen_by(PUBLIC, table, request.game).view
        require(not builder.awaits_army(view, seat), _("The computer cannot play a seat that has no army yet."))
    logged = event(BotSet(names[seat], command.on))
    if who.viewer.gm and not table.in_play:
        logged = logged.kept_for(GM_ONLY)
    others = without(people.bots, seat)
    bots = (*others, seat) if command.on else others
    return step_to(table.with_people(bots=bots, away=without(people.away, seat)), logged)


def set_pace(request: Request, change: SetPace) -> Step[Table]:
    return step_to(request.table.with_fight(pace=change.pace))
