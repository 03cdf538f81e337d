"""The regions below the board: the questions put to a viewer, and their moves."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from engine.core.dice.odds import Forecast
from engine.core.game.offers import Offer
from engine.core.game.orders import kinds_offered
from engine.core.game.ui import Region
from engine.core.game.viewer import Viewer
from engine.core.messages import Words, _
from webapp.render import orders, panels
from webapp.tables import adjustments
from webapp.tables.access import Participant
from webapp.tables.live_table import LiveTable

# The person in each taken seat.
Players = Mapping[str, Words]


def regions(live: LiveTable, who: Participant, view: Any, players: Players, awaited: set[str]) -> dict[str, Region]:
    rules, viewer = live.game.rules, who.viewer
    questions: defaultdict[Words, list[Offer]] = defaultdict(list)
    moves: defaultdict[str, list[Offer]] = defaultdict(list)
    for offer in rules.buttons(view):
        if not offer.question:
            if not offer.in_prompt:
                moves[offer.piece].append(offer)
        # A GM gets a game's prompts only for the empty seats, and for a player's needs the plain question.
        elif not (offer.in_prompt and viewer.runs(offer.seat, players)):
            questions[offer.question].append(offer)

    forecasts = [_first_forecast(live, view, offers) for offers in questions.values()]
    asked = [
        _question(live, viewer, players, text, offers) | {"has_forecast": bool(forecast)}
        for (text, offers), forecast in zip(questions.items(), forecasts, strict=True)
    ]
    ready = {piece for piece, offers in moves.items() if any(_is_awaited(offer, awaited) for offer in offers)}
    plannable = {piece for piece, offers in moves.items() if offers[0].ahead and viewer.runs(offers[0].seat, players)}
    plannable -= {piece for piece in plannable if moves[piece][0].seat in live.table.people.bots}
    # A player keeps their closed moves in sight, to plan ahead. A GM would have far too many.
    shown = {piece: offers for piece, offers in moves.items() if piece in ready or piece in plannable or not viewer.gm}
    names = rules.pieces(view)
    actors = [
        (piece, names.get(piece, ""), piece in ready, _acting_for(viewer, players, offers))
        for piece, offers in shown.items()
    ]
    own_seats = [seat for seat in live.seen_by(viewer).seats if seat.id in viewer.seats]
    actions = {
        "pieces": list(shown),
        "seatless": not (viewer.gm or viewer.seats),
        "benched": [seat.name for seat in own_seats] if all(seat.benched for seat in own_seats) else [],
        "sides": panels.own_sides(live, who),
    }
    waiting = live.table.dice.waiting_adjustments
    parts = {
        "physical-dice": Region("table/dock/physical_dice.html", _pending_roll(live, viewer, view, players)),
        "adjustments": Region("table/dock/adjustments.html", waiting and (waiting, bool(viewer.gm or viewer.seats))),
        "bots": Region("table/dock/bots.html", _played_by_the_computer(live, viewer, view)),
        "questions": Region("table/dock/questions.html", asked),
        "ahead": orders.ahead(live, viewer, may_plan=bool(plannable) and not (ready or questions)),
        "actions": Region("table/dock/actions.html", actions),
        "actors": Region("table/dock/actors.html", actors),
    }
    # A GM and a player are put a question in different words, but share the drawing of its forecast.
    for number, forecast in enumerate(forecasts):
        if forecast:
            parts[f"question-odds-{number}"] = Region("table/dock/question_odds.html", (number, forecast))
    for piece, offers in shown.items():
        parts[f"moves-{piece}"] = Region("table/dock/moves.html", (piece, list(map(_button, offers))))
    return parts


def _is_awaited(offer: Offer, awaited: set[str]) -> bool:
    return offer.seat in awaited and not (offer.closed or offer.ahead)


def _question(live: LiveTable, viewer: Viewer, players: Players, text: Words, offers: list[Offer]) -> dict[str, object]:
    kinds = kinds_offered(live.game.rules.order_kinds, orders.is_by_post(live))
    answers = [(offer, _acting_for(viewer, players, [offer])) for offer in offers]
    return {
        "text": text,
        # The viewer's own come first.
        "offers": sorted(answers, key=lambda answer: bool(answer[1])),
        "for": _acting_for(viewer, players, offers),
        "order": next((kind for kind in kinds if kind.id == offers[0].order), None),
    }


def _first_forecast(live: LiveTable, view: Any, offers: list[Offer]) -> Forecast | None:
    with adjustments.in_the_odds(live.table, live.game):
        return next(filter(None, (live.game.rules.forecast(view, offer.command) for offer in offers)), None)


def _acting_for(viewer: Viewer, players: Players, offers: list[Offer]) -> Words:
    """The player in whose place a GM would be acting."""
    if any(viewer.runs(offer.seat, players) for offer in offers):
        return ""
    return players.get(offers[0].seat, "")


def _pending_roll(live: LiveTable, viewer: Viewer, view: Any, players: Players) -> dict[str, object] | None:
    pending, rules = live.table.dice.pending, live.game.rules
    if pending is None:
        return None
    if not viewer.controls(pending.seat):
        return {"count": 0}
    names = {**rules.pieces(view), **{seat.id: seat.name for seat in rules.seats(view)}}
    return {
        "id": pending.id,
        "count": pending.count,
        "sides": pending.roll.sides,
        "purpose": pending.roll.purpose,
        "roller": names.get(pending.brief.piece) or names.get(pending.roll.roller, _("your side")),
        "against": [names[piece] for piece in pending.brief.against if piece in names],
        "brief": pending.brief,
        "for": "" if viewer.runs(pending.seat, players) else players.get(pending.seat, ""),
    }


def _played_by_the_computer(live: LiveTable, viewer: Viewer, view: Any) -> list[tuple[str, Words]]:
    """Of the viewer's own seats."""
    own = [seat for seat in live.table.people.bots if seat in viewer.seats]
    if not own:
        return []
    return [(seat.id, seat.name) for seat in live.game.rules.seats(view) if seat.id in own]


def _button(offer: Offer) -> dict[str, object]:
    """Only what the button shows, so that it is not sent again when just the form behind it changes."""
    return {
        "key": offer.key,
        "label": offer.label,
        "icon": offer.icon,
        "hint": offer.hint,
        "cost": offer.cost,
        "closed": offer.closed,
        "command": None if offer.confirm else offer.command,
    }
