"""Joining a table, and who holds its seats."""

from msgspec.structs import replace

from engine.core.errors import Late, NotYours, Refusal, require
from engine.core.game.events import note
from engine.core.game.steps import Step
from engine.core.game.viewer import Seat
from webapp.tables.access import BOT_NAME, GM_NAME
from webapp.tables.commands import Assign, Dismiss, Join, Sit, Stand
from webapp.tables.request import Request, player_seats
from webapp.tables.table import Member, Table

MAX_MEMBERS = 100
LOCKED = "This table is locked, so nobody new can join. Ask whoever invited you to unlock it."


def assign(request: Request, change: Assign) -> Step[Table]:
    require(not change.member or request.table.member(change.member), "There is no such person at this table.")
    return _seated(request.table, seat_named(request, change.seat), change.member)


def dismiss(request: Request, change: Dismiss) -> Step[Table]:
    table, member = request.table, request.table.member(change.member)
    if member is None:
        raise Late("That person is no longer at this table.")
    require(member.id != table.host, "The host cannot be removed.")
    return request.step(
        note("table_dismissed", name=member.name),
        members=tuple(other for other in table.members if other is not member),
        away=tuple(seat for seat in table.away if seat not in member.seats),
        returns=tuple(asked for asked in table.returns if asked.member != member.id),
    )


def join(request: Request, command: Join) -> Step[Table]:
    table = request.table
    require(not table.locked or command.member == table.host, LOCKED)
    if table.member(command.member):
        raise Late("You have already joined this table.")
    name = " ".join("".join(c if c >= " " else " " for c in command.name).split())
    require(name, "Type your name, so that the others know who you are.")
    require(name.casefold() not in (GM_NAME.casefold(), BOT_NAME.casefold()), f"“{name}” is taken. Pick another name.")
    for namesake in (member.name for member in table.members if member.name.casefold() == name.casefold()):
        raise Refusal(
            f"Someone here is already called {namesake}. If that is you, click “I am {namesake}”. "
            "Otherwise pick another name."
        )
    require(len(table.members) < MAX_MEMBERS, f"A table holds at most {MAX_MEMBERS} people.")
    table = replace(table, members=(*table.members, Member(command.member, name)))
    table = replace(table, returns=tuple(asked for asked in table.returns if asked.newcomer != command.member))
    if command.seat:
        return _seated(table, _free_seat(request, command.seat), command.member)
    return Step(table, (note("table_joined", name=name),))


def change_seat(request: Request, command: Sit | Stand) -> Step[Table]:
    table, member = request.table, request.table.member(request.who.member)
    if member is None:
        raise NotYours("Only someone who joined by an invite can change seats.")
    if isinstance(command, Sit):
        ask = f"Ask the {'host' if table.host else 'GM'} to give it to you."
        require(request.who.manages or not table.locked, f"The table is locked, and so are its seats. {ask}")
        under_way = not (request.status.preparing or request.status.over)
        playing = any(seat.id in member.seats and not seat.benched for seat in player_seats(table, request.game))
        require(not (playing and request.game.rules.rivals and under_way), f"That side is playing against you. {ask}")
        return _seated(table, _free_seat(request, command.seat), member.id)
    require(command.seat in member.seats, "That is not your seat.")
    return _seated(table, seat_named(request, command.seat), "")


def seat_named(request: Request, seat_id: str) -> Seat:
    for seat in player_seats(request.table, request.game):
        if seat.id == seat_id:
            return seat
    raise Refusal("There is no such seat.")


def _free_seat(request: Request, seat_id: str) -> Seat:
    table, seat = request.table, seat_named(request, seat_id)
    if seat.id in table.players:
        raise Late(f"{table.players[seat.id]} has taken {seat.name}. Pick another seat.")
    require(not seat.benched, f"{seat.name} is on the bench. Ask the GM to bring them in.")
    return seat


def _seated(table: Table, seat: Seat, member_id: str) -> Step[Table]:
    """Gives the seat to this member, or to nobody."""
    members = tuple(
        replace(m, seats=tuple(s for s in m.seats if s != seat.id) + ((seat.id,) if m.id == member_id else ()))
        for m in table.members
    )
    away, bots = (tuple(other for other in marked if other != seat.id) for marked in (table.away, table.bots))
    table = replace(table, members=members, away=away, bots=bots)
    return Step(table, (note("table_seated", name=table.players.get(seat.id, ""), seat=seat.name),))
