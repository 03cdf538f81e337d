"""A map or a spreadsheet that the GM drops on a table whose game takes one during play."""

import secrets

import msgspec
from flask import Blueprint, request

from engine.core.data import Command
from engine.core.errors import NotYours
from engine.core.game.refusals import Refused
from webapp import identity
from webapp.files import map_pictures, table_job
from webapp.pictures import convert, limits
from webapp.pictures.upload_worker import MAX_IMPORT_SECONDS
from webapp.services import services
from webapp.tables import pipeline
from webapp.tables.access import Caller
from webapp.tables.live_table import LiveTable
from webapp.web import pictures, uploads

blueprint = Blueprint("table_files", __name__, url_prefix="/t/<table_id>/gm")


@blueprint.post("/map-picture")
def map_picture(table_id: str) -> str:
    """The body is the picture itself. The reply is the type of the change that it became."""
    (live, caller), stored = _as_gm(table_id), services().store.pictures
    converted = services().upload_worker.convert_picture(request.stream, limits.SIDES["map"], owner=live.id)
    picture = stored.give(live.id, stored.add(converted))
    plan = map_pictures.plan_of(picture, uploads.filename(), convert.size_of(stored.read(picture)))
    return _submitted(live, caller, live.game.gm.for_map(plan))


@blueprint.post("/file")
def file(table_id: str) -> str:
    """The same, for a Universal VTT file or a spreadsheet."""
    (live, caller), stored = _as_gm(table_id), services().store.pictures
    with services().upload_worker.processed(
        request.stream, table_job.__name__, uploads.filename(), live.game.id, owner=live.id, seconds=MAX_IMPORT_SECONDS
    ) as folder:
        change = live.read(msgspec.json.decode((folder / table_job.RESULT).read_bytes()))
        for picture in filter(None, change.pictures()):
            stored.give(live.id, stored.add((folder / f"{picture}.webp").read_bytes()))
    return _submitted(live, caller, change)


def _as_gm(table_id: str) -> tuple[LiveTable, Caller]:
    live, caller = identity.by_cookie(table_id, "gm")
    if not live.participant(caller).viewer.gm:
        raise NotYours(Refused.gm_only)
    pictures.check_room(live)
    return live, caller


def _submitted(live: LiveTable, caller: Caller, change: Command) -> str:
    pipeline.submit(live, caller, secrets.token_hex(), change)
    return str(change.__struct_config__.tag)
