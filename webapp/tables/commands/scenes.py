"""Preparing scenes, and showing them."""

from typing import Annotated, Any

from msgspec import Meta

from engine.core.content.floor_plans import Plan
from engine.core.data import MAX_NAME_LENGTH, Name, Reference
from webapp.tables.commands.kinds import ForTheHost
from webapp.tables.parts.scenes import SceneKind

MAX_SCENE_TEXT_LENGTH, MAX_SCENE_NOTES_LENGTH = 5000, 15_000
SceneFolder = Annotated[str, Meta(max_length=MAX_NAME_LENGTH)]
Places = Annotated[int, Meta(ge=-10_000, le=10_000)]


class SceneEdit(ForTheHost, frozen=True):
    """It changes the scenes that are prepared, and leaves the game alone."""


class SaveScene(SceneEdit, frozen=True, tag="save_scene"):
    # Left out, it is a new one. Any other field that is left out stays as it is.
    scene: Reference = ""
    title: Name | None = None
    kind: SceneKind | None = None
    folder: SceneFolder | None = None
    text: Annotated[str, Meta(max_length=MAX_SCENE_TEXT_LENGTH)] | None = None
    notes: Annotated[str, Meta(max_length=MAX_SCENE_NOTES_LENGTH)] | None = None
    picture: Reference | None = None
    # For a fight: a sample's id, or else a scenario.
    sample: Reference = ""
    fight: dict[str, Any] | None = None
    # For a map, or a new open scene.
    plan: Plan | None = None
    # The scene that a new one follows.
    after: Reference = ""


class CopyScene(SceneEdit, frozen=True, tag="copy_scene"):
    scene: Reference


class MoveScene(SceneEdit, frozen=True, tag="move_scene"):
    scene: Reference
    # How many places later it goes in its folder, or earlier if this is negative.
    by: Places = 0
    # Or the scene whose place it takes, in any folder.
    to: Reference = ""


class ArrangeSceneFolder(SceneEdit, frozen=True, tag="scene_folder"):
    folder: SceneFolder
    name: SceneFolder | None = None
    by: Places = 0


class DeleteScene(SceneEdit, frozen=True, tag="delete_scene"):
    scene: Reference


class ShowScene(ForTheHost, frozen=True, tag="show_scene"):
    # With none, the table shows no scene and no fight.
    scene: Reference
    # For a fight: only the GM sees it; it starts afresh; only its picture and text are shown.
    private: bool = False
    again: bool = False
    introduce: bool = False


class NextGame(ForTheHost, frozen=True, tag="next_game"):
    # A sample's id, or else a scenario of the sender's own.
    scenario: Reference = ""
    own: dict[str, Any] | None = None
    # Ends a game that is still going, as a draw.
    end: bool = False
    # Unless it is given, the players keep their pieces for a scenario of one's own, and a sample brings its own.
    same_cast: bool | None = None
    # Keeps it from the players until the GM is ready.
    prepare: bool = False
