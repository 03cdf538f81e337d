"""What a table does between its games, and going on to the next."""

from msgspec.structs import replace

from engine.core.errors import require
from engine.core.notes import Note, note
from engine.core.steps import Step
from engine.core.viewer import PUBLIC
from webapp.tables import handouts, history, own_content, playing
from webapp.tables.commands import NextGame, SetScene, SetStage
from webapp.tables.request import Request, with_real_seats
from webapp.tables.table import Table


def next_game(request: Request, change: NextGame) -> Step[Table]:
    table, rules, status = request.table, request.rules, request.status
    require(change.own or change.scenario in rules.samples, "There is no such scenario.")
    require(not (table.host and change.prepare), "With no GM, nothing can be prepared in secret.")
    game = table.game
    scenario = own_content.scenario(request, change.own) if change.own else rules.samples[change.scenario]
    ending: tuple[Note, ...] = ()
    if change.end and not (status.over or status.preparing):
        ended = rules.override(game, rules.ending, request.dice)
        game, ending = ended.state, ended.notes
    # With no GM to mend the losers between fights, a solo player starts each one afresh.
    if change.own or (table.solo and not rules.duel):
        step = rules.adopt(game, scenario, change.same_cast, request.dice)
    else:
        step = rules.follow(game, rules.recast(game, scenario) if change.same_cast else scenario, request.dice)
    table = replace(table, scenario=scenario.id, blurb=scenario.blurb, game=step.state, proposal=None, drawings=())
    table = with_real_seats(replace(table, began=request.seq + 1), rules)
    table = replace(table, stage="prepare") if change.prepare else _on_stage(request, table)
    begun = history.recorded(request, Step(table, step.notes), change)
    # The end of a game that was being played is no secret.
    return Step(begun.state, (*ending, *begun.notes) if request.table.stage == "play" else begun.notes)


def set_stage(request: Request, change: SetStage) -> Step[Table]:
    table = request.table
    if change.stage == "play":
        sample = request.rules.samples.get(table.scenario)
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


def _on_stage(request: Request, table: Table) -> Table:
    """A table that was never given a name of its own goes by its game's."""
    rules = request.rules
    untitled = table.untitled or table.title in (rules.name, *(sample.title for sample in rules.samples.values()))
    title = rules.status(rules.view(table.game, PUBLIC)).title if untitled else table.title
    return replace(table, stage="play", title=title, untitled=untitled)
