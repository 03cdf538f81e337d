"""Who may make a change. A GM may. With no GM the host manages the seats, and the rest takes the opponent's consent.

A player at a GM's table may ask for a change to a roll, and the GM then answers as an opponent would.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile

import msgspec

from engine.core.contract import Game
from engine.core.data import Change, Command
from engine.core.dice.adjustments import Adjustment
from engine.core.dice.sources import SeededDice
from engine.core.errors import Late, NotYours, Refusal, require
from engine.core.game.changes import AddPiece
from engine.core.game.events import Event
from engine.core.game.refusals import Refused
from engine.core.game.steps import Step
from engine.core.game.viewer import PUBLIC
from engine.core.messages import Words, _
from engine.core.reading import read_command
from webapp.storage.store import as_json
from webapp.tables import fog, log, scene_list
from webapp.tables.access import AS_GM
from webapp.tables.commands.dice import AdjustRoll, PastRollChange, RollAgain, RollChange, WithdrawAdjustment
from webapp.tables.commands.fight import Recruit, SetPace
from webapp.tables.commands.history import Export, ForgetPoint, MarkPoint, StrikeFromChronicle
from webapp.tables.commands.kinds import ForTheHost
from webapp.tables.commands.people import Assign, Lock, RemoveMember, RenameTable, SetAddress
from webapp.tables.commands.post import SetByPost
from webapp.tables.commands.proposals import Consent, Propose
from webapp.tables.commands.scenes import DeleteScene, NextGame, SceneEdit, ShowScene
from webapp.tables.events import (
    FightLeft,
    LimitsBroken,
    ProposalAnswered,
    ProposalOutdated,
    Proposed,
    Undone,
    is_of_the_table,
    undone_to,
)
from webapp.tables.handlers import next_game, physical_dice, waiting_fights
from webapp.tables.parts.journal import MapPoint
from webapp.tables.parts.proposals import Proposal
from webapp.tables.request import Handler, Request, public_status, step_to
from webapp.tables.table import Table
from webapp.tables.views import seen_by

_MAX_UNDONE_LISTED = 200


def authorised(request: Request, command: Command) -> tuple[Request, Command]:
    """A step of the pipeline. It refuses a change, lets it through, or turns it into a proposal."""
    table, who = request.table, request.who
    if not isinstance(command, Change) or who == AS_GM or (table.has_gm and who.viewer.gm):
        return request, command
    if _is_own_bonus(request, command):
        return request, command
    if isinstance(command, PastRollChange) and command.secret:
        raise NotYours(_("Only a GM can change a secret roll."))
    if table.has_gm:
        if not (isinstance(command, RollChange) and who.viewer.seats):
            raise NotYours(Refused.gm_only)
        return request, Propose(command)
    _check_player_may_ask(request, command)
    if table.people.opponents(who.member) and _touches_play(request, command):
        return request, Propose(command)
    return replace(request, who=AS_GM), command


def _is_own_bonus(request: Request, change: Change) -> bool:
    """Where a game has bonus dice, a player adds them to their own rolls, and takes them off, without asking."""
    table, game = request.table, request.game
    meant: AdjustRoll | Adjustment | None = change if isinstance(change, AdjustRoll) else None
    if isinstance(change, WithdrawAdjustment):
        meant = next((each for each in table.dice.waiting_adjustments if each.id == change.adjustment), None)
    if meant is None or meant.dice <= 0 or meant.modifier:
        return False
    kind = game.rules.roll_kinds.get(meant.kind)
    # Only one in view, or the answer could tell that a hidden piece exists.
    owners = game.rules.owners(seen_by(PUBLIC, table, game).view)
    return bool(kind and kind.bonus_dice) and owners.get(meant.whose) in request.who.viewer.seats


def without_outdated(before: Table, step: Step[Table], game: Game) -> Step[Table]:
    """A step of the pipeline. Consent is to the table as it was shown, so it ends when play moves on."""
    table, proposal = step.state, step.state.proposals.open
    moved_on = table.game is not before.game or table.dice.pending is not before.dice.pending
    if moved_on and table.export_needs_consent:
        table = table.with_history(exported=0)
    if proposal is None or proposal is not before.proposals.open:
        return Step(table, step.events)
    moved_on = moved_on or table.scene.stage != before.scene.stage
    if (moved_on and not _is_waiver_in_time(proposal, table, game)) or _seats_moved(before, table):
        return step_to(table.with_proposals(open=None), *step.events, ProposalOutdated(proposal.name))
    return Step(table, step.events)


def propose(request: Request, command: Propose, handle: Handler) -> Step[Table]:
    table, who = request.table, request.who
    require(
        table.proposals.open is None,
        _("Another change is waiting for an answer. It must be answered or withdrawn first."),
    )
    # It is tried out with the GM's knowledge, so even its refusal could tell of an unseen piece.
    is_of_the_pieces = isinstance(command.change, (Recruit, *request.game.gm.changes))
    require(
        not (is_of_the_pieces and fog.hiding_share(request.game, seen_by(PUBLIC, table, request.game).view)),
        _("Under fog, only a GM can change the game by hand."),
    )
    proposal = _described(request, command.change, handle, table.proposals.count + 1, who.viewer.person, who.name)
    facts = proposal.event.facts | proposal.event.names
    logged = Proposed(who.name, table.fight.ruleset, proposal.event.kind, facts, proposal.undone_count)
    return step_to(table.with_proposals(open=proposal, count=proposal.id), logged)


def answer(request: Request, command: Consent, handle: Handler) -> Step[Table]:
    table, who, proposal = request.table, request.who, request.table.proposals.open
    if proposal is None or proposal.id != command.proposal:
        raise Late(_("That proposal is no longer open."))
    own = table.was_proposed_by(who.viewer)
    if not (table.awaits_consent_of(who.viewer) or (own and not command.agree)):
        raise NotYours(_("That is for the GM to answer.") if table.has_gm else _("That is for the opponent to answer."))
    answered, table = ProposalAnswered(who.name, command.agree, own), table.with_proposals(open=None)
    if not command.agree:
        return step_to(table, answered)
    change = read_command(proposal.change, request.commands)
    request = replace(request, table=table, who=AS_GM)
    if not _is_as_shown(request, change, handle, proposal):
        return step_to(table, ProposalOutdated(proposal.name))
    try:
        step = handle(request, change)
    except physical_dice.RollNeeded as needed:
        # The change is agreed, and it alone is run again once the dice are typed.
        step = physical_dice.wait_for(request, change, needed)
    return step_to(step.state, answered, *step.events)


def _check_player_may_ask(request: Request, change: Change) -> None:
    people, who = request.table.people, request.who
    if change.needs_gm or (isinstance(change, AddPiece | Recruit) and change.hidden):
        raise NotYours(_("That takes a GM, and this table has none."))
    if isinstance(change, ForTheHost) and not who.manages:
        raise NotYours(_("Only the host can do that."))
    if not (who.manages or who.viewer.seats):
        raise NotYours(_("Only a player can propose a change."))
    if isinstance(change, Export):
        is_alone = all(member.id == who.member for member in people.members)
        require(
            is_alone or people.opponents(who.member),
            _("An export needs your opponent’s consent, so they must be in their seat."),
        )


def _touches_play(request: Request, change: Change) -> bool:
    if isinstance(change, RemoveMember) and change.member not in request.table.people.opponents(request.who.member):
        return False
    if isinstance(change, SceneEdit | ShowScene):
        if _drops_a_fight(request, change):
            return True
        if isinstance(change, SceneEdit) or not request.table.in_play:
            return False
    if isinstance(change, Assign | RemoveMember | NextGame | ShowScene | SetByPost):
        return _opponent_has_begun(request) if request.status.preparing else not request.status.over
    return not isinstance(
        change, RenameTable | SetAddress | SetPace | Lock | MarkPoint | ForgetPoint | StrikeFromChronicle
    )


def _drops_a_fight(request: Request, change: Change) -> bool:
    if isinstance(change, DeleteScene) or (isinstance(change, ShowScene) and change.again):
        return waiting_fights.is_unfinished(request, scene_list.scene_named(request.table, request.game, change.scene))
    return False


def _opponent_has_begun(request: Request) -> bool:
    """They have brought or placed something. Until then the host is free to unseat an uninvited guest."""
    people = request.table.people
    names = [member.name for member in people.members if member.id in people.opponents(request.who.member)]
    this_fight = takewhile(lambda entry: entry.seq > request.table.fight.began, request.entries())
    # A secret placement logs nothing.
    moves = (entry for entry in this_fight if not (entry.events and all(map(is_of_the_table, entry.events))))
    return any(entry.author in names for entry in moves)


def _is_waiver_in_time(proposal: Proposal, table: Table, game: Game) -> bool:
    """A waiver is about one army alone, so it stays open while the opponent brings and places theirs."""
    return proposal.event.is_a(LimitsBroken) and public_status(table, game).preparing


def _seats_moved(before: Table, after: Table) -> bool:
    someone_left = any(not after.people.member(member.id) for member in before.people.members)
    return someone_left or before.people.players != after.people.players


def _described(
    request: Request, change: Change, handle: Handler, proposal_id: int, member: str, name: Words
) -> Proposal:
    # Tried with dice of its own and with nobody's orders, so that it shows neither the next real roll nor a plan.
    table = request.table.with_game(request.game.rules.without_choices_ahead(request.table.game))
    trial = handle(replace(request, table=table, who=AS_GM, dice=SeededDice(b"")), change)
    events = trial.events
    if isinstance(change, NextGame):
        events = (next_game.announcement(request, change, trial.state), *events)
    if isinstance(change, ShowScene):
        # The scene that would be shown says more than that the fight would be left.
        events = tuple(each for each in events if not each.is_a(FightLeft)) or events
    require(events, _("That would change nothing."))
    first, *rest = (event.seen_by(PUBLIC) for event in events)
    if first is None:
        raise NotYours(_("With no GM, nothing can be changed in secret."))

    def is_certain(event: Event) -> bool:
        return not (event.dice or request.game.rules.discloses(request.table.game, [event]))

    following = [event for event in rest if event and not event.is_a(Undone)]
    rolls_again = isinstance(change, RollAgain)
    certain = () if rolls_again else tuple(takewhile(is_certain, following))
    undone = _undone_by(request, events)
    return Proposal(
        proposal_id,
        member,
        name,
        msgspec.to_builtins(change),
        first,
        consequences=certain,
        open_ended=rolls_again or len(certain) < len(following),
        undone=tuple(reversed(undone[:_MAX_UNDONE_LISTED])),
        undone_count=len(undone),
        sketch=() if rolls_again else _sketch(request, trial),
    )


def _undone_by(request: Request, events: Iterable[Event]) -> list[Event]:
    """Newest first."""
    seq = undone_to(events)
    if seq is None:
        return []
    return [seen for event in log.standing_events(request.entries(), seq) if (seen := event.seen_by(PUBLIC))]


def _sketch(request: Request, trial: Step[Table]) -> tuple[tuple[MapPoint, ...], ...]:
    game, before, after = request.game, request.table, trial.state
    # What the trial's dice moved is not what the real ones would, and another game has another map.
    if after.fight.began != before.fight.began or any(event.dice for event in trial.events):
        return ()
    return tuple(game.ui.sketch(game.rules.view(before.game, PUBLIC), game.rules.view(after.game, PUBLIC)))


def _is_as_shown(request: Request, change: Command, handle: Handler, shown: Proposal) -> bool:
    """It may have waited through an upgrade of the server."""
    assert isinstance(change, Change)
    try:
        now = _described(request, change, handle, shown.id, shown.member, shown.name)
    except Refusal:
        return False
    return as_json(now.event) == as_json(shown.event)
