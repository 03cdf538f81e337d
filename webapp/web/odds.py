"""The odds routes as a calculator."""

from fractions import Fraction
from typing import Any

import msgspec
from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from engine.core.dice.notation import odds as notation_odds
from engine.core.dice.odds import OddsQuestion
from engine.core.errors import Refusal
from engine.core.messages import Words, _
from engine.core.reading import read_form
from webapp.services import services
from webapp.web import forms

blueprint = Blueprint("odds", __name__)

_MAX_BARS = 240


@blueprint.get("/odds")
def page() -> ResponseReturnValue:
    groups: dict[Words, dict[str, OddsQuestion]] = {_("Any dice"): {"dice": notation_odds.QUESTION}} | {
        game.name: {f"{game.id}/{name}": question for name, question in game.rules.odds.items()}
        for game in services().registry.games.values()
        if game.rules.odds
    }
    typed = request.args.to_dict()
    asked = typed.pop("question", "dice")
    question = next((group[asked] for group in groups.values() if asked in group), None) or abort(404)
    values = (msgspec.to_builtins(question.example) or {}) | typed
    error: Words = ""
    try:
        answer = _answer(question, values)
    except Refusal as refusal:
        answer, error = None, refusal.reason
    return render_template(
        "odds/answer.html" if "HX-Request" in request.headers else "odds/page.html",
        groups=groups,
        asked=asked,
        question=question,
        fields=forms.option_fields(question.parameters),
        values=values,
        answer=answer,
        error=error,
    ), 400 if error else 200


def _answer(question: OddsQuestion, values: dict[str, Any]) -> dict[str, object]:
    spread = question.answer(read_form(values, question.parameters))
    numeric = all(isinstance(outcome, int) for outcome in spread)
    rows, left = [], Fraction(1)
    for outcome, chance in sorted(spread.items()) if numeric else spread.items():
        rows.append((outcome, chance, left))
        left -= chance
    likeliest = set(sorted(spread, key=lambda outcome: -spread[outcome])[:_MAX_BARS])
    return {
        "rows": [
            (question.labels.get(outcome, outcome), *chances) for outcome, *chances in rows if outcome in likeliest
        ],
        "left_out": len(spread) - len(likeliest),
        "mean": float(sum(outcome * chance for outcome, chance in spread.items())) if numeric else None,
    }
