"""The editor of one thing in a library. Every change is saved as it is made."""

from functools import partial

from flask import Blueprint, Response, abort, render_template, request

from engine.core.content.drafts import Draft, Review
from engine.core.content.schema import MAP
from engine.core.errors import Late
from engine.core.messages import _
from engine.core.patches import Path
from engine.core.reading import read
from webapp.files.plain import decode_json
from webapp.folders import icon_files
from webapp.library import armies, controls, edits, sources
from webapp.library.emblem_names import EMBLEM_NAMES
from webapp.library.sources import parsed
from webapp.pictures import limits
from webapp.services import services
from webapp.storage.libraries import Item
from webapp.storage.store import as_json
from webapp.web.library.items import game_named, my_library, view_of_named_table

blueprint = Blueprint("editor", __name__, url_prefix="/library")


@blueprint.get("/items/<item_id>")
def page(item_id: str) -> str:
    item, draft = my_library().open(item_id)
    template = "library/editing.html" if "HX-Request" in request.headers else "library/editor.html"
    return _drawn(template, item, draft, draft.root.review())


@blueprint.post("/items/<item_id>/edits")
def edit(item_id: str) -> Response:
    library, change = my_library(), read(decode_json(request.get_data()), edits.Edit, _("That edit"))
    item, old = library.open(item_id)
    if change.layout != item.label.layout:
        raise Late(_("This was rearranged on another device or tab, so that change was not made. Here it is afresh."))
    game = game_named(item.ruleset)
    draft, added = edits.apply(old, change, game.content, partial(sources.copy_of, library, game))
    review = draft.root.review()
    if undo := dict(edits.undoing(draft.raw, old.raw)):
        item = library.save(item, draft, review, layout=item.label.layout + edits.moves_things(old, draft, change))
    # A blank is no use until it has been filled in, so its page opens.
    opened = added if added and not change.source else None
    html = _drawn("library/editing.html", item, draft, review, opened)
    return Response(as_json({"html": html, "undo": undo, "added": sources.dotted(added)}), mimetype="application/json")


@blueprint.get("/items/<item_id>/choices")
def choices(item_id: str) -> str:
    item, draft = my_library().open(item_id)
    path = parsed(request.args.get("for", ""))
    form, game = edits.held_form(draft, path), game_named(item.ruleset)
    several = edits.locate(draft, path)[1].many and isinstance(path[-1], str)
    wanted = draft.forms[form.slots[form.wraps].field.form] if form.wraps else form
    found = sources.sources(my_library(), game, wanted, request.args.get("q", ""), several=several)
    return render_template("library/choices.html", noun=form.noun, found=found, most=sources.MAX_SHOWN, blank=True)


@blueprint.post("/items/<item_id>/keep")
def keep(item_id: str) -> str:
    """Puts a copy of one part in the library by itself."""
    item, draft = my_library().open(item_id)
    trail = draft.trail(parsed(request.form.get("at", "")))
    node = draft.trail((*trail[-1].path, trail[-1].form.wraps))[-1]
    if not node.form.kept:
        abort(404)
    copy = Draft.of(draft.forms, node.form.id, sources.detached(draft, [node], node.form)[0])
    kept = my_library().add(game_named(item.ruleset), copy)
    return str(_("A copy of {name} is now in your library.", name=kept.label.name or copy.root.title))


@blueprint.post("/pictures")
def upload() -> str:
    my_library().check_picture_limit()
    converted = services().upload_worker.convert_picture(request.stream, limits.SIDES["map"], owner=my_library().id)
    name = services().store.pictures.add(converted)
    my_library().give_pictures([name])
    return name


@blueprint.get("/pictures/<name>")
def picture(name: str) -> Response:
    if name not in my_library().pictures():
        abort(404)
    response = Response(services().store.pictures.read(name), mimetype="image/webp")
    response.headers["Cache-Control"] = "private, max-age=86400"
    return response


def _drawn(template: str, item: Item, draft: Draft, review: Review, path: Path | None = None) -> str:
    first_row = max(0, request.args.get("from", 0, type=int))
    shown = controls.Page(draft, review, path or parsed(request.args.get("at", "")), first_row)
    typed = shown.node.typed if shown.node.path else review.typed
    game = game_named(item.ruleset)
    return render_template(
        template,
        army=armies.army_page(game, shown.node, typed, first_row, view_of_named_table(game)),
        item=item,
        game=game,
        page=shown,
        is_map=shown.node.form.id == MAP,
        dotted=sources.dotted,
        emblems={name: EMBLEM_NAMES.get(name, name) for name in icon_files()},
        rows_a_page=controls.ROWS_A_PAGE,
        table={name: request.args.get(name, "") for name in ("table", "view", "seat", "scene", "folder")},
    )
