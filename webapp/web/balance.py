"""The balance simulator's page, for a sample or for a scenario in one's library."""

from collections.abc import Iterator
from contextlib import closing
from typing import Annotated, Any

import msgspec
from flask import Blueprint, Response, abort, render_template, request

from engine.core.content.schema import SCENARIO
from engine.core.contract import Game
from engine.core.game.ui import Region
from engine.core.language import current_language, in_language
from engine.core.reading import read_form
from engine.core.simulation import Party, sides_of
from webapp.services import services
from webapp.simulator.runs import MAX_GAMES
from webapp.storage.store import as_json
from webapp.web.library.items import game_named, my_library

blueprint = Blueprint("balance", __name__, url_prefix="/balance/<ruleset>")


class _Run(msgspec.Struct):
    games: Annotated[int, msgspec.Meta(ge=1, le=MAX_GAMES)]
    seed: Annotated[int, msgspec.Meta(ge=0, le=10**9)] = 0


@blueprint.get("")
def page(ruleset: str) -> str:
    game = game_named(ruleset)
    if game.rules.freeform:
        abort(404)
    return render_template("balance/page.html", game=game, scenario=_scenario(game), most=MAX_GAMES)


@blueprint.post("")
def run(ruleset: str) -> Response:
    game = game_named(ruleset)
    return reports(game, _scenario(game))


def reports(game: Game, scenario: Any, party: Party | None = None) -> Response:
    """A line of JSON for each report, until the games are played or the page hangs up."""
    wanted, renderer, simulator = read_form(request.form.to_dict(), _Run), services().renderer, services().simulator
    # A scenario that cannot be laid out is refused here, before the reply has begun.
    sides_of(game, scenario, party)

    # The lines are written after the request has ended.
    language = current_language()

    def lines() -> Iterator[str]:
        with closing(simulator.run(game, scenario, wanted.games, wanted.seed, party)) as progress:
            for now in progress:
                with in_language(language):
                    html, problem = renderer.draw(Region("balance/results.html", now.totals)), str(now.problem)
                yield as_json({"games": now.totals.games, "html": str(html), "problem": problem}) + "\n"

    # The header tells nginx to pass each line on as it comes.
    return Response(lines(), mimetype="application/x-ndjson", headers={"X-Accel-Buffering": "no"})


def _scenario(game: Game) -> Any:
    if "item" not in request.args:
        return game.rules.samples.get(request.args.get("scenario", next(iter(game.rules.samples)))) or abort(404)
    item, draft = my_library().open(request.args["item"])
    return draft.finished() if (item.ruleset, item.kind) == (game.id, SCENARIO) else abort(404)
