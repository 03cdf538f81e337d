"""Uploading a file, and the preview before it is added to a library."""

from collections import Counter
from collections.abc import Iterable
from math import isclose
from typing import Annotated, Literal

import msgspec
from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from engine.core.captions import Caption
from engine.core.content.drafts import Draft
from engine.core.content.floor_plans import Plan
from engine.core.content.schema import MAP, ROSTER
from engine.core.contract import Game
from engine.core.errors import Refusal, require
from engine.core.messages import Words, _
from engine.core.reading import read_form
from webapp import identity
from webapp.common.statuses import status_of
from webapp.files import histories, job, rosters, uvtt
from webapp.files.card_lists import Reading
from webapp.files.reading import FoundContent, FoundMap, FoundTable
from webapp.library import armies
from webapp.pictures import convert
from webapp.pictures.upload_worker import MAX_IMPORT_SECONDS
from webapp.services import services
from webapp.storage.store import PastStep
from webapp.web import home, uploads
from webapp.web.library.items import game_named, my_library
from webapp.web.writing import MAX_NOTES_LENGTH

blueprint = Blueprint("imports", __name__, url_prefix="/library")

_MAX_STRETCH = 0.02


class _MapChoices(msgspec.Struct):
    ruleset: str
    square: Annotated[float, msgspec.Meta(ge=0.1, le=100), Caption(_("A square"))] | None = None
    # What a portal is that the file says is not closed.
    gaps: Literal["open door", "window", "door"] = "open door"


@blueprint.post("/<ruleset>/import")
def upload(ruleset: str) -> str:
    """The body is the file itself. The reply is the address of its preview, or of the table that it held."""
    library, stored = my_library(), services().store.pictures
    filename = uploads.filename()
    with services().upload_worker.processed(
        request.stream, job.__name__, filename, game_named(ruleset).id, owner=library.id, seconds=MAX_IMPORT_SECONDS
    ) as folder:
        is_table, files = (folder / job.TABLE_RESULT).exists(), sorted(folder.glob("*.webp"))
        result = (folder / (job.TABLE_RESULT if is_table else job.OTHER_RESULT)).read_bytes()
        if not is_table:
            # A map or a scenario has one picture at most, whatever else the file holds.
            files = [file for file in files if file.stem.encode() in result][:1]
            if files:
                library.check_picture_limit()
        pictures = [stored.add(file.read_bytes()) for file in files]
        if is_table:
            return _receive(msgspec.json.decode(result, type=FoundTable), histories.steps_set_aside(folder), pictures)
    library.give_pictures(pictures)
    return url_for(".preview", upload_id=library.hold(ruleset, msgspec.Raw(result)))


@blueprint.route("/previews/<upload_id>", methods=["GET", "POST"])
def preview(upload_id: str) -> ResponseReturnValue:
    library = my_library()
    ruleset, raw = library.held(upload_id)
    found: FoundMap | FoundContent = msgspec.convert(raw, FoundMap | FoundContent)
    mapped = [game for game in services().registry.games.values() if game.ui.mapped]
    problem: Words = ""
    status, draft = 200, None
    given = request.form.get("picture", "")
    if isinstance(found, FoundMap):
        if given:
            require(
                given in library.pictures(), _("That picture is not in this library. Go back, and choose it again.")
            )
            found = FoundMap(replace(found.plan, picture=given))
        game = next((game for game in mapped if game.id == request.form.get("ruleset", ruleset)), mapped[0])
    else:
        game = game_named(found.ruleset)
    try:
        draft = _draft(game, found)
        if "add" in request.form:
            item = library.add(game, draft)
            library.remove(upload_id)
            return redirect(url_for("editor.page", item_id=item.id), 303)
    except Refusal as refusal:
        problem, status = refusal.reason, status_of(refusal)
    shown: dict[str, object] = {"game": game, "draft": draft, "problem": problem, "typed": request.form}
    if isinstance(found, FoundMap):
        shown |= {"plan": found.plan, "counts": uvtt.counts(found.plan), "mapped": mapped}
        shown |= {"given": given, "stretched": _is_stretched(found.plan)}
        gaps = Counter(segment.kind for segment in found.plan.segments)["open door"]
        return render_template("library/preview_map.html", **shown, gaps=gaps), status
    if draft and found.notes:
        cards = armies.preview(game, Reading(draft, list(found.notes)), points=0)
        return render_template("library/preview.html", **shown, remarks=found.remarks, rows=(), preview=cards), status
    shown["preview"] = None
    rows = rosters.as_preview(game.content, draft.finished()) if draft and found.kind == ROSTER else []
    return render_template("library/preview.html", **shown, remarks=found.remarks, rows=rows), status


def _draft(game: Game, found: FoundMap | FoundContent) -> Draft:
    schema = game.content
    if isinstance(found, FoundContent):
        return Draft.of(schema.forms, found.kind, found.content)
    typed = {name: value.replace(",", ".").strip() for name, value in request.form.items() if value.strip()}
    wanted = read_form({**typed, "ruleset": game.id}, _MapChoices)
    segments = tuple(replace(s, kind=wanted.gaps) if s.kind == "open door" else s for s in found.plan.segments)
    plan: Plan = replace(found.plan, segments=segments)
    return Draft.of(schema.forms, MAP, schema.from_plan(plan, wanted.square or schema.square))


def _is_stretched(plan: Plan) -> bool:
    if not plan.picture:
        return False
    width, height = convert.size_of(services().store.pictures.read(plan.picture))
    return not isclose(width / height, plan.width / plan.height, rel_tol=_MAX_STRETCH)


def _receive(found: FoundTable, past: Iterable[PastStep], pictures: list[str]) -> str:
    history, stored = found.history, services().store.pictures
    live = services().registry.receive(past, history.length, msgspec.json.decode(history.last), identity.person())
    for picture in pictures:
        stored.give(live.id, picture)
    for member in live.table.people.members:
        if visit := found.last_visits.get(member.id):
            services().store.last_visits.save(live.id, member.id, visit)
    for owner, text in list(found.private_notes.items())[:1]:
        services().store.notes.save(
            live.id, "".join(filter(str.isprintable, owner))[:128], text.replace("\0", "")[: 2 * MAX_NOTES_LENGTH]
        )
    return home.take_charge(live)
