"""Coming back to a table as a member whom this browser is not known to be."""

from msgspec.structs import replace

from engine.core.errors import Late, NotYours, require
from engine.core.game.steps import Step
from engine.core.messages import _
from webapp.tables.access import NO_LONGER_HERE, returns_to_answer
from webapp.tables.commands.people import AnswerReturn, AskToReturn, Claim, WithdrawReturn
from webapp.tables.events import ReturnAnswered, ReturnAsked, Returned, ReturnWithdrawn
from webapp.tables.parts.people import Member, ReturnRequest
from webapp.tables.request import Request, step_to
from webapp.tables.table import Table


def ask(request: Request, command: AskToReturn) -> Step[Table]:
    table, member = request.table, _member(request.table, command.member)
    require(
        table.has_gm or table.people.approvers(member.id),
        _(
            "Nobody else is here to say that you are {name}. Open your own link, or ask whoever runs the server.",
            name=member.name,
        ),
    )
    others = [each for each in table.people.returns if each.member != member.id and each.newcomer != command.newcomer]
    asked = ReturnRequest(request.next_seq, member.id, command.newcomer)
    return step_to(table.with_people(returns=(*others, asked)), ReturnAsked(member.name))


def withdraw(request: Request, command: WithdrawReturn) -> Step[Table]:
    table, returns = request.table, request.table.people.returns
    own = [asked for asked in returns if asked.newcomer == command.newcomer]
    others = tuple(asked for asked in returns if asked not in own)
    logged = [ReturnWithdrawn(_member(table, asked.member).name) for asked in own]
    return step_to(table.with_people(returns=others), *logged)


def answer(request: Request, command: AnswerReturn) -> Step[Table]:
    table, who, returns = request.table, request.who, request.table.people.returns
    asked = next((asked for asked in returns if asked.id == command.request and not asked.agreed), None)
    if asked is None:
        raise Late(_("That request has already been answered."))
    if asked not in returns_to_answer(table, who):
        raise NotYours(_("That is for the GM to answer.") if table.has_gm else _("That is for the opponent to answer."))
    left = tuple(other for other in returns if other != asked)
    if command.agree:
        left = (*left, replace(asked, agreed=True, by_member=who.member == asked.member))
    logged = ReturnAnswered(_member(table, asked.member).name, who.name, command.agree)
    return step_to(table.with_people(returns=left), logged)


def claim(request: Request, command: Claim) -> Step[Table]:
    people, member = request.table.people, _member(request.table, command.member)
    approved = people.approved_for(command.newcomer)
    if member.id not in people.unclaimed and not (approved and approved.member == member.id):
        raise Late(_("Someone has already come back as that person."))
    table = request.table.with_people(
        unclaimed=tuple(other for other in people.unclaimed if other != member.id),
        returns=tuple(asked for asked in people.returns if asked.member != member.id),
        host=member.id if people.host == command.newcomer else people.host,
    )
    return step_to(table, Returned(member.name))


def _member(table: Table, member_id: str) -> Member:
    if member := table.people.member(member_id):
        return member
    raise Late(NO_LONGER_HERE)
