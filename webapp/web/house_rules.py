"""A table's house rules and options: the list that everyone reads, and the pages on which they are changed."""

import secrets
from typing import Any, NamedTuple

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from engine.core.data import Command
from engine.core.errors import NotYours
from engine.core.game.viewer import PUBLIC
from engine.core.house.books import HouseBook, TableTraits
from engine.core.house.contract import House
from engine.core.house.data import (
    MAX_AMOUNT,
    MAX_EFFECTS,
    MAX_RULE_TEXT,
    MAX_RULES,
    DropHouseRule,
    SetHouseRule,
    SetOptions,
)
from engine.core.messages import _
from webapp import identity
from webapp.common import form_fields
from webapp.house import controls, drafts
from webapp.render import house_rules
from webapp.services import services
from webapp.tables.access import Caller, Participant
from webapp.tables.live_table import LiveTable
from webapp.web import commands, forms, own_tables

blueprint = Blueprint("house_rules", __name__)
_AT_TABLE = "/t/<table_id>/<view:mode>/house-rules"
_LIMITS = {"rules": MAX_RULES, "effects": MAX_EFFECTS, "text": MAX_RULE_TEXT, "amount": MAX_AMOUNT}


class _Visit(NamedTuple):
    live: LiveTable
    caller: Caller
    who: Participant
    house: House[Any]
    # What anyone may know of the game.
    state: Any

    @property
    def traits(self) -> TableTraits:
        return self.house.traits(self.state)

    @property
    def amends(self) -> bool:
        return self.who.viewer.amends and not self.who.watches


@blueprint.get(f"{_AT_TABLE}/list")
def listed(table_id: str, mode: str) -> str:
    """For the Rules tab and for tips. It is empty for a game that has no house rules."""
    if not identity.by_cookie(table_id, mode)[0].game.house:
        return ""
    return _drawn("house/list.html", _visit(table_id, mode))


@blueprint.get(_AT_TABLE)
def page(table_id: str, mode: str) -> str:
    visit = _visit(table_id, mode)
    is_over = visit.live.in_own_game().status.over
    fixed = [name for name in visit.state.options.__struct_fields__ if not visit.house.may_change(name, is_over)]
    return _drawn("house/page.html", visit, books=visit.house.catalogue.books.values(), fixed=fixed)


@blueprint.get(f"{_AT_TABLE}/edit")
def edit(table_id: str, mode: str) -> str:
    visit = _visit_to_edit(table_id, mode)
    book = visit.house.catalogue.book(request.args.get("book", next(iter(visit.house.catalogue.books))))
    draft = drafts.started(book, visit.traits, request.args)
    name = visit.traits.names[book.id].get(draft.id, book.new) or abort(404)
    return _drawn("house/editor.html", visit, heading=name, **controls.form(book, visit.traits, draft))


@blueprint.post(f"{_AT_TABLE}/form")
def form(table_id: str, mode: str) -> str:
    """The editor's form, drawn again after each change to it."""
    visit, fields, book = _visit_with_form(table_id, mode)
    draft = drafts.from_form(book, visit.traits, fields)
    return _drawn("house/form.html", visit, **controls.form(book, visit.traits, draft))


@blueprint.post(f"{_AT_TABLE}/save")
def save(table_id: str, mode: str) -> str:
    visit, fields, book = _visit_with_form(table_id, mode)
    draft = drafts.from_form(book, visit.traits, fields)
    return _submit(visit, SetHouseRule(drafts.finished(visit.traits, draft)))


@blueprint.post(f"{_AT_TABLE}/drop")
def drop(table_id: str, mode: str) -> str:
    return _submit(_visit(table_id, mode), DropHouseRule(request.form.get("book", ""), request.form.get("id", "")))


@blueprint.post(f"{_AT_TABLE}/options")
def options(table_id: str, mode: str) -> str:
    return _submit(_visit(table_id, mode), SetOptions(form_fields.fields(request.form.items(multi=True))))


@blueprint.get("/house-rules/<ruleset>")
def for_a_name(ruleset: str) -> ResponseReturnValue:
    """From a name that has no rule, on a page that may belong to no table."""
    game = services().registry.games.get(ruleset) or abort(404)
    asked: dict[str, Any] = {name: request.args.get(name, "") for name in ("id", "name", "x")}
    if request.args.get("table") and request.args.get("view") in ("gm", "play"):
        tables = {(request.args["table"], request.args["view"]): ""}
    else:
        ways = (way for way in own_tables.listed()[0] if way.game is game and way.standing.amends)
        tables = {(way.table_id, way.mode): way.summary.title for way in ways}
    links = {url_for(".edit", table_id=key[0], mode=key[1], **asked): title for key, title in tables.items()}
    if len(links) == 1:
        return redirect(next(iter(links)))
    return render_template("house/which_table.html", name=asked["name"], links=links)


def _visit(table_id: str, mode: str) -> _Visit:
    live, caller = identity.by_cookie(table_id, mode)
    house = live.own_game.house or abort(404)
    return _Visit(live, caller, live.participant(caller), house, house.known(live.in_own_game().view(PUBLIC)))


def _visit_to_edit(table_id: str, mode: str) -> _Visit:
    visit = _visit(table_id, mode)
    if not visit.amends:
        raise NotYours(_("Only the GM can change the house rules or, where there is none, a player."))
    return visit


def _visit_with_form(table_id: str, mode: str) -> tuple[_Visit, dict[str, Any], HouseBook]:
    visit, fields = _visit_to_edit(table_id, mode), form_fields.fields(request.form.items(multi=True))
    # The field `id` is kept for a command's own.
    fields["id"] = request.form.get("rule", "")
    return visit, fields, visit.house.catalogue.book(request.form.get("book", ""))


def _drawn(template: str, visit: _Visit, **more: object) -> str:
    live, mode = visit.live, request.view_args["mode"] if request.view_args else ""
    # The options of a game that is being prepared in secret may be those of a scenario that is still secret.
    in_sight = not live.table.hides_game_from(visit.who.viewer) or visit.who.viewer.gm
    return render_template(
        template,
        live=live,
        at={"table_id": live.id, "mode": mode},
        amends=visit.amends,
        proposes=bool(not live.table.has_gm and live.table.people.opponents(visit.who.member)),
        entries=house_rules.listing(visit.traits),
        options=visit.state.options,
        option_fields=forms.option_fields(live.own_game.rules.options_type) if in_sight else [],
        limits=_LIMITS,
        **more,
    )


def _submit(visit: _Visit, change: Command) -> str:
    """The reply is the address to go on to. A proposal is followed at the table."""
    live = visit.live
    commands.submit(live, visit.caller, secrets.token_hex(), change)
    onward = "table.page" if live.table.proposals.open or request.form.get("back") else ".page"
    return url_for(onward, table_id=live.id, mode=visit.who.mode)
