"""A table with no GM. Its host manages the seats, and what a GM could change takes the opponent's consent."""

from dataclasses import replace as with_fields
from itertools import takewhile
from typing import Any

import msgspec
from msgspec.structs import replace

from engine.core.data import Change, Command
from engine.core.dice.sources import SeededDice
from engine.core.errors import Late, NotYours, Refusal, require
from engine.core.game.changes import AddPiece
from engine.core.game.events import Event, note
from engine.core.game.steps import Step
from engine.core.game.viewer import GM, PUBLIC
from engine.core.reading import read_command
from webapp.storage.store import as_json
from webapp.tables import commands as c
from webapp.tables import dispatch, log, scenes
from webapp.tables.access import Participant
from webapp.tables.request import Request
from webapp.tables.table import Proposal, Table

_AGREED = Participant("gm", GM)
_MAX_UNDONE_LISTED = 200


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


def export_needs_consent(table: Table) -> bool:
    return bool(table.host) and len(table.members) > 1


def is_asked(table: Table, member_id: str) -> bool:
    return table.proposal is not None and member_id in opponents(table, table.proposal.member)


def _touches_play(request: Request, change: Change) -> bool:
    if isinstance(change, c.Dismiss) and change.member not in opponents(request.table, request.who.member):
        return False
    if isinstance(change, c.Assign | c.Dismiss | c.NextGame):
        return not (request.status.preparing or request.status.over)
    return not isinstance(change, c.SetAddress | c.SetPace | c.Lock | c.MarkPoint | c.ForgetPoint)


def unless_overtaken(request: Request, step: Step[Table]) -> Step[Table]:
    """Consent is to the table as it was shown. A step that moves play on ends a proposal, and an agreed export."""
    before, table, events = request.table, step.state, step.events
    moved_on = table.game is not before.game or table.throw is not before.throw
    if moved_on and export_needs_consent(table):
        table = replace(table, exported=0)
    if table.proposal and table.proposal is before.proposal and (moved_on or _seats_moved(before, table)):
        events = (*events, note("table_overtaken", name=table.proposal.name))
        table = replace(table, proposal=None)
    return Step(table, events)


def _seats_moved(before: Table, after: Table) -> bool:
    return before.players != after.players or not all(after.member(member.id) for member in before.members)


def _propose(request: Request, change: Change) -> Step[Table]:
    table, who = request.table, request.who
    require(table.proposal is None, "Another change is waiting for an answer. It must be answered or withdrawn first.")
    proposal = _described(request, change, table.proposals + 1, who.member, who.name)
    facts: dict[str, Any] = {
        "kind_of": proposal.note.kind,
        "facts": proposal.note.facts,
        "undone": proposal.undone_count,
    }
    told = note("table_proposed", name=who.name, ruleset=table.ruleset, **facts)
    return request.step(told, proposal=proposal, proposals=proposal.id)


def _described(request: Request, change: Change, proposal_id: int, member: str, name: str) -> Proposal:
    game, state = request.game, request.table.game
    # Tried with dice of its own, so that it can be refused or described without showing the next real roll.
    tried = dispatch.perform(with_fields(request, who=_AGREED, dice=SeededDice(b"")), change)
    headline = [scenes.announcement(request, change, tried.state)] if isinstance(change, c.NextGame) else []
    first, *rest = (told.seen_by(PUBLIC) for told in (*headline, *tried.events))
    if first is None:
        raise NotYours("With no GM, nothing can be changed in secret.")
    following = list(filter(None, rest))
    certain = tuple(takewhile(lambda told: not (told.dice or game.rules.discloses(state, [told])), following))
    open_ended, undone = len(certain) < len(following), list[Event]()
    if first.kind == "table_undone":
        events = log.standing_events(request.entries(), first.facts["to"])
        undone = [seen for event in events if (seen := event.seen_by(PUBLIC))]
    # What the trial's dice moved is not what the real ones would, and another game has another map.
    drawn = tried.state.began == request.table.began and not any(told.dice for told in tried.events)
    sketch = game.ui.sketch(game.rules.view(state, PUBLIC), game.rules.view(tried.state.game, PUBLIC)) if drawn else []
    return Proposal(
        proposal_id,
        member,
        name,
        msgspec.to_builtins(change),
        first,
        consequences=certain,
        open_ended=open_ended,
        undone=tuple(reversed(undone[:_MAX_UNDONE_LISTED])),
        undone_count=len(undone),
        sketch=tuple(sketch),
    )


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
    change = read_command(proposal.change, (*c.TABLE_COMMANDS, *request.game.gm.changes))
    request = with_fields(request, table=replace(table, proposal=None), who=_AGREED)
    if not _is_as_shown(request, change, proposal):
        return request.step(note("table_overtaken", name=proposal.name))
    step = dispatch.perform(request, change)
    return Step(step.state, (answered, *step.events))


def _is_as_shown(request: Request, change: Command, shown: Proposal) -> bool:
    """It may have waited through an upgrade of the server."""
    assert isinstance(change, Change)
    try:
        now = _described(request, change, shown.id, shown.member, shown.name)
    except Refusal:
        return False
    return as_json(now.note) == as_json(shown.note)
