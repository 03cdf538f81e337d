"""A table with no GM. Its host manages the seats, and what a GM could change takes the opponent's consent."""

from dataclasses import replace as with_fields

import msgspec
from msgspec.structs import replace

from engine.core.data import Change, Command
from engine.core.dice import SeededDice
from engine.core.errors import Late, NotYours, require
from engine.core.ledger import AddPiece
from engine.core.notes import note
from engine.core.reading import read_command
from engine.core.steps import Step
from engine.core.viewer import GM, PUBLIC
from webapp.tables import commands as c
from webapp.tables import dispatch
from webapp.tables.access import Standpoint
from webapp.tables.request import Request
from webapp.tables.table import Proposal, Table

_AGREED = Standpoint("gm", GM)


def perform(request: Request, command: Command) -> Step[Table]:
    table, who = request.table, request.who
    if isinstance(command, c.Consent):
        return _answer(request, command)
    if not (table.host and isinstance(command, Change)):
        return dispatch.perform(request, command)
    if command.needs_gm or (isinstance(command, AddPiece | c.Recruit) and command.hidden):
        raise NotYours("That takes a GM, and this table has none.")
    if isinstance(command, c.ForTheHost) and not who.manages:
        raise NotYours("Only the host can do that.")
    if not (who.manages or who.viewer.seats):
        raise NotYours("Only a player can propose a change.")
    alone = all(member.id == who.member for member in table.members)
    require(
        alone or opponents(table, who.member) or not isinstance(command, c.Export),
        "An export needs your opponent’s consent, so they must be in their seat.",
    )
    if opponents(table, who.member) and _touches_play(request, command):
        return _propose(request, command)
    return dispatch.perform(with_fields(request, who=_AGREED), command)


def opponents(table: Table, member_id: str) -> list[str]:
    return [member.id for member in table.members if member.seats and member.id != member_id]


def is_asked(table: Table, member_id: str) -> bool:
    return table.proposal is not None and member_id in opponents(table, table.proposal.member)


def _touches_play(request: Request, change: Change) -> bool:
    if isinstance(change, c.Dismiss) and change.member not in opponents(request.table, request.who.member):
        return False
    if isinstance(change, c.Assign | c.Dismiss | c.NextGame):
        return not (request.status.preparing or request.status.over)
    return not isinstance(change, c.SetAddress | c.SetPace | c.Lock | c.MarkPoint | c.ForgetPoint)


def _propose(request: Request, change: Change) -> Step[Table]:
    table, who = request.table, request.who
    require(table.proposal is None, "Another change is waiting for an answer. It must be answered or withdrawn first.")
    # Tried with dice of its own, so that it can be refused or described without showing the next real roll.
    tried = dispatch.perform(with_fields(request, who=_AGREED, dice=SeededDice(b"")), change)
    described = tried.notes[0].seen_by(PUBLIC)
    if described is None:
        raise NotYours("With no GM, nothing can be changed in secret.")
    proposal = Proposal(table.proposals + 1, who.member, who.name, msgspec.to_builtins(change), described)
    told = note("table_proposed", name=who.name, ruleset=table.ruleset, kind_of=described.kind, facts=described.facts)
    return request.step(told, proposal=proposal, proposals=proposal.id)


def _answer(request: Request, answer: c.Consent) -> Step[Table]:
    table, who, proposal = request.table, request.who, request.table.proposal
    if proposal is None or proposal.id != answer.proposal:
        raise Late("That proposal is no longer open.")
    own = who.member == proposal.member
    if not (is_asked(table, who.member) or (own and not answer.agree)):
        raise NotYours("That is for the opponent to answer.")
    answered = note("table_consent", name=who.name, agree=answer.agree, own=own)
    if not answer.agree:
        return request.step(answered, proposal=None)
    change = read_command(proposal.change, (*c.TABLE_COMMANDS, *request.rules.changes))
    step = dispatch.perform(with_fields(request, table=replace(table, proposal=None), who=_AGREED), change)
    return Step(step.state, (answered, *step.notes))
