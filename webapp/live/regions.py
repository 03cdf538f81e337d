"""Cuts a table, as one standpoint sees it, into regions."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from engine.core.contract import Region
from engine.core.decisions import standing_order
from engine.core.offers import Offer
from webapp.tables import consent, turns
from webapp.tables.access import GM_NAME, Standpoint
from webapp.tables.room import Room
from webapp.tables.table import Table


def regions(room: Room, who: Standpoint, present: Collection[Standpoint]) -> dict[str, Region]:
    """A region comes before those within it."""
    # Someone who came by a seat's key plays it while they are here, though they never took it.
    players = {seat: other.name for other in present for seat in other.viewer.seats} | room.table.players
    table, view = room.table, room.view(who.viewer)
    status = room.rules.status(view)
    asked = table.proposal and who.member in consent.opponents(table, table.proposal.member)
    banner = {
        "own": "answer a proposal" if asked else turns.own_tasks(status, who.viewer, players),
        "others": turns.others_tasks(status, who.viewer, players, "a second player" if table.host else "the GM"),
        "result": status.result,
        "decider": "" if who.manages else "host" if table.host else "GM",
    }
    parts = {
        "heading": Region("parts/heading.html", (table.title, status.title, status.phase)),
        "banner": Region("parts/banner.html", banner),
        "presence": Region("parts/presence.html", _presence(room, view, present)),
        **room.rules.regions(view, players),
    }
    if who.mode == "display":
        parts.pop("game-prompts", None)
        return parts
    parts |= _controls(room, who, view, players, {wait.seat for wait in status.waiting})
    parts["seats"] = Region("parts/seats.html", _seats(room, who, view))
    parts["orders"] = Region("parts/orders.html", _orders(room, who, view))
    if table.host:
        parts["proposal"] = Region("parts/proposal.html", _proposal(table, who))
    if who.manages:
        samples = [(s.id, s.title, s.blurb, s.id == room.table.scenario) for s in room.rules.samples.values()]
        parts["next-game"] = Region("parts/next_game.html", samples if status.over else [])
    return parts


def _presence(room: Room, view: Any, present: Collection[Standpoint]) -> dict[str, object]:
    seat_names = {seat.id: seat.name for seat in room.rules.seats(view)}
    here = {who.member for who in present}
    people = [(m.name, [seat_names.get(seat, "") for seat in m.seats], m.id in here) for m in room.table.members]
    by_key = sorted({who.name for who in present if who.mode == "play" and not who.member})
    gm: list[tuple[str, list[str], bool]] = [(GM_NAME, [], any(who.mode == "gm" for who in present))]
    return {
        "people": [*([] if room.table.host else gm), *people, *((n, [], True) for n in by_key)],
        "display": any(who.mode == "display" for who in present),
    }


def _controls(room: Room, who: Standpoint, view: Any, players: dict[str, str], awaited: set[str]) -> dict[str, Region]:
    names = room.rules.pieces(view)
    questions: defaultdict[str, list[Offer]] = defaultdict(list)
    moves: defaultdict[str, list[Offer]] = defaultdict(list)
    for offer in room.rules.menu(view):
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
            "order": next((kind for kind in room.rules.order_kinds if kind.id == offers[0].order), None),
            "forecast": next(filter(None, (room.rules.forecast(view, offer.command) for offer in offers)), None),
        }
        for text, offers in questions.items()
    ]
    ready = {piece for piece, offers in moves.items() if any(o.seat in awaited and not o.closed for o in offers)}
    # A player keeps their closed moves in sight, to plan ahead. A GM would drown in them.
    shown = {piece: offers for piece, offers in moves.items() if piece in ready or not who.viewer.gm}
    actors = [(piece, names.get(piece, ""), piece in ready, for_whom(offers)) for piece, offers in shown.items()]
    seatless = not (who.viewer.gm or who.viewer.seats)
    benched = [seat.name for seat in room.rules.seats(view) if seat.benched and seat.id in who.viewer.seats]
    return {
        "questions": Region("parts/questions.html", asked),
        "actions": Region("parts/actions.html", {"actors": actors, "seatless": seatless, "benched": benched}),
        **{f"moves-{p}": Region("parts/moves.html", (p, list(map(_button, offers)))) for p, offers in shown.items()},
    }


def _button(offer: Offer) -> dict[str, object]:
    """Only what the button shows, so that it is not sent again when just the form behind it changes."""
    shown = {name: getattr(offer, name) for name in ("key", "label", "icon", "hint", "cost", "closed")}
    return {**shown, "command": None if offer.confirm else offer.command}


def _seats(room: Room, who: Standpoint, view: Any) -> dict[str, object]:
    holders = {seat: member for member in room.table.members for seat in member.seats}
    return {
        "seats": [(seat, holders.get(seat.id)) for seat in room.rules.seats(view) if not seat.gm_only],
        "members": room.table.members,
        "manages": who.manages,
        "hosted": bool(room.table.host),
        "me": who.member,
    }


def _proposal(table: Table, who: Standpoint) -> dict[str, object] | None:
    if table.proposal is None:
        return None
    by = table.proposal.member
    asked = who.member in consent.opponents(table, by)
    return {"proposal": table.proposal, "ruleset": table.ruleset, "own": who.member == by, "asked": asked}


def _orders(room: Room, who: Standpoint, view: Any) -> list[object]:
    given, players = room.rules.orders(view), room.table.players
    seats = [seat for seat in room.rules.seats(view) if who.viewer.controls(seat.id) and not seat.benched]
    return [
        (seat, players.get(seat.id, ""), [(k, standing_order(given, seat.id, k.id)) for k in room.rules.order_kinds])
        for seat in sorted(seats, key=lambda seat: not seat.gm_only)
    ]
