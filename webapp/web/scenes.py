"""A scene's fight or map on its way from a library, an editor or a file, and the simulator's rating of a fight."""

import secrets
from typing import Annotated, Any

import msgspec
from flask import Blueprint, Response, request, url_for

from engine.core.captions import Caption
from engine.core.content.drafts import Draft
from engine.core.content.floor_plans import MAX_SQUARES, Plan
from engine.core.content.schema import MAP, SCENARIO
from engine.core.data import MAX_NAME_LENGTH
from engine.core.errors import Malformed, NotYours, require
from engine.core.messages import _
from engine.core.reading import read_form
from engine.core.simulation import Party
from webapp import identity
from webapp.files import job
from webapp.files.reading import FoundContent, FoundMap
from webapp.library import sources
from webapp.pictures import convert
from webapp.pictures.upload_worker import MAX_IMPORT_SECONDS
from webapp.services import services
from webapp.storage.store import as_json
from webapp.tables import pipeline, scene_list
from webapp.tables.access import Caller, digest
from webapp.tables.commands.scenes import SaveScene
from webapp.tables.live_table import LiveTable
from webapp.tables.parts.scenes import Scene
from webapp.tables.scene_documents import read_scenario
from webapp.web import balance, pictures, uploads
from webapp.web.library.items import my_library

blueprint = Blueprint("scenes", __name__, url_prefix="/t/<table_id>/<view:mode>/scenes")

# The start of the `origin` of a library's item that is only a working copy of a scene's fight.
_WORKING_COPY = "scene "
_NEW = "new"
# Along the longer side of an open scene's picture. Its grid is lined up on the board.
_FITTED_SQUARES = 30
_NOT_FOR_A_SCENE = _("A scene is made from a Universal VTT map, or from an exported scenario of this game.")


class _Grid(msgspec.Struct):
    squares: Annotated[int, msgspec.Meta(ge=2, le=MAX_SQUARES), Caption(_("Squares across"))] = 20


@blueprint.post("/editor")
def edit(table_id: str, mode: str) -> str:
    """A working copy of a fight goes to its editor's library. The reply is the address of its editor.

    It is of a scene's fight, of a new one on a scene's map, or else of a blank one.
    """
    live, _caller = _managed(table_id, mode)
    library, scene_id = my_library(), request.form.get("scene", "")
    scene = scene_list.scene_named(live.table, live.game, scene_id) if scene_id else None
    draft = _draft_of(live, scene)
    origin = _WORKING_COPY + digest(live.id, scene_id, as_json(draft.raw))
    known = next((item for item in library.items(live.own_game.id) if item.label.origin == origin), None)
    item = known or library.add(live.own_game, draft, origin)
    library.give_pictures(name for name in draft.pictures() if services().store.pictures.is_at(live.id, name))
    target = scene.id if scene and scene.kind == "fight" else _NEW
    folder = scene.folder if scene else request.form.get("folder", "")
    return url_for("editor.page", item_id=item.id, table=table_id, view=mode, scene=target, folder=folder or None)


@blueprint.post("/from-library")
def from_library(table_id: str, mode: str) -> str:
    """The reply is the address of the table, open at the scene."""
    live, caller = _managed(table_id, mode)
    library, sent, forms = my_library(), request.form, live.own_game.content.forms
    source, scene_id = sent.get("source", ""), sent.get("scene", _NEW)
    draft = Draft.of(forms, SCENARIO, sources.fetch(library, live.own_game, forms[SCENARIO], source)[0])
    draft.reidentify()
    title = draft.finished().title
    # The scene may have been deleted while its fight was being edited.
    is_kept = any(scene.id == scene_id for scene in scene_list.all_scenes(live.table, live.game))
    command = SaveScene(scene_id, title, fight=draft.raw) if is_kept else SaveScene(folder=_folder(), fight=draft.raw)
    for picture in library.pictures_in(draft):
        services().store.pictures.give(live.id, picture)
    seq = pipeline.submit(live, caller, sent.get("id") or secrets.token_hex(), command)
    item_id = source.removesuffix("/")
    if "scene" in sent and item_id.isalnum() and library.open(item_id)[0].label.origin.startswith(_WORKING_COPY):
        library.remove(item_id)
    return _address(table_id, mode, command.scene or scene_list.id_made_at(seq))


@blueprint.post("/import")
def upload(table_id: str, mode: str) -> str:
    """The body is the file itself. The reply is the address of the table, open at the new scene."""
    (live, caller), stored = _managed(table_id, mode), services().store.pictures
    pictures.check_room(live)
    filename = uploads.filename()
    with services().upload_worker.processed(
        request.stream, job.__name__, filename, live.own_game.id, owner=live.id, seconds=MAX_IMPORT_SECONDS
    ) as folder:
        require((folder / job.OTHER_RESULT).exists(), _NOT_FOR_A_SCENE)
        result = (folder / job.OTHER_RESULT).read_bytes()
        command = _scene_from(live, msgspec.json.decode(result, type=FoundMap | FoundContent))
        # A map or a scenario has one picture at most, whatever else the file holds.
        for file in [file for file in sorted(folder.glob("*.webp")) if file.stem.encode() in result][:1]:
            stored.give(live.id, stored.add(file.read_bytes()))
    seq = pipeline.submit(live, caller, secrets.token_hex(), command)
    return _address(table_id, mode, scene_list.id_made_at(seq))


