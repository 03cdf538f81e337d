"""Commands for the party, such as making a character. They are open whatever the table is showing."""

from msgspec.structs import replace

from engine.core.game.party import PartyCommand
from engine.core.game.steps import Step
from engine.core.game.viewer import Viewer
from webapp.tables.handlers import actions, seating
from webapp.tables.request import Request, step_to
from webapp.tables.seats import player_seats, without_lost_seats
from webapp.tables.table import Table


def play(request: Request, command: PartyCommand) -> Step[Table]:
    before, game = request.table, request.game
    played = game.campaign.play(before.game, as_party_member(before, request.who.viewer), command, request.dice)
    step = Step(without_lost_seats(before.with_game(played.state), game), played.events)
    step = _with_new_seats_taken(request, step)
    return step if command.lasting else actions.recorded(request, step, command)


def as_party_member(table: Table, viewer: Viewer) -> Viewer:
    """Where there is no GM, a player keeps the party's records in a GM's place."""
    return viewer if table.has_gm or not viewer.person else replace(viewer, proposes=True)


def _with_new_seats_taken(request: Request, step: Step[Table]) -> Step[Table]:
    if not request.who.member:
        return step
    earlier = {seat.id for seat in player_seats(request.table, request.game)}
    for seat in player_seats(step.state, request.game):
        if seat.id not in earlier:
            seated = seating.give_seat(step.state, seat, request.who.member)
            step = step_to(seated.state, *step.events, *seated.events)
    return step
