"""The one way in which a table changes.

who is asking → the table's lock → one handler → commit → reply → broadcast

A route, a bot and the timer all send their commands here. Nothing in it knows how a command arrived.
"""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from sqlalchemy import Executable

from engine.core.data import Command
from engine.core.dice.sources import Dice, Roll, SeededDice
from engine.core.errors import Late, NotYours, Refusal
from engine.core.game.events import event
from engine.core.game.status import Status
from engine.core.game.viewer import Viewer
from engine.core.language import ENGLISH, Language, current_language, in_language
from engine.core.messages import Words, _
from webapp.common.names import Names
from webapp.storage.store import Entry, Overtaken, Record, as_json, now
from webapp.tables import adjustments, chronicle, clock, deadlines, own_names, seeds, stored, summaries
from webapp.tables.access import DISPLAY_ONLY_WATCHES, INVITE_ROLE, NEWCOMER, REMOVED_ROLE, Caller, Participant, digest
from webapp.tables.commands.dice import RevealSeed
from webapp.tables.commands.people import Claim, Join, WithdrawReturn
from webapp.tables.commands.post import Remind
from webapp.tables.documents import StepDocuments
from webapp.tables.events import SeedRevealed
from webapp.tables.handlers import consent, dispatch, physical_dice
from webapp.tables.live_table import Commit, LiveTable
from webapp.tables.request import Request, public_status
from webapp.tables.table import Table
from webapp.tables.views import seen_by


def submit(live: LiveTable, caller: Caller, command_id: str, command: Command) -> int:
    """`commit`, and then the broadcast, for a caller with nobody to answer in between."""
    seq = commit(live, caller, command_id, command)
    live.broadcast()
    return seq


def commit(live: LiveTable, caller: Caller, command_id: str, command: Command) -> int:
    """Plays a command once, however often it is sent, and returns the number of its step once that is stored.

    The caller replies, and then has the table broadcast.
    """
    with live.lock:
        return _commit_once(live, caller, digest(caller.id, command_id), command)


def submit_automatic(live: LiveTable, who: Participant, receipt: str, command: Command) -> None:
    """For a bot or the timer. If another server has stored a step meanwhile, the command is dropped."""
    with live.lock:
        try:
            live.commit(prepare(live, who, receipt, command))
        except Overtaken:
            live.catch_up()
    live.broadcast()


def prepare(live: LiveTable, who: Participant, receipt: str, command: Command) -> Commit:
    """Works out all that a command would store, under the table's lock. It changes nothing.

    It runs in English, so that what is stored never depends on the sender's language.
    """
    language = current_language()
    with in_language():
        return _prepared(live, who, receipt, command, language)


def _prepared(live: LiveTable, who: Participant, receipt: str, command: Command, language: Language) -> Commit:
    before, open_dice = live.table, SeededDice(live.seed, live.table.dice.used)
    secret_dice = SeededDice(live.secret_for("dice"))
    dice = seeds.SplitDice(open_dice, secret_dice, all_secret=seeds.out_of_sight(before, command))
    request = request_at(live, who, dice, language)
    step = dispatch.run(request, command)
    game = request.game_of(step.state)
    step = adjustments.without_outdated(before, consent.without_outdated(before, step, game), game)

    table, events = own_names.after_command(before, step.state, request.game, who.viewer, command), step.events
    table = table.with_dice(used=open_dice.used, seeds=live.seeds)
    table = table.with_fight(deadlines=clock.deadlines(table, game, now()))
    status = live.status if table.game is before.game else public_status(table, game)
    table = chronicle.after_step(table, game, status, events, request.next_seq, now())
    if table.post.hours:
        table = deadlines.after_step(request, command, table, events, now(), live.store.visitors.of(live.id))
    new_seed = None
    if isinstance(command, RevealSeed) or _retires_seed(live, table, status):
        new_seed = seeds.new_seed()
        table = seeds.with_new_seed(table, live.seed, new_seed, since=request.next_seq + 1)
        events = (*events, event(SeedRevealed()))

    entry = Entry(request.next_seq, now(), _author(request, command), events)
    rolls = tuple(_with_roller(request, roll) for roll in request.dice.rolls)
    record = Record(entry, receipt, command, rolls, stored.patch(before, table), request.documents.written)
    statements = [*_shutting_out_the_removed(live, table), *_reminding(live, command, table)]
    summary = summaries.summary_of(table, live.own_game) if table.post.on or before.post.on else None
    if summary and summary != live.summary:
        statements += summaries.storing(live.store, live.id, entry.seq, summary, entry.at)
    return Commit(table, status, record, new_seed, tuple(statements), summary)


