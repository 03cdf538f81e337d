"""What can be asked of a table, whatever its game, and the way from any command to its result."""

from msgspec.structs import replace

from engine.core.contract import AnyRuleset
from engine.core.data import Change, Command, Name, Reference, Speech, Text
from engine.core.dice import Dice
from engine.core.errors import Late, NotYours, Refusal, require
from engine.core.notes import note
from engine.core.steps import Step
from engine.core.viewer import PUBLIC, Seat
from webapp import addresses
from webapp.tables.access import GM_NAME, Standpoint
from webapp.tables.table import Member, Table

MOST_MEMBERS = 100


class Say(Command, frozen=True, tag="say"):
    text: Speech


class Join(Command, frozen=True, tag="join"):
    """Comes only from the page that an invite opens, so it is not among `TABLE_COMMANDS`."""

    member: str
    name: Name
    seat: Reference = ""


class Sit(Command, frozen=True, tag="sit"):
    seat: Reference


class Stand(Command, frozen=True, tag="stand"):
    seat: Reference


class Consent(Command, frozen=True, tag="consent"):
    proposal: int
    agree: bool


class Assign(Change, frozen=True, tag="assign"):
    seat: Reference
    member: Reference = ""


class SetAddress(Change, frozen=True, tag="address"):
    address: Text


class NextGame(Change, frozen=True, tag="next_game"):
    scenario: Reference


TABLE_COMMANDS: tuple[type[Command], ...] = (Say, Sit, Stand, Consent, Assign, SetAddress, NextGame)


def perform(table: Table, rules: AnyRuleset, who: Standpoint, command: Command, dice: Dice) -> Step[Table]:
    if isinstance(command, Change) and not who.viewer.gm:
        raise NotYours("Only the GM can do that.")
    match command:
        case Say():
            return Step(table, (note("table_said", text=command.text.strip()),))
        case Join():
            return _join(table, rules, command)
        case Sit() | Stand():
            return _change_seat(table, rules, who, command)
        case Assign():
            require(not command.member or table.member(command.member), "There is no such person at this table.")
            return _seated(table, _seat(table, rules, command.seat), command.member)
        case SetAddress():
            return Step(replace(table, address=addresses.clean(command.address)), ())
        case NextGame():
            return _next_game(table, rules, command.scenario, dice)
        case Change():
            step = rules.override(table.game, command, dice)
        case _:
            step = rules.play(table.game, who.viewer, command, dice)
    return Step(replace(table, game=step.state), step.notes)


def player_seats(table: Table, rules: AnyRuleset) -> list[Seat]:
    return [seat for seat in rules.seats(rules.view(table.game, PUBLIC)) if not seat.gm_only]


def _next_game(table: Table, rules: AnyRuleset, scenario: str, dice: Dice) -> Step[Table]:
    require(scenario in rules.samples, "There is no such scenario.")
    step = rules.follow(table.game, rules.samples[scenario], dice)
    # A table that was never given a name of its own goes by its game's.
    named = table.title not in (sample.title for sample in rules.samples.values())
    table = replace(
        table,
        title=table.title if named else rules.samples[scenario].title,
        scenario=scenario,
        game=step.state,
        proposal=None,
    )
    seats = {seat.id for seat in player_seats(table, rules)}
    members = tuple(replace(m, seats=tuple(seat for seat in m.seats if seat in seats)) for m in table.members)
    return Step(replace(table, members=members), step.notes)


def _join(table: Table, rules: AnyRuleset, command: Join) -> Step[Table]:
    if table.member(command.member):
        raise Late("You have already joined this table.")
    name = " ".join("".join(c if c >= " " else " " for c in command.name).split())
    require(name, "Type your name, so that the others know who you are.")
    taken = [GM_NAME, *(member.name for member in table.members)]
    require(
        name.casefold() not in map(str.casefold, taken), f"Someone here is already called {name}. Pick another name."
    )
    require(len(table.members) < MOST_MEMBERS, f"A table holds at most {MOST_MEMBERS} people.")
    table = replace(table, members=(*table.members, Member(command.member, name)))
    if command.seat:
        return _seated(table, _free_seat(table, rules, command.seat), command.member)
    return Step(table, (note("table_joined", name=name),))


def _change_seat(table: Table, rules: AnyRuleset, who: Standpoint, command: Sit | Stand) -> Step[Table]:
    member = table.member(who.member)
    if member is None:
        raise NotYours("Only someone who joined by an invite can change seats.")
    if isinstance(command, Sit):
        return _seated(table, _free_seat(table, rules, command.seat), member.id)
    require(command.seat in member.seats, "That is not your seat.")
    return _seated(table, _seat(table, rules, command.seat), "")


def _seat(table: Table, rules: AnyRuleset, seat_id: str) -> Seat:
    for seat in player_seats(table, rules):
        if seat.id == seat_id:
            return seat
    raise Refusal("There is no such seat.")


def _free_seat(table: Table, rules: AnyRuleset, seat_id: str) -> Seat:
    seat = _seat(table, rules, seat_id)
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
    table = replace(table, members=members)
    return Step(table, (note("table_seated", name=table.players.get(seat.id, ""), seat=seat.name),))
