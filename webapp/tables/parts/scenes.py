"""The scenes that are prepared at a table, and the one that it shows."""

from typing import Literal

from msgspec import field

from engine.core.data import Data
from webapp.tables.parts.documents import DocumentId
from webapp.tables.parts.journal import Drawing

# At "rest" everyone sees the scene instead of the game. In "prepare" only the GM has the game in sight.
Stage = Literal["play", "rest", "prepare"]
SceneKind = Literal["picture", "map", "fight", "open"]
# Held as it is only when it is empty, or came from a table that was stored before there were documents.
StoredText = DocumentId | str


class Scene(Data, frozen=True, omit_defaults=True):
    id: str
    title: str
    kind: SceneKind = "picture"
    folder: str = ""
    picture: str = ""
    # What the players read, and what only the GM does.
    text: StoredText = ""
    notes: StoredText = ""
    # It has been shown or, if it is a fight, played to its end.
    done: bool = False
    # Of a map: its walls and doors as a `Plan`, and the lines that it had when it was last put away.
    plan: DocumentId | None = None
    drawings: DocumentId | None = None
    # Of a fight or an open scene: its scenario, and a `LeftFight` while it waits for another to make way.
    scenario: DocumentId | None = None
    left: DocumentId | None = None

    @property
    def is_played(self) -> bool:
        """A game lays it out, as the table's fight."""
        return self.kind in ("fight", "open")


class Scenes(Data, frozen=True):
    # In order. Those in one folder are side by side.
    listed: tuple[Scene, ...] = field(default=(), name="scenes")

    def find(self, scene_id: str) -> Scene | None:
        return next((scene for scene in self.listed if scene.id == scene_id), None)


class ShownScene(Data, frozen=True):
    """All that players know of the scenes. While the game is in play, only `stage` and `since` are set."""

    stage: Stage = "play"
    # The step that showed it, or that showed the fight.
    since: int = field(default=0, name="scene_since")
    id: str = field(default="", name="scene_id")
    title: str = field(default="", name="scene_title")
    text: str = field(default="", name="scene_text")
    picture: str = field(default="", name="scene_picture")
    is_map: bool = field(default=False, name="scene_is_map")
    drawings: tuple[Drawing, ...] = field(default=(), name="scene_drawings")
