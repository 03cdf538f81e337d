"""Starting a duel in which each player brings an army: the points, and a battlefield."""

from dataclasses import dataclass
from typing import Annotated, Any

import msgspec
from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from engine.core.captions import Caption
from engine.core.content.army_lists import MAX_POINTS
from engine.core.content.drafts import Draft
from engine.core.content.schema import MAP, SCENARIO
from engine.core.contract import Game
from engine.core.errors import Refusal, require
from engine.core.messages import Words, _
from engine.core.reading import read_form
from webapp import identity
from webapp.common.statuses import status_of
from webapp.library.armies import builder_of
from webapp.services import services
from webapp.web import home
from webapp.web.library.items import game_named, my_library

blueprint = Blueprint("duel", __name__, url_prefix="/duel")

_MAX_OWN_BATTLEFIELDS = 12
_SAMPLE = "sample:"


class _Terms(msgspec.Struct):
    points: Annotated[int, msgspec.Meta(ge=0, le=MAX_POINTS), Caption(_("Points for each army"))]
    battlefield: str


@dataclass(frozen=True)
class _Battlefield:
    # A library item's id, or a sample's after `_SAMPLE`.
    reference: str
    scenario: Any
    is_own: bool


@blueprint.get("/<ruleset>")
def page(ruleset: str, error: Words = "") -> str:
    game = _game(ruleset)
    builder = builder_of(game)
    ready = [item for item in my_library().items(game.id) if item.kind in (MAP, SCENARIO) and not item.label.problems]
    # The first sample is a small one for newcomers, so it comes last.
    first, *others = (_SAMPLE + sample for sample in game.rules.samples)
    battlefields = [
        _Battlefield(each, builder.duel(_setting(game, each).finished(), builder.usual_points), each.isalnum())
        for each in (*others, first, *(item.id for item in ready[:_MAX_OWN_BATTLEFIELDS]))
    ]
    return render_template(
        "site/duel.html", game=game, battlefields=battlefields, max_points=MAX_POINTS, error=error, typed=request.form
    )


@blueprint.post("/<ruleset>")
def start(ruleset: str) -> ResponseReturnValue:
    game = _game(ruleset)
    try:
        terms = read_form({name: request.form.get(name, "") for name in _Terms.__struct_fields__}, _Terms)
        setting = _setting(game, terms.battlefield)
        scenario: Any = builder_of(game).duel(setting.finished(), terms.points)
        options = msgspec.to_builtins(scenario.options)
        post = home.post_chosen(request.form.get("post", ""))
        live = services().registry.create(game, scenario, options, from_form=True, host=identity.person(), post=post)
    except Refusal as refusal:
        return page(ruleset, refusal.reason), status_of(refusal)
    for picture in my_library().pictures_in(setting):
        services().store.pictures.give(live.id, picture)
    return redirect(home.take_charge(live), 303)


def _game(ruleset: str) -> Game:
    game = game_named(ruleset)
    return game if game.content.builder and game.rules.duel else abort(404)


def _setting(game: Game, reference: str) -> Draft:
    if sample := game.rules.samples.get(reference.removeprefix(_SAMPLE)):
        return Draft.of(game.content.forms, SCENARIO, sample)
    item, draft = my_library().open(reference)
    require(item.ruleset == game.id and item.kind in (MAP, SCENARIO), _("Choose a battlefield."))
    return draft
