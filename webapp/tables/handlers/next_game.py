"""Going on to a sample or a scenario that is not one of the table's scenes."""

from typing import Any

from msgspec.structs import replace

from engine.core.content.drafts import checked
from engine.core.content.schema import SCENARIO
from engine.core.errors import require
from engine.core.game.events import Event, event
from engine.core.game.steps import Step
from engine.core.messages import _
from webapp.tables.commands.scenes import NextGame
from webapp.tables.events import NextGameProposed
from webapp.tables.handlers import actions, showing, waiting_fights
from webapp.tables.parts.fight import own_scenario_id
from webapp.tables.request import Request, public_status, step_to
from webapp.tables.seats import player_seats, without_lost_seats
from webapp.tables.table import Table


def next_game(request: Request, change: NextGame) -> Step[Table]:
    table, game = request.table, request.game
    require(change.own or change.scenario in game.rules.samples, _("There is no such scenario."))
    require(table.has_gm or not change.prepare, _("With no GM, nothing can be prepared in secret."))
    scenario = _scenario(request, change)
    if not (_keeps_cast(table, change) or game.content.builder):
        game.campaign.check_stands_alone(scenario)
    if _leaves_a_scene(request):
        return _in_place_of_a_scene(request, change, scenario)
    ended: Step[Any] = Step(table.game, ())
    if game.gm.ending and _ends_a_game(request, change):
        ended = game.gm.override(table.game, game.gm.ending, request.dice)
    begun = _with_unplaced_seats(request, change, ended.state, _begin(request, change, ended.state, scenario))

    after = waiting_fights.put_away(request) if request.status.over else table
    after = (
        after.with_game(begun.state).with_fight(scenario=scenario.id, blurb=scenario.blurb).with_journal(drawings=())
    )
    step = _begun(request, change, Step(without_lost_seats(after, game), begun.events))
    # The end of a game that was being played is no secret.
    return step_to(step.state, *ended.events, *step.events) if table.in_play else step


def announcement(request: Request, change: NextGame, after: Table) -> Event:
    """What a proposal for the next game is headed with."""
    title = public_status(after, request.game).title
    return event(NextGameProposed(title, _keeps_cast(request.table, change), _ends_a_game(request, change)))


def _leaves_a_scene(request: Request) -> bool:
    """The game is not over, and is a scene's or holds only the party. So it is not ended."""
    table, status = request.table, request.status
    if not table.fight.exists:
        return not (status.over or status.preparing)
    return not status.over and table.scenes.find(table.fight.scene_id) is not None


def _in_place_of_a_scene(request: Request, change: NextGame, scenario: Any) -> Step[Table]:
    """The scene's fight waits, and the party goes into the new game as it would into another scene."""
    table, opposition = waiting_fights.put_away(request), request.game.campaign.opposition(scenario)
    step = _begun(request, change, waiting_fights.fielded(table, request.game, opposition, request.dice))
    return step_to(step.state, waiting_fights.leaving(request), *step.events) if request.table.in_play else step


def _begun(request: Request, change: NextGame, step: Step[Table]) -> Step[Table]:
    table = step.state.with_fight(began=request.next_seq, scene="", unseen=True).with_proposals(open=None)
    table = table.with_scene(stage="prepare") if change.prepare else showing.in_play(request, table)
    return actions.recorded(request, Step(table, step.events), change)


def _scenario(request: Request, change: NextGame) -> Any:
    if not change.own:
        return request.game.rules.samples[change.scenario]
    return replace(checked(request.game.content.forms, SCENARIO, change.own), id=own_scenario_id(request.next_seq))


def _ends_a_game(request: Request, change: NextGame) -> bool:
    status = request.status
    return change.end and not (status.over or status.preparing or _leaves_a_scene(request))


def _keeps_cast(table: Table, change: NextGame) -> bool:
    if change.same_cast is not None:
        return change.same_cast
    return bool(change.own) and not table.people.solo


def _begin(request: Request, change: NextGame, previous: Any, scenario: Any) -> Step[Any]:
    table, game, campaign = request.table, request.game, request.game.campaign
    taken, same_cast = table.people.players, _keeps_cast(table, change)
    # With no GM to mend the losers between fights, a solo player starts each one afresh.
    if change.own or (table.people.solo and not game.rules.duel):
        # Where there are players, a side that none of them has is the scenario's to fill.
        free = [seat.id for seat in player_seats(table, game) if taken and seat.id not in taken]
        return campaign.adopt(campaign.without_pieces_of(previous, free), scenario, same_cast, request.dice, taken)
    seated = campaign.reseat(previous, scenario, taken)
    return campaign.follow(previous, campaign.recast(previous, seated) if same_cast else seated, request.dice)


def _with_unplaced_seats(request: Request, change: NextGame, previous: Any, begun: Step[Any]) -> Step[Any]:
    """A player whose seat the next game lacks waits on its bench. So does a free side, if the cast is kept."""
    table, game = request.table, request.game
    placed = {seat.id for seat in player_seats(table.with_game(begun.state), game)}
    unplaced = [seat.id for seat in player_seats(table, game) if seat.id not in placed]
    waiting = [seat for seat in unplaced if _keeps_cast(table, change) or seat in table.people.players]
    if not waiting:
        return begun
    benched = game.campaign.with_waiting(begun.state, previous, waiting)
    return Step(benched.state, (*begun.events, *benched.events))
