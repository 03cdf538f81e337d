"""What a table does between its games, and going on to the next."""

from typing import Any

from msgspec.structs import replace

from engine.core.errors import require
from engine.core.game.events import Event, note
from engine.core.game.steps import Step
from engine.core.game.viewer import PUBLIC
from webapp.tables import handouts, history, own_content, playing
from webapp.tables.commands import NextGame, SetScene, SetStage
from webapp.tables.request import Request, player_seats, with_real_seats
from webapp.tables.table import Table


def next_game(request: Request, change: NextGame) -> Step[Table]:
    table, game, status = request.table, request.game, request.status
    require(change.own or change.scenario in game.rules.samples, "There is no such scenario.")
    require(not (table.host and change.prepare), "With no GM, nothing can be prepared in secret.")
    state = table.game
    scenario = own_content.scenario(request, change.own) if change.own else game.rules.samples[change.scenario]
    ending: tuple[Event, ...] = ()
    if change.end and game.gm.ending and not (status.over or status.preparing):
        ended = game.gm.override(state, game.gm.ending, request.dice)
        state, ending = ended.state, ended.events
    same_cast = _keeps_cast(table, change)
    # With no GM to mend the losers between fights, a solo player starts each one afresh.
    if change.own or (table.solo and not game.rules.duel):
        # Where there are players, a side that none of them has is the scenario's to fill.
        free = [seat.id for seat in player_seats(table, game) if table.players and seat.id not in table.players]
        vacated = game.campaign.without_pieces_of(state, free)
        step = game.campaign.adopt(vacated, scenario, same_cast, request.dice, table.players)
    else:
        seated = game.campaign.reseat(state, scenario, table.players)
        step = game.campaign.follow(state, game.campaign.recast(state, seated) if same_cast else seated, request.dice)
    step = _with_unplaced_seats(request, state, step, same_cast)
    table = replace(table, scenario=scenario.id, blurb=scenario.blurb, game=step.state, proposal=None, drawings=())
    table = with_real_seats(replace(table, began=request.seq + 1), game)
    table = replace(table, stage="prepare") if change.prepare else _on_stage(request, table)
    begun = history.recorded(request, Step(table, step.events), change)
    # The end of a game that was being played is no secret.
    return Step(begun.state, (*ending, *begun.events) if request.table.stage == "play" else begun.events)


def announcement(request: Request, change: NextGame, after: Table) -> Event:
    """What a proposal for the next game is headed with."""
    title = request.game.rules.status(request.game.rules.view(after.game, PUBLIC)).title
    ends = change.end and not (request.status.over or request.status.preparing)
    return note("table_next_game", title=title, same_cast=_keeps_cast(request.table, change), ends=ends)


def _keeps_cast(table: Table, change: NextGame) -> bool:
    return bool(change.own) and not table.solo if change.same_cast is None else change.same_cast


def set_stage(request: Request, change: SetStage) -> Step[Table]:
    table = request.table
    if change.stage == "play":
        sample = request.game.rules.samples.get(table.scenario)
        told = note("table_fight", title=request.status.title, blurb=sample.blurb if sample else table.blurb)
        step = Step(_on_stage(request, table), (told,) if table.stage != "play" else ())
        return playing.for_the_absent(request, step)
    return request.step(*([note("table_rests")] if table.stage == "play" else []), stage=change.stage)


def set_scene(request: Request, change: SetScene) -> Step[Table]:
    table = request.table
    handouts.check_picture(request, change.picture or "")
    return request.step(
        scene_text=table.scene_text if change.text is None else change.text.strip(),
        scene_picture=table.scene_picture if change.picture is None else change.picture,
    )


def _with_unplaced_seats(request: Request, previous: Any, step: Step[Any], same_cast: bool) -> Step[Any]:
    """A player whose seat the next game lacks waits on its bench. So does a free side, if the cast is kept."""
    table, game = request.table, request.game
    placed = {seat.id for seat in player_seats(replace(table, game=step.state), game)}
    unplaced = [seat.id for seat in player_seats(table, game) if seat.id not in placed]
    waiting = [seat for seat in unplaced if same_cast or seat in table.players]
    if not waiting:
        return step
    benched = game.campaign.with_waiting(step.state, previous, waiting)
    return Step(benched.state, (*step.events, *benched.events))


def _on_stage(request: Request, table: Table) -> Table:
    """A table that was never given a name of its own goes by its game's."""
    game = request.game
    untitled = table.untitled or table.title in (game.name, *(sample.title for sample in game.rules.samples.values()))
    title = game.rules.status(game.rules.view(table.game, PUBLIC)).title if untitled else table.title
    return replace(table, stage="play", title=title, untitled=untitled)
