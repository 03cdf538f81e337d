"""A table's scenes as a list in folders."""

import re
from collections.abc import Iterable
from typing import Literal

from engine.core.contract import Game
from engine.core.errors import Late, require
from engine.core.game.status import Status
from engine.core.game.viewer import GM, PUBLIC
from engine.core.messages import _
from webapp.tables.games import has_open_scenes
from webapp.tables.parts.scenes import Scene
from webapp.tables.table import Table
from webapp.tables.views import seen_by

MAX_SCENES = 500
# Only the scene of a table from the first release has no title.
UNTITLED = _("The scene")
SceneState = Literal["ready", "shown", "introduced", "private", "left", "done"]


def all_scenes(table: Table, game: Game) -> tuple[Scene, ...]:
    """A fight that was not started from a scene is listed as one too. It is stored once it is changed or left."""
    fight = table.fight
    if not fight.exists or table.scenes.find(fight.scene_id):
        return table.scenes.listed
    unstored = Scene(fight.scene_id, seen_by(GM, table, game).status.title, played_kind(game))
    return in_folders((*table.scenes.listed, unstored))


def played_kind(game: Game) -> Literal["fight", "open"]:
    """Of the scenes that this game lays out."""
    return "open" if has_open_scenes(game) else "fight"


def title_in_play(table: Table, game: Game) -> str:
    """A fight keeps the title that it began with, but an open scene's follows the list."""
    scene = table.scenes.find(table.fight.scene_id)
    return scene.title if scene and scene.kind == "open" else seen_by(PUBLIC, table, game).status.title


def scene_named(table: Table, game: Game, scene_id: str) -> Scene:
    for scene in all_scenes(table, game):
        if scene.id == scene_id:
            return scene
    raise Late(_("There is no such scene. It may have been deleted."))


def id_made_at(seq: int) -> str:
    """Not a count, since a scene's id is public once it is shown."""
    return f"s{seq}"


def newest_id(scenes: Iterable[Scene]) -> str:
    made = (scene.id for scene in scenes if re.fullmatch("s[0-9]+", scene.id))
    return max(made, key=lambda scene_id: (len(scene_id), scene_id), default="")


def current_id(table: Table) -> str:
    """Of the scene that the players see."""
    return table.fight.scene_id if table.in_play else table.scene.id


def state_of(scene: Scene, table: Table, status: Status) -> SceneState:
    """`status` is that of the table's game."""
    is_there = scene.id == table.fight.scene_id
    if is_there and table.scene.stage != "rest":
        return "shown" if table.in_play else "private"
    if scene.id == table.scene.id:
        return "introduced" if scene.is_played else "shown"
    if is_there:
        return "done" if status.over else "ready" if status.preparing else "left"
    return "left" if scene.left else "done" if scene.done else "ready"


def following(table: Table) -> Scene | None:
    """The scene after the one that the players see, or else the first that is still to come."""
    listed, current = table.scenes.listed, current_id(table)
    for place, scene in enumerate(listed):
        if scene.id == current:
            return listed[place + 1] if place + 1 < len(listed) else None
    return next((scene for scene in listed if not scene.done), None)


def with_saved(table: Table, scene: Scene, after: str = "") -> Table:
    """A new scene goes after the one named. Otherwise it goes to the end of its folder, as one that has moved does."""
    listed, old = list(table.scenes.listed), table.scenes.find(scene.id)
    ids = [each.id for each in listed]
    if old and old.folder == scene.folder:
        listed[ids.index(scene.id)] = scene
        return table.with_scenes(tuple(listed))
    if old:
        listed.remove(old)
    require(len(listed) < MAX_SCENES, _("A table holds at most {limit} scenes. Delete some first.", limit=MAX_SCENES))
    listed.insert(ids.index(after) + 1 if after in ids else len(listed), scene)
    return table.with_scenes(in_folders(listed))


def by_folder(scenes: Iterable[Scene]) -> dict[str, list[Scene]]:
    folders: dict[str, list[Scene]] = {}
    for scene in scenes:
        folders.setdefault(scene.folder, []).append(scene)
    return folders


def in_folders(scenes: Iterable[Scene]) -> tuple[Scene, ...]:
    """Each folder stands where its first scene does."""
    return tuple(scene for folder in by_folder(scenes).values() for scene in folder)
