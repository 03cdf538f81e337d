"""Coming back to a table as a member whom this browser is not known to be."""

from msgspec.structs import replace

from engine.core.errors import Late, NotYours, require
from engine.core.game.events import note
from engine.core.game.steps import Step
from webapp.tables.access import GM_NAME, Participant
from webapp.tables.commands import AnswerReturn, AskToReturn, Claim, WithdrawReturn
from webapp.tables.request import Request
from webapp.tables.table import Member, Return, Table


def judges(table: Table, member_id: str) -> list[Member]:
    """Those who can let someone in as this member, where there is no GM to do it."""
    return [other for other in table.members if other.id != member_id and (other.seats or other.id == table.host)]


def judges_named(table: Table, member_id: str) -> list[str]:
    return [judge.name for judge in judges(table, member_id)] if table.host else [f"the {GM_NAME}"]


def to_answer(table: Table, who: Participant) -> list[Return]:
    """The member is asked too, so that they can turn away someone who only says that they are them."""
    return [
        asked
        for asked in table.returns
        if not asked.agreed and (who.viewer.gm or who.member == asked.member or _is_judge(table, who, asked))
    ]


def _is_judge(table: Table, who: Participant, asked: Return) -> bool:
    return bool(table.host) and any(judge.id == who.member for judge in judges(table, asked.member))


def ask(request: Request, command: AskToReturn) -> Step[Table]:
    table, member = request.table, _member(request.table, command.member)
    require(
        judges_named(table, member.id),
        f"Nobody else is here to say that you are {member.name}. Open your own link, or ask whoever runs the server.",
    )
    others = (asked for asked in table.returns if member.id != asked.member and command.newcomer != asked.newcomer)
    asked = Return(request.seq + 1, member.id, command.newcomer)
    return request.step(note("table_return_asked", name=member.name), returns=(*others, asked))


def withdraw(request: Request, command: WithdrawReturn) -> Step[Table]:
    table = request.table
    own = [asked for asked in table.returns if asked.newcomer == command.newcomer]
    events = (note("table_return_withdrawn", name=_member(table, asked.member).name) for asked in own)
    return request.step(*events, returns=tuple(asked for asked in table.returns if asked not in own))


def answer(request: Request, command: AnswerReturn) -> Step[Table]:
    table = request.table
    asked = next((asked for asked in table.returns if asked.id == command.request and not asked.agreed), None)
    if asked is None:
        raise Late("That request has already been answered.")
    if asked not in to_answer(table, request.who):
        raise NotYours(f"That is for the {'opponent' if table.host else GM_NAME} to answer.")
    name, by = _member(table, asked.member).name, request.who.name
    others = tuple(other for other in table.returns if other != asked)
    returns = (*others, replace(asked, agreed=True)) if command.agree else others
    return request.step(note("table_return_answered", name=name, by=by, agree=command.agree), returns=returns)


def claim(request: Request, command: Claim) -> Step[Table]:
    table, member = request.table, _member(request.table, command.member)
    if member.id not in (*table.unclaimed, *let_in_as(table, command.newcomer)):
        raise Late("Someone has already come back as that person.")
    return request.step(
        note("table_returned", name=member.name),
        unclaimed=tuple(other for other in table.unclaimed if other != member.id),
        returns=tuple(asked for asked in table.returns if asked.member != member.id),
        host=member.id if table.host == command.newcomer else table.host,
    )


def let_in_as(table: Table, newcomer: str) -> list[str]:
    return [asked.member for asked in table.returns if asked.agreed and asked.newcomer == newcomer]


def _member(table: Table, member_id: str) -> Member:
    if member := table.member(member_id):
        return member
    raise Late("That person is no longer at this table.")
