"""The regions that belong to the table rather than to its game: people and history."""

from collections.abc import Collection

from engine.core.game.ui import Region
from engine.core.game.viewer import Seat
from engine.core.messages import Words
from engine.core.remembering import remembered
from webapp.common.names import Names
from webapp.render import shown_pages
from webapp.tables import visibility
from webapp.tables.access import Participant, may_export, returns_to_answer
from webapp.tables.journal.readers import pages_for
from webapp.tables.live_table import LiveTable
from webapp.tables.parts.fight import Pace
from webapp.tables.parts.people import People
from webapp.tables.seats import bot_seats, seats_on_offer, sides_are_secret
from webapp.tables.table import Table


def for_everyone(live: LiveTable, who: Participant, present: frozenset[Participant]) -> dict[str, Region]:
    table, viewer = live.table, who.viewer
    return {
        "presence": _presence(table.people, live.seen_by(viewer).seats, present),
        "portraits": Region(
            "table/data.html", ("portraits", visibility.cropped_portraits_for(table, live.own_game, viewer))
        ),
        "page-checksum": Region("table/data.html", ("page-checksum", pages_for(table, viewer).checksum)),
        "shown-handout": shown_pages.shown(live, viewer),
    }


def for_players(live: LiveTable, who: Participant) -> dict[str, Region]:
    # Whoever may export the table may also change its dice.
    table, decides = live.table, may_export(live.table, who)
    game, people, seen = live.game, table.people, live.seen_by(who.viewer)
    offered, bots = tuple(seats_on_offer(table, game, who.viewer)), frozenset(bot_seats(table, game))
    parts = {
        "seats": _seats(people, who, seen.seats, offered, bots, table.fight.pace, game.rules.freeform),
        "undo": Region("table/header/undo.html", _undo(table, who)),
        "proposal": Region("table/dock/proposal.html", _proposal(table, who)),
        "own-side": Region("table/panels/own_side.html", own_sides(live.in_own_game(), who)),
        "fairness": Region("table/panels/fairness.html", (live.seeds[-1].hash, table.dice.physical, decides)),
        "by-post": Region(
            "table/panels/post.html", (table.post.on, table.post.hours, who.manages, who.viewer.borrowed)
        ),
        "export": Region("table/panels/export.html", decides and _export(table)),
    }
    if who.viewer.amends:
        history = {"points": table.history.restore_points, "timer": table.fight.timer, "by_post": table.post.on}
        parts["history"] = Region("table/panels/history.html", history)
    return parts


def own_sides(live: LiveTable, who: Participant) -> list[tuple[str, Words, bool]]:
    """The seats whose content this player may still change: each one's id, name, and whether it is still empty."""
    game, seen = live.game, live.seen_by(who.viewer)
    seats = [seat for seat in who.viewer.seats if game.has_content and game.rules.takes_own_side(seen.view, seat)]
    if not seats or sides_are_secret(live.table, game):
        return []
    builder = game.content.builder
    own = (seat for seat in seen.seats if seat.id in seats and not game.campaign.is_kept(seen.view, seat.id))
    return [(seat.id, seat.name, bool(builder and builder.awaits_army(seen.view, seat.id))) for seat in own]


def returns(table: Table, who: Participant) -> list[tuple[int, Words, bool]]:
    """Each request to come back that this viewer may answer: its id, the member's name, and whether that is theirs."""
    if not table.people.returns or who.mode not in ("gm", "play"):
        return []
    names = {member.id: member.name for member in table.people.members}
    return [(asked.id, names[asked.member], asked.member == who.member) for asked in returns_to_answer(table, who)]


def covers_a_display(table: Table, present: Collection[Participant]) -> bool:
    """Nobody at a TV can close a handout, so the GM has to."""
    return any(who.mode == "display" and shown_pages.page_on_screen(table, who.viewer) for who in present)


@remembered
def _presence(people: People, seats: tuple[Seat, ...], present: frozenset[Participant]) -> Region:
    """Each person has a name, the names of their seats, and whether they are here."""
    seat_names = {seat.id: seat.name for seat in seats}
    modes, members_here = {who.mode for who in present}, {who.member for who in present}
    rows: list[tuple[Words, list[Words], bool]] = []
    if not people.host:
        rows.append((people.gm_shown_as, [], "gm" in modes))
    for member in people.members:
        rows.append((member.name, [seat_names.get(seat, "") for seat in member.seats], member.id in members_here))
    by_key = {who.name for who in present if who.viewer.seats and not who.member}
    rows += [(name, [], True) for name in sorted(by_key, key=str)]
    return Region("table/header/presence.html", {"people": rows, "display": "display" in modes})


@remembered
def _seats(
    people: People,
    who: Participant,
    seats: tuple[Seat, ...],
    offered: tuple[Seat, ...],
    bots: frozenset[str],
    pace: Pace,
    freeform: bool,
) -> Region:
    gm_seats = [seat for seat in seats if seat.gm_only]
    holders = {seat: member for member in people.members for seat in member.seats}
    value = {
        "seats": [(seat, holders.get(seat.id), seat.id in people.away) for seat in offered],
        "gm_seats": gm_seats if who.viewer.gm and not freeform else [],
        "bots": sorted(bots & {seat.id for seat in (*offered, *gm_seats)}),
        "solo": people.solo,
        "pace": pace,
        "freeform": freeform,
        "members": people.members,
        "manages": who.manages,
        "hosted": bool(people.host),
        "locked": people.locked,
        "me": who.member,
        "own_name": _own_name(people, who),
    }
    return Region("table/panels/seats.html", value)


def _own_name(people: People, who: Participant) -> Words:
    """Empty for someone who has none to change."""
    if who.viewer.gm:
        return people.gm_name or Names.gm
    return who.name if who.member else ""


def _export(table: Table) -> dict[str, object]:
    view = "gm" if table.has_gm else "play"
    return {"ready": bool(table.history.exported), "asks": table.export_needs_consent, "view": view}


def _undo(table: Table, who: Participant) -> dict[str, object] | None:
    action, viewer = table.history.action, who.viewer
    if action is None or (table.hides_game_from(viewer) and not viewer.gm):
        return None
    may_propose = not table.has_gm and bool(viewer.seats)
    asks = not table.has_gm and bool(table.people.opponents(who.member))
    # With nobody to ask, a player can undo anything, and one button will do.
    own = action.retractable and action.person == viewer.person and (asks or not may_propose)
    if not (own or viewer.gm or may_propose):
        return None
    event = action.event and action.event.seen_by(viewer)
    return {"since": action.since, "own": own, "asks": asks, "ruleset": table.fight.ruleset, "event": event}


def _proposal(table: Table, who: Participant) -> dict[str, object] | None:
    proposal = table.proposals.open
    if proposal is None:
        return None
    return {
        "proposal": proposal,
        "ruleset": table.fight.ruleset,
        "own": table.was_proposed_by(who.viewer),
        "asked": table.awaits_consent_of(who.viewer),
    }
