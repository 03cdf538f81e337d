"""Preparing scenes, and keeping them in order. None of this is logged, since only the GM or the host knows of it."""

import re
from typing import Any, TypeVar

from msgspec.structs import replace

from engine.core.content.drafts import checked
from engine.core.content.floor_plans import Plan
from engine.core.content.schema import SCENARIO
from engine.core.contract import Game
from engine.core.data import MAX_NAME_LENGTH
from engine.core.errors import Late, Malformed, require
from engine.core.game.open_scenes import OpenCampaign
from engine.core.game.steps import Step
from engine.core.messages import _
from engine.core.words import numbered
from webapp.tables import scene_list
from webapp.tables.commands.scenes import ArrangeSceneFolder, CopyScene, DeleteScene, MoveScene, SaveScene
from webapp.tables.events import FightAbandoned
from webapp.tables.games import game_of_scene, open_game
from webapp.tables.handlers import showing, waiting_fights
from webapp.tables.handlers.portraits import check_picture
from webapp.tables.parts.scenes import Scene, ShownScene
from webapp.tables.request import Request, step_to
from webapp.tables.scene_documents import read_left, read_text, write_scenario, write_text
from webapp.tables.table import Table

T = TypeVar("T")


def save(request: Request, change: SaveScene) -> Step[Table]:
    scene = waiting_fights.scene_to_store(request, change.scene) if change.scene else _new(request, change)
    if change.title is not None:
        scene = replace(scene, title=_one_line(change.title))
    if change.folder is not None:
        scene = replace(scene, folder=_one_line(change.folder))
    if change.picture is not None:
        check_picture(request, change.picture)
        scene = replace(scene, picture=change.picture)
    for name, typed in (("text", change.text), ("notes", change.notes)):
        text = typed and typed.replace("\r\n", "\n").strip()
        if text is not None and text != read_text(request.documents, getattr(scene, name)):
            scene = replace(scene, **{name: write_text(request.documents, text)})
    scene = _with_contents(request, scene, change)
    require(change.scene or scene.title, _("Give the scene a title."))
    if scene.kind == "open" and not (change.scene or scene.scenario):
        scene = _with_blank_board(request, scene, change.plan)

    table = scene_list.with_saved(request.table, scene, change.after)
    if table.scene.id == scene.id:
        shown = showing.as_shown(request, scene, table.scene)
        table = replace(table, scene=replace(shown, drawings=table.scene.drawings))
    return step_to(table)


def copy(request: Request, change: CopyScene) -> Step[Table]:
    """The copy is as it was prepared: a fight that has not been played, a map with no lines, an open scene as it is."""
    scene = waiting_fights.scene_to_store(request, change.scene)
    if scene.kind == "open":
        scene = _as_set_up(request, scene)
    require(scene.kind != "fight" or scene.scenario, _("That fight was not prepared as a scene, so it has no copy."))
    titles = {each.title for each in scene_list.all_scenes(request.table, request.game)}
    title = _numbered(scene.title, titles)
    twin = replace(scene, id=scene_list.id_made_at(request.next_seq), title=title, done=False, left=None, drawings=None)
    return step_to(scene_list.with_saved(request.table, twin, after=scene.id))


def move(request: Request, change: MoveScene) -> Step[Table]:
    scene = waiting_fights.scene_to_store(request, change.scene)
    table, by = request.table, change.by
    if change.to:
        target = waiting_fights.scene_to_store(request, change.to)
        scene, table = replace(scene, folder=target.folder), scene_list.with_saved(table, target)
    table = scene_list.with_saved(table, scene)
    folders = scene_list.by_folder(table.scenes.listed)
    neighbours = [each.id for each in folders[scene.folder]]
    if change.to:
        by = neighbours.index(change.to) - neighbours.index(scene.id)
    folders[scene.folder] = _shifted(folders[scene.folder], scene, by)
    return step_to(table.with_scenes(tuple(each for folder in folders.values() for each in folder)))


def arrange_folder(request: Request, change: ArrangeSceneFolder) -> Step[Table]:
    folders = scene_list.by_folder(request.table.scenes.listed)
    if change.folder not in folders:
        raise Late(_("There is no such folder. It may have been renamed."))
    if change.name is not None:
        folders[change.folder] = [replace(scene, folder=_one_line(change.name)) for scene in folders[change.folder]]
    names = _shifted(list(folders), change.folder, change.by)
    return step_to(request.table.with_scenes(scene_list.in_folders(each for name in names for each in folders[name])))


