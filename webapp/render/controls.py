"""The regions below the board: the questions put to a viewer, and their moves."""

from collections import defaultdict
from typing import Any

from engine.core.game.offers import Offer
from engine.core.game.ui import Region
from engine.core.messages import Words
from webapp.render import panels
from webapp.tables.access import Participant
from webapp.tables.live_table import LiveTable


def regions(
    live: LiveTable, who: Participant, view: Any, players: dict[str, str], awaited: set[str]
) -> dict[str, Region]:
    names = live.game.rules.pieces(view)
    questions: defaultdict[Words, list[Offer]] = defaultdict(list)
    moves: defaultdict[str, list[Offer]] = defaultdict(list)
    for offer in live.game.rules.buttons(view):
        # A GM gets a game's prompts only for the empty seats, and for a player's needs the plain question.
        if not offer.in_prompt or (offer.question and not who.viewer.runs(offer.seat, players)):
            (questions[offer.question] if offer.question else moves[offer.piece]).append(offer)

    def for_whom(offers: list[Offer]) -> str:
        """The player in whose place a GM would be acting."""
        mine = any(who.viewer.runs(offer.seat, players) for offer in offers)
        return "" if mine else players.get(offers[0].seat, "")

    asked = [
        {
            "text": text,
            "offers": sorted(((offer, for_whom([offer])) for offer in offers), key=lambda pair: bool(pair[1])),
            "for": for_whom(offers),
            "order": next((kind for kind in live.game.rules.order_kinds if kind.id == offers[0].order), None),
            "forecast": next(filter(None, (live.game.rules.forecast(view, offer.command) for offer in offers)), None),
        }
        for text, offers in questions.items()
    ]
    ready = {piece for piece, offers in moves.items() if any(o.seat in awaited and not o.closed for o in offers)}
    # A player keeps their closed moves in sight, to plan ahead. A GM would drown in them.
    shown = {piece: offers for piece, offers in moves.items() if piece in ready or not who.viewer.gm}
    actors = [(piece, names.get(piece, ""), piece in ready, for_whom(offers)) for piece, offers in shown.items()]
    seatless = not (who.viewer.gm or who.viewer.seats)
    benched = [seat.name for seat in live.game.rules.seats(view) if seat.benched and seat.id in who.viewer.seats]
    around = {"seatless": seatless, "benched": benched, "sides": panels.own_sides(live, who, view)}
    return {
        "throw": Region("table/dock/physical_dice.html", _throw(live, who, view, players)),
        "bots": Region("table/dock/bots.html", _handed_over(live, who, view)),
        "questions": Region("table/dock/questions.html", asked),
        "actions": Region("table/dock/actions.html", {"pieces": list(shown), **around}),
        "actors": Region("table/dock/actors.html", actors),
        **{
            f"moves-{p}": Region("table/dock/moves.html", (p, list(map(_button, offers))))
            for p, offers in shown.items()
        },
    }


def _throw(live: LiveTable, who: Participant, view: Any, players: dict[str, str]) -> dict[str, object] | None:
    throw = live.table.throw
    if throw is None:
        return None
    if not who.viewer.controls(throw.seat):
        return {"count": 0}
    names = {**live.game.rules.pieces(view), **{seat.id: seat.name for seat in live.game.rules.seats(view)}}
    return {
        "id": throw.id,
        "count": throw.count,
        "sides": throw.roll.sides,
        "purpose": throw.roll.purpose,
        "roller": names.get(throw.roll.roller, "your side"),
        "for": "" if who.viewer.runs(throw.seat, players) else players.get(throw.seat, ""),
    }


def _handed_over(live: LiveTable, who: Participant, view: Any) -> list[tuple[str, str]]:
    own = [seat for seat in live.table.bots if seat in who.viewer.seats]
    return [(seat.id, str(seat.name)) for seat in live.game.rules.seats(view) if seat.id in own] if own else []


def _button(offer: Offer) -> dict[str, object]:
    """Only what the button shows, so that it is not sent again when just the form behind it changes."""
    shown = {name: getattr(offer, name) for name in ("key", "label", "icon", "hint", "cost", "closed")}
    return {**shown, "command": None if offer.confirm else offer.command}