@blueprint.post("/open")
def add_open(table_id: str, mode: str) -> str:
    """On a map scene, or on a picture that has been uploaded. The reply is the address of the table, open at it."""
    (live, caller), sent = _managed(table_id, mode), request.form
    if "scene" in sent:
        scene = scene_list.scene_named(live.table, live.game, sent["scene"])
    else:
        scene = Scene("", sent.get("name", ""), picture=sent.get("picture", ""))
    command = _open_scene(_plan_of(live, scene, fitted=True))
    if scene.id:
        command = msgspec.structs.replace(command, title=scene.title or None, folder=scene.folder, after=scene.id)
    seq = pipeline.submit(live, caller, secrets.token_hex(), command)
    return _address(table_id, mode, scene_list.id_made_at(seq))


@blueprint.post("/<scene_id>/rating")
def rate(table_id: str, mode: str, scene_id: str) -> Response:
    live, _caller = _managed(table_id, mode)
    table = live.table
    scenario = read_scenario(live.documents, live.own_game, scene_list.scene_named(table, live.game, scene_id))
    return balance.reports(live.own_game, scenario, Party(table.own_state, tuple(table.people.players)))


def _managed(table_id: str, mode: str) -> tuple[LiveTable, Caller]:
    live, caller = identity.by_cookie(table_id, mode)
    if not live.participant(caller).manages:
        raise NotYours(_("Only the GM or the host can prepare scenes."))
    return live, caller


def _address(table_id: str, mode: str, scene_id: str) -> str:
    return url_for("table.page", table_id=table_id, mode=mode, _anchor=f"campaign=scenes?scene={scene_id}")


def _folder() -> str:
    return request.values.get("folder", "")[:MAX_NAME_LENGTH]


def _scene_from(live: LiveTable, found: FoundMap | FoundContent) -> SaveScene:
    if isinstance(found, FoundMap):
        if request.args.get("kind") == "open":
            return _open_scene(found.plan)
        return SaveScene(folder=_folder(), plan=found.plan)
    if (found.ruleset, found.kind) != (live.own_game.id, SCENARIO):
        raise Malformed(_NOT_FOR_A_SCENE)
    return SaveScene(folder=_folder(), fight=found.content)


def _open_scene(plan: Plan) -> SaveScene:
    """With no title typed, it takes the map's name."""
    title = request.values.get("title", "").strip()[:MAX_NAME_LENGTH]
    return SaveScene(title=title or None, kind="open", folder=_folder(), plan=plan)


def _draft_of(live: LiveTable, scene: Scene | None) -> Draft:
    game, schema = live.own_game, live.own_game.content
    if scene and scene.kind == "fight":
        sample = game.rules.samples.get(live.table.fight.scenario) if scene.id == live.table.fight.scene_id else None
        scenario: Any = sample if sample and not scene.scenario else read_scenario(live.documents, game, scene)
        titled = msgspec.structs.replace(game.campaign.opposition(scenario), title=scene.title or scenario.title)
        return Draft.of(schema.forms, SCENARIO, titled)
    form = schema.forms[SCENARIO]
    draft = Draft.of(schema.forms, SCENARIO, game.campaign.opposition(form.blank))
    if scene:
        ground = Draft.of(schema.forms, MAP, schema.from_plan(_plan_of(live, scene), schema.square)).raw
        draft.raw.update({slot.field.name: ground for slot in form.slots.values() if slot.field.form == MAP})
        draft.raw["title"] = scene.title
        schema.keep_to_floor(draft.raw)
    schema.mend(draft.raw)
    return draft


def _plan_of(live: LiveTable, scene: Scene, *, fitted: bool = False) -> Plan:
    """A map that is only a picture has no walls. It has as many squares as its GM says, unless it is `fitted`."""
    if scene.plan:
        return msgspec.structs.replace(live.documents.read(scene.plan, Plan), picture=scene.picture)
    stored = services().store.pictures
    require(stored.is_at(live.id, scene.picture), _("Give the map a picture first."))
    width, height = convert.size_of(stored.read(scene.picture))
    if fitted:
        scale = _FITTED_SQUARES / max(width, height)
        return Plan(scene.title, max(1, round(width * scale, 3)), max(1, round(height * scale, 3)), (), scene.picture)
    across = read_form(request.form.to_dict(), _Grid).squares
    down = max(1, round(across * height / width, 2))
    require(down <= MAX_SQUARES, _("That would be more than {limit} squares down. Use fewer.", limit=MAX_SQUARES))
    return Plan(scene.title, across, down, (), scene.picture)
