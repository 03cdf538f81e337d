"""The balance simulator's page, for a sample or for a scenario in one's library."""

from collections.abc import Iterator
from contextlib import closing
from typing import Annotated, Any

import msgspec
from flask import Blueprint, Response, abort, render_template, request

from engine.core.contract import AnyRuleset, Region
from engine.core.reading import read_form
from engine.core.workshop import SCENARIO
from webapp.simulator.runs import MOST_GAMES
from webapp.storage.store import as_json
from webapp.web.services import services
from webapp.web.shelves import game, my_shelf

blueprint = Blueprint("balance", __name__, url_prefix="/balance/<ruleset>")


class _Run(msgspec.Struct):
    games: Annotated[int, msgspec.Meta(ge=1, le=MOST_GAMES)]
    seed: Annotated[int, msgspec.Meta(ge=0, le=10**9)] = 0


@blueprint.get("")
def page(ruleset: str) -> str:
    rules = game(ruleset)
    return render_template("balance/page.html", rules=rules, scenario=_scenario(rules), most=MOST_GAMES)


@blueprint.post("")
def run(ruleset: str) -> Response:
    """A line of JSON for each report, until the games are played or the page hangs up."""
    rules, wanted = game(ruleset), read_form(request.form.to_dict(), _Run)
    scenario, artist, simulator = _scenario(rules), services().artist, services().simulator

    def reports() -> Iterator[str]:
        with closing(simulator.run(rules, scenario, wanted.games, wanted.seed)) as progress:
            for now in progress:
                html = artist.draw(Region("balance/results.html", now.totals))
                yield as_json({"games": now.totals.games, "html": str(html), "problem": now.problem}) + "\n"

    # The header tells nginx to pass each line on as it comes.
    return Response(reports(), mimetype="application/x-ndjson", headers={"X-Accel-Buffering": "no"})


def _scenario(rules: AnyRuleset) -> Any:
    if "item" not in request.args:
        return rules.samples.get(request.args.get("scenario", next(iter(rules.samples)))) or abort(404)
    item, draft = my_shelf().open(request.args["item"])
    return draft.finished() if (item.ruleset, item.kind) == (rules.id, SCENARIO) else abort(404)
