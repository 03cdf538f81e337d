"""Commands for the party, such as making a character. They are open whatever the table is showing."""

from msgspec.structs import replace

from engine.core.errors import require
from engine.core.game.party import PartyCommand
from engine.core.game.steps import Step
from engine.core.game.viewer import Viewer
from engine.core.messages import _
from webapp.tables.handlers import actions, seating, showing, waiting_fights
from webapp.tables.handlers.playing import NOT_IN_PLAY
from webapp.tables.parts.fight import own_scenario_id
from webapp.tables.request import Request, step_to
from webapp.tables.seats import player_seats, without_lost_seats
from webapp.tables.table import Table


def play(request: Request, command: PartyCommand) -> Step[Table]:
    if command.starts_fight:
        return _start_fight(request, command)
    before, game = request.table, request.game
    require(not (command.needs_fight and before.hides_game_from(request.who.viewer)), NOT_IN_PLAY)
    played = game.campaign.play(before.game, as_party_member(before, request.who.viewer), command, request.dice)
    step = Step(without_lost_seats(before.with_game(played.state), game), played.events)
    step = _with_new_seats_taken(request, step)
    return step if command.lasting else actions.recorded(request, step, command)


def as_party_member(table: Table, viewer: Viewer) -> Viewer:
    """Where there is no GM, a player keeps the party's records in a GM's place."""
    return viewer if table.has_gm or not viewer.person else replace(viewer, proposes=True)


def _start_fight(request: Request, command: PartyCommand) -> Step[Table]:
    is_being_played = request.table.in_play and not (request.status.over or request.status.preparing)
    require(not is_being_played, _("End this fight, or show a scene, before starting another."))
    table, game, seq = waiting_fights.put_away(request), request.game, request.next_seq
    played = game.campaign.play(table.game, as_party_member(table, request.who.viewer), command, request.dice)
    table = table.with_journal(drawings=(), portraits=waiting_fights.party_portraits(table, game))
    table = table.with_game(played.state).with_fight(scenario=own_scenario_id(seq), blurb="", scene="", began=seq)
    table = showing.in_play(request, without_lost_seats(table, game))
    return actions.recorded(request, Step(table, played.events), command)


def _with_new_seats_taken(request: Request, step: Step[Table]) -> Step[Table]:
    if not request.who.member:
        return step
    earlier = {seat.id for seat in player_seats(request.table, request.game)}
    for seat in player_seats(step.state, request.game):
        if seat.id not in earlier:
            seated = seating.give_seat(step.state, seat, request.who.member)
            step = step_to(seated.state, *step.events, *seated.events)
    return step