def delete(request: Request, change: DeleteScene) -> Step[Table]:
    table, scene = request.table, scene_list.scene_named(request.table, request.game, change.scene)
    is_the_fight = table.fight.scene_id == scene.id
    require(
        not (is_the_fight and table.in_play),
        _("The players are in that fight. Show another scene first.")
        if scene.kind == "fight"
        else _("The players are in that scene. Show another first."),
    )
    logged = [FightAbandoned(scene.title)] if not table.has_gm and waiting_fights.is_unfinished(request, scene) else []
    if table.scene.id == scene.id:
        table = replace(table, scene=ShownScene(table.scene.stage))
    if is_the_fight:
        table = waiting_fights.without_fight(request, table).state.with_scene(stage="rest")
    return step_to(table.with_scenes(tuple(each for each in table.scenes.listed if each.id != scene.id)), *logged)


def _new(request: Request, change: SaveScene) -> Scene:
    has_fight = change.sample or change.fight is not None
    if change.kind == "fight" and not has_fight:
        raise Malformed(_("A fight needs a “sample” or a “fight” to be made from."))
    scene_id = scene_list.id_made_at(request.next_seq)
    if change.kind == "open":
        require(request.table.has_gm, _("An open scene needs a GM, since no rules run it."))
        return Scene(scene_id, "", "open")
    if has_fight:
        return Scene(scene_id, "", scene_list.played_kind(request.own_game))
    return Scene(scene_id, "", "map" if change.plan else "picture")


def _with_blank_board(request: Request, scene: Scene, plan: Plan | None) -> Scene:
    game = open_game(request.own_game)
    assert isinstance(game.campaign, OpenCampaign)
    return replace(scene, scenario=write_scenario(request.documents, game, game.campaign.blank(scene.title, plan)))


def _as_set_up(request: Request, scene: Scene) -> Scene:
    game = open_game(request.own_game)
    assert isinstance(game.campaign, OpenCampaign)
    if scene.id == request.table.fight.scene_id:
        state = request.table.game
    elif scene.left:
        state = read_left(request.documents, game, scene.left).game
    else:
        return scene
    return replace(scene, scenario=write_scenario(request.documents, game, game.campaign.as_set_up(state)))


def _with_contents(request: Request, scene: Scene, change: SaveScene) -> Scene:
    kind = scene_list.played_kind(request.own_game) if change.kind == "fight" else change.kind
    if kind and kind != scene.kind:
        require("fight" not in (scene.kind, kind), _("A fight cannot become another kind of scene, or one a fight."))
        require(
            "open" not in (scene.kind, kind), _("An open scene cannot become another kind, or another an open one.")
        )
        scene = replace(scene, kind=kind)
    if plan := change.plan:
        is_a_new_open_scene = scene.kind == "open" and not change.scene
        require(scene.kind == "map" or is_a_new_open_scene, _("Only a map has walls."))
        check_picture(request, plan.picture)
        scene = replace(scene, title=scene.title or _one_line(plan.name))
        # An open scene's map is on its board, where fog may cover it.
        if scene.kind == "map":
            scene = replace(scene, picture=plan.picture or scene.picture, plan=request.documents.write(plan))
    game = game_of_scene(scene, request.own_game)
    if scenario := _scenario(game, change):
        require(scene.is_played, _("That scene is not a fight."))
        prepared = write_scenario(request.documents, game, scenario)
        scene = replace(scene, title=scene.title or scenario.title, scenario=prepared)
    return scene


def _scenario(game: Game, change: SaveScene) -> Any:
    if change.fight is not None:
        require(game.has_content, _("Only a sample or a map can be made into a scene of this kind."))
        return checked(game.content.forms, SCENARIO, change.fight)
    require(not change.sample or change.sample in game.rules.samples, _("There is no such scenario."))
    return game.rules.samples.get(change.sample)


def _one_line(typed: str) -> str:
    return " ".join("".join(each if each >= " " else " " for each in typed).split())[:MAX_NAME_LENGTH]


def _numbered(title: str, taken: set[str]) -> str:
    return numbered(re.sub(r" \d+$", "", title)[: MAX_NAME_LENGTH - 4], taken, " ", first=2).strip()


def _shifted(things: list[T], moved: T, by: int) -> list[T]:
    others = [each for each in things if each != moved]
    others.insert(max(0, things.index(moved) + by), moved)
    return others