def _author(request: Request, command: Command) -> Words:
    """The log marks a GM's move only if a player could have made it."""
    who, table, game = request.who, request.table, request.game
    seats = tuple(table.people.players)
    if who.name != Names.gm or not seats or not isinstance(command, game.rules.commands):
        return who.name
    try:
        game.rules.check(seen_by(Viewer(seats), table, game).view, command)
    except Refusal:
        return who.name
    return Names.gm_for_player


def _commit_once(live: LiveTable, caller: Caller, receipt: str, command: Command) -> int:
    while True:
        who = _sender(live, caller, command)
        try:
            return live.commit(prepare(live, who, receipt, command))
        # A repeat is rare, so it is looked for only once the rules or the database have turned it down.
        except (Refusal, Overtaken) as failure:
            if seq := _earlier_step(live, receipt, command):
                return seq
            if isinstance(failure, Refusal):
                raise
            live.catch_up()


def _sender(live: LiveTable, caller: Caller, command: Command) -> Participant:
    if isinstance(command, Join | Claim | WithdrawReturn):
        return NEWCOMER
    who = live.participant(caller)
    if who.mode == "display":
        raise NotYours(DISPLAY_ONLY_WATCHES)
    if who.watches:
        raise NotYours(_("You are only looking as {name}. Act from the GM’s own page.", name=who.name))
    return who


def _earlier_step(live: LiveTable, receipt: str, command: Command) -> int | None:
    """The step that this command became, if it has been sent before."""
    earlier = live.store.receipted(live.id, receipt)
    if earlier is None:
        return None
    seq, stored_command = earlier
    if stored_command != as_json(command):
        raise Late(_("That id was already used for a different command.")) from None
    live.refresh()
    return seq


def request_at(live: LiveTable, who: Participant, dice: Dice, language: Language = ENGLISH) -> Request:
    store = live.store
    return Request(
        live.table,
        live.own_game,
        who,
        dice,
        live.seq,
        live.table_at,
        has_picture=partial(store.pictures.is_at, live.id),
        documents=StepDocuments(live.documents, live.seq + 1),
        entries=partial(store.entries_before, live.id, live.seq + 1),
        language=language,
        has_visited=lambda person: person in store.visitors.of(live.id),
        step_at=partial(store.command_and_rolls, live.id),
        private_until=lambda: live.private_steps().until,
    )


def _retires_seed(live: LiveTable, after: Table, status: Status) -> bool:
    """An export does, and so does the end of a game."""
    if after.history.exported > live.seq:
        return True
    if live.table.has_guest_up and not after.fight.exists:
        # The table's own game may be over, but it did not end now.
        return False
    # A fight that is laid out behind a scene gives no sign of it.
    cut_short = after.fight.began > live.seq and live.table.in_play and not live.status.preparing
    return (status.over or cut_short) and not live.status.over


def _with_roller(request: Request, roll: Roll) -> Roll:
    if physical_dice.is_from_chat(roll.purpose):
        return replace(roll, by=request.who.name)
    return replace(roll, by=physical_dice.roller_name(request, roll.roller))


def _reminding(live: LiveTable, command: Command, after: Table) -> list[Executable]:
    """The alert is queued in the step's own transaction, so there is exactly one."""
    if isinstance(command, Remind) and (deadline := after.post.deadline_of(command.person)):
        return live.store.alerts.reminding(live.id, command.person, deadline.due)
    return []


def _shutting_out_the_removed(live: LiveTable, after: Table) -> Iterator[Executable]:
    """Their keys and roles end in the same transaction as their membership."""
    if after.people.members is live.table.people.members:
        return
    for member in live.table.people.members:
        if not after.people.member(member.id):
            yield from live.store.access.shutting_out(live.id, f"member:{member.id}", INVITE_ROLE, REMOVED_ROLE)
