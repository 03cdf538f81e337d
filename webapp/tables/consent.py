"""A table with no GM. Its host manages the seats, and what a GM could change takes the opponent's consent."""

import msgspec
from msgspec.structs import replace

from engine.core.contract import AnyRuleset
from engine.core.data import Change, Command
from engine.core.dice import Dice, SeededDice
from engine.core.errors import Late, NotYours, require
from engine.core.notes import note
from engine.core.reading import read_command
from engine.core.steps import Step
from engine.core.viewer import GM, PUBLIC
from webapp.tables import commands
from webapp.tables.access import Standpoint
from webapp.tables.commands import TABLE_COMMANDS, Assign, Consent, NextGame, SetAddress
from webapp.tables.table import Proposal, Table

_AGREED = Standpoint("gm", GM)


def perform(table: Table, rules: AnyRuleset, who: Standpoint, command: Command, dice: Dice) -> Step[Table]:
    if isinstance(command, Consent):
        return _answer(table, rules, who, command, dice)
    if not (table.host and isinstance(command, Change)):
        return commands.perform(table, rules, who, command, dice)
    if isinstance(command, TABLE_COMMANDS) and not who.manages:
        raise NotYours("Only the host can do that.")
    if not (who.manages or who.viewer.seats):
        raise NotYours("Only a player can propose a change.")
    if opponents(table, who.member) and _touches_play(table, rules, command):
        return _propose(table, rules, who, command)
    return commands.perform(table, rules, _AGREED, command, dice)


def opponents(table: Table, member_id: str) -> list[str]:
    return [member.id for member in table.members if member.seats and member.id != member_id]


def _touches_play(table: Table, rules: AnyRuleset, change: Change) -> bool:
    status = rules.status(rules.view(table.game, PUBLIC))
    if isinstance(change, Assign | NextGame):
        return not (status.preparing or status.over)
    return not isinstance(change, SetAddress)


def _propose(table: Table, rules: AnyRuleset, who: Standpoint, change: Change) -> Step[Table]:
    require(table.proposal is None, "Another change is waiting for an answer. It must be answered or withdrawn first.")
    # Tried with dice of its own, so that it can be refused or described without showing the next real roll.
    described = commands.perform(table, rules, _AGREED, change, SeededDice(b"")).notes[0].seen_by(PUBLIC)
    if described is None:
        raise NotYours("With no GM, nothing can be changed in secret.")
    proposal = Proposal(table.proposals + 1, who.member, who.name, msgspec.to_builtins(change), described)
    table = replace(table, proposal=proposal, proposals=proposal.id)
    return Step(
        table, (note("table_proposed", name=who.name, ruleset=rules.id, kind_of=described.kind, facts=described.facts),)
    )


def _answer(table: Table, rules: AnyRuleset, who: Standpoint, answer: Consent, dice: Dice) -> Step[Table]:
    proposal = table.proposal
    if proposal is None or proposal.id != answer.proposal:
        raise Late("That proposal is no longer open.")
    own = who.member == proposal.member
    if not (who.member in opponents(table, proposal.member) or (own and not answer.agree)):
        raise NotYours("That is for the opponent to answer.")
    table, answered = replace(table, proposal=None), note("table_consent", name=who.name, agree=answer.agree, own=own)
    if not answer.agree:
        return Step(table, (answered,))
    change = read_command(proposal.change, (*TABLE_COMMANDS, *rules.changes))
    step = commands.perform(table, rules, _AGREED, change, dice)
    return Step(step.state, (answered, *step.notes))
