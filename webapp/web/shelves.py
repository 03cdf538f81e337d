"""A library's lists, and making, playing, exporting and deleting what is in it."""

import io
import tempfile
from collections.abc import Callable, Iterable
from typing import IO, cast

import msgspec
from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from engine.core.contract import AnyRuleset
from engine.core.drafts import Draft
from engine.core.forms import Form
from engine.core.workshop import MAP, ROSTER, SCENARIO
from webapp.files import cells, limits, packages, rosters
from webapp.library import sources
from webapp.library.shelf import Shelf
from webapp.web import downloads, home, identity
from webapp.web.services import services

blueprint = Blueprint("shelves", __name__, url_prefix="/library")

_SHEET_TYPES = {"csv": "text/csv", "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}
_TEMPLATE_ROWS = 2


def my_shelf() -> Shelf:
    return Shelf(services().libraries, services().hall.games, identity.library())


def game(ruleset: str) -> AnyRuleset:
    return services().hall.games.get(ruleset) or abort(404)


@blueprint.get("")
def library() -> ResponseReturnValue:
    """Opens on the game that was last worked on."""
    games = services().hall.games
    latest = next((item.ruleset for item in my_shelf().items() if item.ruleset in games), next(iter(games)))
    return redirect(url_for(".shelf", ruleset=latest))


@blueprint.get("/<ruleset>")
def shelf(ruleset: str) -> str:
    rules, items = game(ruleset), my_shelf().items()
    kinds = [form for form in rules.workshop.forms.values() if form.kept]
    return render_template(
        "library/shelf.html", rules=rules, games=services().hall.games, items=items, kinds=kinds, limits=limits
    )


@blueprint.get("/<ruleset>/new/<kind>")
def choices(ruleset: str, kind: str) -> str:
    rules, search = game(ruleset), request.args.get("q", "")
    form = _kept(rules, kind)
    found = sources.sources(my_shelf(), rules, form, search)
    return render_template("library/choices.html", noun=form.noun, found=found, most=sources.MOST_SHOWN, blank=True)


@blueprint.post("/<ruleset>/new/<kind>")
def create(ruleset: str, kind: str) -> str:
    """The reply is the address of its editor."""
    rules, mine = game(ruleset), my_shelf()
    form, forms = _kept(rules, kind), rules.workshop.forms
    draft = Draft.of(forms, kind, sources.fetch(mine, rules, form, request.form.get("source", ""))[0])
    for slot in form.slots.values():
        if slot.field.form == MAP and (on_map := request.form.get("map")):
            [draft.raw[slot.field.name]] = sources.fetch(mine, rules, forms[MAP], on_map)
            draft.raw["title"] = draft.raw[slot.field.name]["name"]
            rules.workshop.keep_to_floor(draft.raw)
    if kind == SCENARIO:
        rules.workshop.mend(draft.raw)
    return url_for("editor.page", item_id=mine.add(rules, draft).id)


@blueprint.post("/items/<item_id>/delete")
def delete(item_id: str) -> str:
    item, _ = my_shelf().open(item_id)
    my_shelf().remove(item.id)
    return url_for(".shelf", ruleset=item.ruleset)


@blueprint.post("/items/<item_id>/play")
def play(item_id: str) -> str:
    """The reply is the address of the new table."""
    item, draft = my_shelf().open(item_id)
    if item.kind != SCENARIO:
        abort(404)
    role = request.form.get("role")
    scenario, host = draft.finished(), identity.person() if role in ("player", "solo") else ""
    options = msgspec.to_builtins(scenario.options)
    room = services().hall.create(game(item.ruleset), scenario, options, from_form=True, host=host, solo=role == "solo")
    for picture in my_shelf().pictures_in(draft):
        services().store.belongings.give_picture(room.id, picture)
    return home.take_charge(room)


@blueprint.get("/items/<item_id>/export.<any(fraytable, csv, xlsx):extension>")
def export(item_id: str, extension: str) -> Response:
    item, draft = my_shelf().open(item_id)
    content = draft.finished()
    if extension not in _SHEET_TYPES:
        document = packages.content_document(item.kind, item.ruleset, draft.raw)
        return packaged(item.label.name, document, my_shelf().pictures_in(draft))
    if item.kind != ROSTER:
        abort(404)
    return _spreadsheet(item.label.name, extension, rosters.as_rows(game(item.ruleset).workshop, content))


@blueprint.get("/<ruleset>/template.<any(csv, xlsx):extension>")
def template(ruleset: str, extension: str) -> Response:
    """The headings, with some of the samples below them to show the way."""
    rules = game(ruleset)
    workshop, form = rules.workshop, rules.workshop.forms[ROSTER]
    sample = Draft.of(workshop.forms, SCENARIO, next(iter(rules.samples.values())))
    entry = form.slots[workshop.entries].field.form
    examples = [node.typed for node in sample.nodes() if node.form.id == entry][:_TEMPLATE_ROWS]
    roster = msgspec.structs.replace(form.blank, **{workshop.entries: examples})
    return _spreadsheet(f"{rules.name} roster", extension, rosters.as_rows(workshop, roster))


def packaged(name: str, write_document: Callable[[IO[bytes]], object], pictures: Iterable[str]) -> Response:
    # The response closes it.
    file = cast(IO[bytes], tempfile.TemporaryFile())  # noqa: SIM115
    try:
        packages.write(file, write_document, pictures, services().store.belongings.picture)
    except BaseException:
        file.close()
        raise
    file.seek(0)
    return downloads.attached(file, name + packages.EXTENSION, "application/octet-stream")


def _spreadsheet(name: str, extension: str, rows: list[list[object]]) -> Response:
    data = cells.as_csv(rows) if extension == "csv" else cells.as_workbook(rows)
    return downloads.attached(io.BytesIO(data), f"{name}.{extension}", _SHEET_TYPES[extension])


def _kept(rules: AnyRuleset, kind: str) -> Form:
    form = rules.workshop.forms.get(kind)
    return form if form and form.kept else abort(404)
