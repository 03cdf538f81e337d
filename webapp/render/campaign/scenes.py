"""The scenes, for whoever runs the table: their list, and a page for each."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from engine.core.content.schema import SCENARIO
from engine.core.contract import Game
from engine.core.errors import Refusal
from engine.core.game.ui import Region
from engine.core.language import sample_text
from engine.core.messages import Words
from engine.core.remembering import remembered
from engine.core.words import folded
from webapp.render.prose import prose
from webapp.tables import scene_list
from webapp.tables.access import Participant
from webapp.tables.commands.scenes import MAX_SCENE_NOTES_LENGTH, MAX_SCENE_TEXT_LENGTH
from webapp.tables.documents import Documents
from webapp.tables.games import guest_game, has_open_scenes, open_game
from webapp.tables.live_table import LiveTable
from webapp.tables.parts.documents import DocumentId
from webapp.tables.parts.scenes import Scene, SceneKind
from webapp.tables.scene_documents import read_scenario, read_text
from webapp.tables.scene_list import SceneState

# With more scenes than this, only one folder is open at a time.
_MAX_ALL_LISTED = 30
_MIN_TO_SEARCH = 8


class _Row(NamedTuple):
    id: str
    title: Words
    kind: str
    state: SceneState
    # It can be shown: a fight that was never prepared cannot, once it has been put away finished.
    playable: bool
    # Its fight can be laid out afresh.
    can_restart: bool


def content(live: LiveTable, who: Participant, asked: Mapping[str, str]) -> Region:
    scenes = scene_list.all_scenes(live.table, live.game)
    common = {
        "has_gm": live.table.has_gm,
        "has_content": live.own_game.has_content,
        "folders": _folder_names(scenes),
        "limits": {"text": MAX_SCENE_TEXT_LENGTH, "notes": MAX_SCENE_NOTES_LENGTH},
    }
    if asked.get("new") in _kinds(live):
        game = open_game(live.own_game) if asked["new"] == "open" else live.own_game
        samples = [(sample.id, sample.title, sample.blurb) for sample in game.rules.samples.values()]
        new = {"kind": asked["new"], "folder": asked.get("folder", ""), "samples": samples}
        return Region("table/campaign/scenes/new.html", common | new)
    wanted = scene_list.newest_id(scenes) if asked.get("scene") == "newest" else asked.get("scene")
    if scene := next((scene for scene in scenes if scene.id == wanted), None):
        return Region("table/campaign/scenes/scene.html", common | _page(live, who, scene))
    return Region("table/campaign/scenes/list.html", _listing(live, scenes, asked))


def _kinds(live: LiveTable) -> tuple[SceneKind, ...]:
    """Those that can be made here. Where every game is an open scene, a map to draw on would add nothing."""
    if has_open_scenes(live.own_game):
        return ("open", "picture")
    if live.table.has_gm and guest_game():
        return ("picture", "map", "open", "fight")
    return ("picture", "map", "fight")


def _listing(live: LiveTable, scenes: tuple[Scene, ...], asked: Mapping[str, str]) -> dict[str, object]:
    search, kind, current = asked.get("q", "")[:100], asked.get("kind", ""), scene_list.current_id(live.table)
    found = _matching(live.documents, scenes, search, kind) if search or kind else scenes
    folders = scene_list.by_folder(found)
    opened = set(folders)
    if len(found) > _MAX_ALL_LISTED:
        of_current = (scene.folder for scene in found if scene.id == current)
        opened = {asked["folder"] if asked.get("folder") in folders else next(of_current, found[0].folder)}
    return {
        "folders": [
            (name, len(held), [_row(live, scene) for scene in held] if name in opened else None)
            for name, held in folders.items()
        ],
        "kinds": _kinds(live),
        "count": len(scenes),
        "searchable": len(scenes) >= _MIN_TO_SEARCH or bool(search or kind),
        "search": search,
        "kind": kind,
        "arranging": "arrange" in asked and not (search or kind),
        "opened": asked.get("folder", ""),
        "shows_something": bool(current),
    }


def _row(live: LiveTable, scene: Scene) -> _Row:
    state, is_there = scene_list.state_of(scene, live.table, live.status), scene.id == live.table.fight.scene_id
    can_restart = bool(scene.scenario) or (is_there and live.table.fight.scenario in live.game.rules.samples)
    playable = not scene.is_played or is_there or can_restart or bool(scene.left)
    return _Row(scene.id, scene.title or scene_list.UNTITLED, scene.kind, state, playable, can_restart)


def _page(live: LiveTable, who: Participant, scene: Scene) -> dict[str, object]:
    game, row, is_there = live.own_game, _row(live, scene), scene.id == live.table.fight.scene_id
    text, notes = (read_text(live.documents, part) for part in (scene.text, scene.notes))
    page: dict[str, object] = {
        "row": row,
        "title": scene.title,
        "folder": scene.folder,
        "picture": scene.picture,
        "text": text,
        "notes": notes,
        "formatted": {"text": prose(text, live.table, who.viewer), "notes": prose(notes, live.table, who.viewer)},
        "has_walls": bool(scene.plan),
        "mapped": game.ui.mapped and game.has_content,
        "can_be_opened": "open" in _kinds(live),
        "over": is_there and live.status.over,
        "unfinished": not live.status.over if is_there else bool(scene.left),
        "rating": None,
    }
    if scene.scenario and scene.kind == "fight":
        scenario, summary = _prepared(live.documents, game, scene.scenario)
        try:
            guide = game.campaign.guide(live.in_own_game().view(who.viewer), scenario)
        except Refusal as refusal:
            guide = refusal.reason
        page["rating"] = {"summary": summary, "blurb": scenario.blurb, "guide": guide}
    return page


@remembered
def _prepared(documents: Documents, game: Game, document: DocumentId) -> tuple[Any, Words]:
    scenario = read_scenario(documents, game, Scene("", "", scenario=document))
    return scenario, game.content.forms[SCENARIO].summary(scenario) if game.has_content else ""


@remembered
def _folder_names(scenes: tuple[Scene, ...]) -> list[str]:
    return [name for name in scene_list.by_folder(scenes) if name]


@remembered
def _matching(documents: Documents, scenes: tuple[Scene, ...], search: str, kind: str) -> tuple[Scene, ...]:
    """By title, folder, text and notes."""
    words, of_the_kind = folded(search).split(), [scene for scene in scenes if kind in ("", scene.kind)]
    if not words:
        return tuple(of_the_kind)
    stored = {part for scene in of_the_kind for part in (scene.text, scene.notes) if isinstance(part, DocumentId)}
    texts = documents.read_all(stored, str)

    def matches(scene: Scene) -> bool:
        parts = (scene.title, scene.folder, scene.text, scene.notes)
        whole = folded(" ".join(sample_text(part if isinstance(part, str) else texts[part]) for part in parts))
        return all(word in whole for word in words)

    return tuple(filter(matches, of_the_kind))
