"""A library's lists, and making, playing, exporting and deleting what is in it."""

import io
import tempfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import IO, cast

import msgspec
from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from engine.core.content.drafts import Draft
from engine.core.content.forms import Form
from engine.core.content.schema import MAP, ROSTER, SCENARIO
from engine.core.contract import Game
from engine.core.errors import Refusal
from engine.core.messages import _
from webapp import identity
from webapp.files import cells, limits, packages, rosters
from webapp.library import sources
from webapp.library.library import Library
from webapp.services import services
from webapp.tables.access import MODES
from webapp.tables.registry import GameMissing, NoSuchTable
from webapp.web import downloads, home

blueprint = Blueprint("library", __name__, url_prefix="/library")

_SHEET_TYPES = {"csv": "text/csv", "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}
_TEMPLATE_ROWS = 2


def my_library() -> Library:
    return Library(services().libraries, services().registry.games, identity.library())


def game_named(ruleset: str) -> Game:
    return services().registry.games.get(ruleset) or abort(404)


def view_of_named_table(game: Game) -> object:
    """Of the table that the address says an army is being built for. The army can still be edited once that is gone."""
    table_id, mode = request.args.get("table"), request.args.get("view", "")
    if table_id and mode in MODES:
        with suppress(Refusal, NoSuchTable, GameMissing, identity.Stranger):
            live, caller = identity.by_cookie(table_id, mode)
            live = live.in_own_game()
            return live.seen_by(live.participant(caller).viewer).view if live.game.id == game.id else None
    return None


@blueprint.get("")
def first_game() -> ResponseReturnValue:
    """Opens on the game that was last worked on."""
    games = services().registry.games
    latest = next((item.ruleset for item in my_library().items() if item.ruleset in games), next(iter(games)))
    return redirect(url_for(".index", ruleset=latest))


@blueprint.get("/<ruleset>")
def index(ruleset: str) -> str:
    game, items = game_named(ruleset), my_library().items()
    kinds = [form for form in game.content.forms.values() if form.kept]
    return render_template(
        "library/index.html",
        game=game,
        games=services().registry.games,
        items=items,
        kinds=kinds,
        limits=limits,
        summary=my_library().summary,
    )


@blueprint.get("/<ruleset>/new/<kind>")
def choices(ruleset: str, kind: str) -> str:
    game, search = game_named(ruleset), request.args.get("q", "")
    form = _kept(game, kind)
    found = sources.sources(my_library(), game, form, search)
    return render_template("library/choices.html", noun=form.noun, found=found, most=sources.MAX_SHOWN, blank=True)


@blueprint.post("/<ruleset>/new/<kind>")
def create(ruleset: str, kind: str) -> str:
    """The reply is the address of its editor."""
    game, mine = game_named(ruleset), my_library()
    form, forms = _kept(game, kind), game.content.forms
    draft = Draft.of(forms, kind, sources.copy_of(mine, game, form, request.form.get("source", ""))[0])
    for slot in form.slots.values():
        if slot.field.form == MAP and (on_map := request.form.get("map")):
            [draft.raw[slot.field.name]] = sources.copy_of(mine, game, forms[MAP], on_map)
            draft.raw["title"] = draft.raw[slot.field.name]["name"]
            game.content.keep_to_floor(draft.raw)
    if kind == SCENARIO:
        game.content.mend(draft.raw)
    return url_for("editor.page", item_id=mine.add(game, draft).id)


@blueprint.post("/items/<item_id>/delete")
def delete(item_id: str) -> str:
    item = my_library().open(item_id)[0]
    my_library().remove(item.id)
    return url_for(".index", ruleset=item.ruleset)


@blueprint.post("/items/<item_id>/play")
def play(item_id: str) -> str:
    """The reply is the address of the new table."""
    item, draft = my_library().open(item_id)
    if item.kind != SCENARIO:
        abort(404)
    role = request.form.get("role")
    scenario, host = draft.finished(), identity.person() if role in ("player", "solo") else ""
    options = msgspec.to_builtins(scenario.options)
    live = services().registry.create(
        game_named(item.ruleset), scenario, options, from_form=True, host=host, solo=role == "solo"
    )
    for picture in my_library().pictures_in(draft):
        services().store.pictures.give(live.id, picture)
    return home.take_charge(live)


@blueprint.get("/items/<item_id>/export.<any(fraytable, csv, xlsx):extension>")
def export(item_id: str, extension: str) -> Response:
    item, draft = my_library().open(item_id)
    content = draft.finished()
    if extension not in _SHEET_TYPES:
        document = packages.content_document(item.kind, item.ruleset, draft.raw)
        return packaged(item.label.name, document, my_library().pictures_in(draft))
    if item.kind != ROSTER:
        abort(404)
    return _spreadsheet(item.label.name, extension, rosters.as_rows(game_named(item.ruleset).content, content))


@blueprint.get("/<ruleset>/template.<any(csv, xlsx):extension>")
def template(ruleset: str, extension: str) -> Response:
    """The headings, with some of the samples below them to show the way."""
    game = game_named(ruleset)
    schema, form = game.content, game.content.forms[ROSTER]
    sample = Draft.of(schema.forms, SCENARIO, next(iter(game.rules.samples.values())))
    entry = form.slots[schema.entries].field.form
    examples = [node.typed for node in sample.nodes() if node.form.id == entry][:_TEMPLATE_ROWS]
    roster = msgspec.structs.replace(form.blank, **{schema.entries: examples})
    return _spreadsheet(str(_("{game} roster", game=game.name)), extension, rosters.as_examples(schema, roster))


def packaged(name: str, write_document: Callable[[IO[bytes]], object], pictures: Iterable[str]) -> Response:
    # The response closes it.
    file = cast(IO[bytes], tempfile.TemporaryFile())  # noqa: SIM115
    try:
        packages.write(file, write_document, pictures, services().store.pictures.read)
    except BaseException:
        file.close()
        raise
    file.seek(0)
    return downloads.attached(file, name + packages.EXTENSION, "application/octet-stream")


def _spreadsheet(name: str, extension: str, rows: list[list[object]]) -> Response:
    data = cells.as_csv(rows) if extension == "csv" else cells.as_workbook(rows)
    return downloads.attached(io.BytesIO(data), f"{name}.{extension}", _SHEET_TYPES[extension])


def _kept(game: Game, kind: str) -> Form:
    form = game.content.forms.get(kind)
    return form if form and form.kept else abort(404)
