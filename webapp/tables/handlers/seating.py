"""Joining a table, and who holds its seats."""

from msgspec.structs import replace

from engine.core.errors import Late, NotYours, Refusal, require
from engine.core.game.steps import Step
from engine.core.game.viewer import Seat
from engine.core.messages import _, joined
from webapp.common.names import RESERVED
from webapp.i18n import chat_words
from webapp.tables.access import NO_LONGER_HERE
from webapp.tables.commands.people import Assign, Join, RemoveMember, SetName, Sit, Stand
from webapp.tables.events import Joined, MemberRemoved, NameChanged, Seated
from webapp.tables.parts.people import Member
from webapp.tables.request import Request, step_to
from webapp.tables.seats import player_seat, player_seats, without
from webapp.tables.table import Table

MAX_MEMBERS = 100
LOCKED = _("This table is locked, so nobody new can join. Ask whoever invited you to unlock it.")


def join(request: Request, command: Join) -> Step[Table]:
    people = request.table.people
    require(not people.locked or command.member == people.host, LOCKED)
    if people.member(command.member):
        raise Late(_("You have already joined this table."))
    name = _free_name(request.table, command.name)
    require(len(people.members) < MAX_MEMBERS, _("A table holds at most {limit} people.", limit=MAX_MEMBERS))
    table = request.table.with_people(
        members=(*people.members, Member(command.member, name)),
        returns=tuple(asked for asked in people.returns if asked.newcomer != command.member),
    )
    if command.seat:
        return give_seat(table, _free_seat(request, command.seat), command.member)
    return step_to(table, Joined(name))


def set_name(request: Request, command: SetName) -> Step[Table]:
    if request.who.viewer.gm:
        return _name_the_gm(request.table, command.name)
    people = request.table.people
    member = people.member(request.who.member)
    if member is None:
        raise NotYours(_("Only someone who joined by an invite has a name to change."))
    name = _members_name(request.table, command.name)
    require(name != member.name, _("That is your name already."))
    namesake = _called(request.table, name)
    require(namesake in (None, member), _("“{name}” is taken. Pick another name.", name=name))
    members = tuple(replace(each, name=name) if each is member else each for each in people.members)
    return step_to(request.table.with_people(members=members), NameChanged(member.name, name))


def _name_the_gm(table: Table, typed: str) -> Step[Table]:
    """Typing “GM” gives the name up."""
    is_plain = typed.strip().casefold() in {word.casefold() for word in ("GM", *chat_words.names_for_the_gm())}
    name = "" if is_plain else _usable_name(typed)
    require(not _called(table, name), _("“{name}” is taken. Pick another name.", name=name))
    require(name != table.people.gm_name, _("That is your name already."))
    named = table.with_people(gm_name=name)
    return step_to(named, NameChanged(table.people.gm_shown_as, named.people.gm_shown_as))


def sit(request: Request, command: Sit) -> Step[Table]:
    table, member, status = request.table, _sender(request), request.status
    ask = _("Ask the GM to give it to you.") if table.has_gm else _("Ask the host to give it to you.")
    if table.people.locked and not request.who.manages:
        raise Refusal(joined(" ", (_("The table is locked, and so are its seats."), ask)))
    is_playing = any(seat.id in member.seats and not seat.benched for seat in player_seats(table, request.game))
    if is_playing and request.game.rules.rivals and not (status.preparing or status.over):
        raise Refusal(joined(" ", (_("That side is playing against you."), ask)))
    return give_seat(table, _free_seat(request, command.seat), member.id)


def stand(request: Request, command: Stand) -> Step[Table]:
    require(command.seat in _sender(request).seats, _("That is not your seat."))
    return give_seat(request.table, player_seat(request.table, request.game, command.seat), "")


def assign(request: Request, change: Assign) -> Step[Table]:
    table = request.table
    require(not change.member or table.people.member(change.member), _("There is no such person at this table."))
    return give_seat(table, player_seat(table, request.game, change.seat), change.member)


def remove_member(request: Request, change: RemoveMember) -> Step[Table]:
    people = request.table.people
    member = people.member(change.member)
    if member is None:
        raise Late(NO_LONGER_HERE)
    require(member.id != people.host, _("The host cannot be removed."))
    table = request.table.with_people(
        members=tuple(other for other in people.members if other is not member),
        away=without(people.away, *member.seats),
        returns=tuple(asked for asked in people.returns if asked.member != member.id),
    )
    table = table.with_dice(saved_rolls=tuple(roll for roll in table.dice.saved_rolls if roll.person != member.id))
    return step_to(table, MemberRemoved(member.name))


def _sender(request: Request) -> Member:
    if member := request.table.people.member(request.who.member):
        return member
    raise NotYours(_("Only someone who joined by an invite can change seats."))


def _usable_name(typed: str) -> str:
    printable = "".join(character if character >= " " else " " for character in typed)
    name = " ".join(printable.split())
    require(name, _("Type your name, so that the others know who you are."))
    # As exports spell them, and as this person reads them.
    reserved = {str(each).casefold() for each in (*RESERVED.keys(), *RESERVED.values())}
    require(name.casefold() not in reserved, _("“{name}” is taken. Pick another name.", name=name))
    return name


def _members_name(table: Table, typed: str) -> str:
    name = _usable_name(typed)
    require(name.casefold() != table.people.gm_name.casefold(), _("“{name}” is taken. Pick another name.", name=name))
    return name


def _called(table: Table, name: str) -> Member | None:
    return next((member for member in table.people.members if str(member.name).casefold() == name.casefold()), None)


def _free_name(table: Table, typed: str) -> str:
    name = _members_name(table, typed)
    if member := _called(table, name):
        raise Refusal(
            _(
                "Someone here is already called {name}. If that is you, click “I am {name}”. "
                "Otherwise pick another name.",
                name=member.name,
            )
        )
    return name


def _free_seat(request: Request, seat_id: str) -> Seat:
    seat = player_seat(request.table, request.game, seat_id)
    if player := request.table.people.players.get(seat.id):
        raise Late(_("{player} has taken {seat}. Pick another seat.", player=player, seat=seat.name))
    require(not seat.benched, _("{seat} is on the bench. Ask the GM to bring them in.", seat=seat.name))
    return seat


def give_seat(table: Table, seat: Seat, member_id: str) -> Step[Table]:
    """To this member, or to nobody."""
    people, members = table.people, []
    for member in people.members:
        others = without(member.seats, seat.id)
        members.append(replace(member, seats=(*others, seat.id) if member.id == member_id else others))
    table = table.with_people(
        members=tuple(members), away=without(people.away, seat.id), bots=without(people.bots, seat.id)
    )
    return step_to(table, Seated(table.people.players.get(seat.id, ""), seat.name))
