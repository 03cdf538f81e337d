"""Changing the scene that a table shows."""

from dataclasses import replace as with_fields

from msgspec.structs import replace

from engine.core.data import Command
from engine.core.errors import require
from engine.core.game.events import OMITTED, event
from engine.core.game.steps import Step
from engine.core.game.viewer import GM_ONLY
from engine.core.messages import _
from webapp.tables import scene_list
from webapp.tables.commands.scenes import ShowScene
from webapp.tables.events import FightShown, SceneShown, TableFacts
from webapp.tables.handlers import actions, defaults, waiting_fights
from webapp.tables.journal import links
from webapp.tables.journal.gm_parts import open_text
from webapp.tables.parts.history import Action
from webapp.tables.parts.scenes import Scene, ShownScene
from webapp.tables.request import Handler, Request, public_status, step_to
from webapp.tables.scene_documents import AnyDocuments, read_drawings, read_text
from webapp.tables.table import Table


def show(request: Request, change: ShowScene) -> Step[Table]:
    table = request.table
    require(table.has_gm or not change.private, _("With no GM, nothing can be prepared in secret."))
    if not change.scene:
        return _show_at_rest(request, None)
    scene = scene_list.scene_named(table, request.game, change.scene)
    if scene.is_played and not change.introduce:
        return _show_fight(request, scene, change)
    require(not change.private, _("Only a fight or an open scene is set up in private."))
    return _show_at_rest(request, scene)


def after_leaving(request: Request, command: Command, handle: Handler) -> Step[Table]:
    """For a command that starts a fight of the table's own game while a guest is up. The open scene waits."""
    left = waiting_fights.without_fight(request, waiting_fights.put_away(request))
    step = handle(with_fields(request, table=left.state), command)
    return step_to(step.state, *_leaving(request), *step.events)


def with_shown(request: Request, table: Table, scene: Scene | None) -> Table:
    """At rest, with this scene or none."""
    table, shown = _with_drawings_kept(request, table), ShownScene("rest", request.next_seq)
    if scene:
        shown = replace(as_shown(request, scene, shown), drawings=read_drawings(request.documents, _now(table, scene)))
    return replace(table, scene=shown)


def as_shown(request: Request, scene: Scene, shown: ShownScene) -> ShownScene:
    text, is_map = _public_text(request.documents, scene), scene.kind == "map" and bool(scene.picture)
    return replace(shown, id=scene.id, title=scene.title, text=text, picture=scene.picture, is_map=is_map)


def in_play(request: Request, table: Table) -> Table:
    """Everyone is shown the game. A table with no title of its own goes by that of a game that is no scene's."""
    game, table = request.own_game, _with_drawings_kept(request, table)
    # One that was stored before `untitled` existed shows it only by its title.
    default_titles = (game.name, *(sample.title for sample in game.rules.samples.values()))
    if table.untitled or (table.title in default_titles and not table.scenes.listed):
        table = replace(table, title=scene_list.title_in_play(table, request.game_of(table)), untitled=True)
    if not table.in_play and (action := table.history.action):
        # To take back what was done before would put the game out of everyone's sight again.
        table = table.with_history(action=replace(action, retractable=False))
    return replace(table, scene=ShownScene("play", request.next_seq)).with_fight(unseen=False)


def _show_at_rest(request: Request, scene: Scene | None) -> Step[Table]:
    step = _with_fight_left(request)
    table = step.state
    if scene is None:
        return Step(with_shown(request, table, None), step.events)
    if table.scene.id == scene.id:
        return Step(table.with_scene(stage="rest"), step.events)
    if not scene.is_played:
        table = scene_list.with_saved(table, replace(scene, done=True))
    return step_to(with_shown(request, table, scene), *step.events, SceneShown(scene.id, scene.title))


def _with_fight_left(request: Request) -> Step[Table]:
    """This is an action, even in a game whose state stays the same, so that Undo brings the fight back as it was."""
    before = request.table
    if not before.fight.exists or request.status.over:
        return step_to(before)
    left = waiting_fights.without_fight(request, waiting_fights.put_away(request))
    logged = event(waiting_fights.leaving(request)).kept_for(None if before.in_play else GM_ONLY)
    table = left.state.with_history(action=Action(request.seq, "", retractable=False, event=logged, closed=True))
    return step_to(table, logged, *(each.kept_for(GM_ONLY) for each in left.events))


def _show_fight(request: Request, scene: Scene, change: ShowScene) -> Step[Table]:
    before = request.table
    is_there = before.fight.scene_id == scene.id
    if is_there and not change.again:
        if before.scene.stage == ("prepare" if change.private else "play"):
            return step_to(before)
        step = step_to(before)
    else:
        scene = waiting_fights.scene_to_store(request, scene.id)
        table = before if is_there else waiting_fights.put_away(request)
        step = waiting_fights.take_out(request, table, scene, again=change.again)

    if change.private:
        step = Step(step.state.with_scene(stage="prepare"), step.events)
    else:
        announced = _announcement(request, step.state, scene, is_laid_out_now=step.state.fight.began > request.seq)
        step = step_to(in_play(request, step.state), announced, *step.events)
        step = defaults.answer_for_the_absent(request, step)
    step = actions.recorded(request, step, change)
    return step_to(step.state, *_leaving(request), *step.events)


def _announcement(request: Request, table: Table, scene: Scene, is_laid_out_now: bool) -> FightShown:
    if not (table.fight.unseen or public_status(table, request.game_of(table)).preparing):
        return FightShown(scene.title, "", scene.id, resumed=True, open=scene.kind == "open" or OMITTED)
    # A game that is laid out in the open gives its own blurb, and one that was introduced has had its text read.
    blurb = "" if is_laid_out_now and not scene.left else table.fight.blurb
    text = "" if table.scene.id == scene.id else links.as_words(_public_text(request.documents, scene))
    return FightShown(scene.title, blurb, scene.id, text=text)


def _leaving(request: Request) -> list[TableFacts]:
    return [waiting_fights.leaving(request)] if request.table.in_play and not request.status.over else []


def _public_text(documents: AnyDocuments, scene: Scene) -> str:
    return open_text(read_text(documents, scene.text))


def _with_drawings_kept(request: Request, table: Table) -> Table:
    """The lines on a map that is being put away go into its scene."""
    shown = table.scene
    scene = table.scenes.find(shown.id)
    if scene is None or shown.drawings == read_drawings(request.documents, scene):
        return table
    drawings = request.documents.write(shown.drawings) if shown.drawings else None
    return scene_list.with_saved(table, replace(scene, drawings=drawings))


def _now(table: Table, scene: Scene) -> Scene:
    return table.scenes.find(scene.id) or scene
