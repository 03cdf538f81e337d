"""The home page, making a table, and the rules reference."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from engine.core.content.schema import SCENARIO
from engine.core.contract import Game
from engine.core.data import MAX_NAME_LENGTH, Data
from engine.core.errors import Refusal, require
from engine.core.messages import Words, _
from engine.core.reading import read_form
from webapp import identity
from webapp.common import form_fields
from webapp.common.statuses import status_of
from webapp.services import services
from webapp.tables.access import GM_ROLE, INVITE_ROLE
from webapp.tables.commands.post import SetByPost
from webapp.tables.live_table import LiveTable
from webapp.tables.parts.post import LIVE, Post
from webapp.web import forms, own_tables

blueprint = Blueprint("home", __name__)

# In the form, in place of a sample's id.
_EMPTY_CAMPAIGN = "new"


@blueprint.get("/")
def home(error: Words = "") -> str:
    games = [(game, forms.suggested_option_fields(_first_options(game))) for game in services().registry.games.values()]
    own = [item for item in services().libraries.listed(identity.library()) if item.kind == SCENARIO]
    tables, missing = own_tables.listed()
    return render_template(
        "site/home.html", games=games, own=own, tables=tables, missing=missing, error=error, typed=request.form
    )


def _first_options(game: Game) -> Data:
    return next((sample.options for sample in game.rules.samples.values()), game.rules.options_type())


@blueprint.post("/tables")
def create_table() -> ResponseReturnValue:
    options, registry = form_fields.fields(request.form.items(multi=True)), services().registry
    ruleset, scenario, title = (str(options.pop(name, "")).strip() for name in ("ruleset", "scenario", "title"))
    role, against = options.pop("role", ""), str(options.pop("solo", ""))
    campaign, alone, named = (str(options.pop(name, "")) for name in ("campaign", "solo_campaign", "campaign_title"))
    # Enter starts the first sample, unless a campaign has been given a name.
    if options.pop("entered", "") and named.strip():
        campaign = _EMPTY_CAMPAIGN
    if campaign or alone:
        title = named.strip() or title
    host = identity.person() if role == "player" or against or alone else ""
    resting, physical = (bool(options.pop(name, "")) for name in ("resting", "physical"))
    try:
        post = post_chosen(str(options.pop("post", "")))
        require(
            len(title) <= MAX_NAME_LENGTH,
            _("A table’s name is at most {limit} characters long.", limit=MAX_NAME_LENGTH),
        )
        game = registry.game(ruleset)
        if campaign or alone:
            sample = alone or ("" if campaign == _EMPTY_CAMPAIGN else campaign)
            live = registry.found(
                game,
                sample,
                options,
                title=title,
                from_form=True,
                host=host,
                physical=physical,
                solo=bool(alone),
                post=post,
            )
        else:
            live = registry.create(
                game,
                against or scenario,
                options,
                title=title,
                from_form=True,
                host=host,
                resting=resting and not against,
                physical=physical,
                solo=bool(against),
                post=post,
            )
    except Refusal as refusal:
        return home(refusal.reason), status_of(refusal)
    return redirect(take_charge(live), 303)


def post_chosen(hours: str) -> Post:
    """From a form's "Play by post", which is empty for a table whose people play together."""
    return Post(on=True, hours=read_form({"hours": hours}, SetByPost).hours) if hours else LIVE


def take_charge(live: LiveTable) -> str:
    """Makes this person the GM or the host of a new table, and returns where they should go."""
    services().store.access.add_role(identity.person(), live.id, GM_ROLE if live.table.has_gm else INVITE_ROLE)
    if live.table.people.member(live.table.people.host):
        services().store.access.add_role(identity.person(), live.id, f"member:{live.table.people.host}")
        return url_for("table.page", table_id=live.id, mode="play")
    if live.table.people.host:
        return url_for("joining.choose_seat", table_id=live.id)
    return url_for("table.page", table_id=live.id, mode="gm")


@blueprint.get("/rules/<ruleset>")
def rules(ruleset: str) -> str:
    game = services().registry.games.get(ruleset) or abort(404)
    return render_template(f"{ruleset}/rules.html" if "HX-Request" in request.headers else "site/rules.html", game=game)
