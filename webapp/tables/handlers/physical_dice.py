"""Physical dice. A command stops at the first roll that nobody has typed yet, and is run again with each one that is.

`settled`, `with_typed_dice`, `wait_for` and `keep_game_waiting` are steps of the pipeline. The rest are handlers.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace as with_fields
from functools import partial

import msgspec
from msgspec.structs import replace

from engine.core.data import Command
from engine.core.dice.awaiting import DiceAwaited
from engine.core.dice.sources import Dice, Roll
from engine.core.errors import Late, Malformed, NotYours, Refusal
from engine.core.game.events import Event, event
from engine.core.game.steps import Step
from engine.core.game.viewer import Audience
from engine.core.messages import Msg, Words, _, n_
from engine.core.reading import read_command
from webapp.common.names import Names, in_english
from webapp.tables import fog
from webapp.tables.access import AS_GM, Participant
from webapp.tables.commands.dice import Faces, SetPhysicalDice
from webapp.tables.commands.fight import Settle, TimeUp
from webapp.tables.commands.people import SetAway
from webapp.tables.commands.post import MissDeadline
from webapp.tables.commands.scenes import ShowScene
from webapp.tables.events import FacesTyped, MoveDropped, PhysicalDiceSet, Undone
from webapp.tables.parts.dice import PendingRoll
from webapp.tables.request import Request, step_to
from webapp.tables.seats import bot_seats, seat_of_roller
from webapp.tables.table import Table

# Runs a command from the start, with the rolls that it has had so far.
Run = Callable[[Request, Command, tuple[Roll, ...]], Step[Table]]
_FOR_THE_ABSENT = (Faces, TimeUp, MissDeadline, Settle, SetAway)


class RollNeeded(DiceAwaited):
    def __init__(self, roll: Roll, count: int) -> None:
        self.roll, self.count = roll, count


class _TypedDice(Dice):
    """Repeats the rolls that this command has already had. The rest are the server's, or else have to be typed."""

    def __init__(self, server: Dice, rolls_own: Callable[[Roll], bool], earlier: Iterable[Roll]) -> None:
        super().__init__()
        self._server, self._rolls_own, self._earlier = server, rolls_own, list(earlier)

    def roll(self, count: int, sides: int, *, roller: str, purpose: Words, secret: bool = False) -> tuple[int, ...]:
        wanted = Roll(roller, purpose, sides, (), secret)
        if earlier := self._take_earlier(wanted, count):
            faces = earlier.faces
        elif count and sides > 1 and not is_from_chat(purpose) and self._rolls_own(wanted):
            raise RollNeeded(wanted, count)
        else:
            faces = self._server.roll(count, sides, roller=roller, purpose=purpose, secret=secret)
        self.rolls.append(replace(wanted, faces=faces))
        return faces

    def _take_earlier(self, wanted: Roll, count: int) -> Roll | None:
        for roll in self._earlier:
            same_dice = (roll.roller, roll.sides, len(roll.faces)) == (wanted.roller, wanted.sides, count)
            if same_dice and _is_same_purpose(roll.purpose, wanted.purpose):
                self._earlier.remove(roll)
                return roll
        return None

    def _face(self, sides: int) -> int:
        raise NotImplementedError("Whole rolls are passed on to the server's dice.")


def settled(request: Request, command: Command) -> Command:
    """While dice are awaited, the default that the GM settles on is for the server to roll them."""
    pending = request.table.dice.pending
    if pending and isinstance(command, Settle) and request.who.viewer.gm:
        return Faces(pending.id)
    return command


def with_typed_dice(request: Request, command: Command, earlier: tuple[Roll, ...]) -> Request:
    """With dice that raise `RollNeeded` at a roll which is somebody's to make."""
    dice = request.table.dice
    # Whoever has not answered a question is not there to roll either.
    may_ask = dice.physical and not dice.pending and not isinstance(command, _FOR_THE_ABSENT)
    # The fight that is being left has other seats than the one that is laid out, and that may be a secret.
    may_ask = may_ask and not isinstance(command, ShowScene)
    if not (may_ask or earlier):
        return request
    return with_fields(request, dice=_TypedDice(request.dice, partial(_rolls_own, request), earlier))


def wait_for(request: Request, command: Command, needed: RollNeeded) -> Step[Table]:
    """Keeps the command, and nothing that it had done before it needed the roll."""
    table, who = request.table, request.who
    pending = PendingRoll(
        request.next_seq,
        seat_of_roller(request.table, request.game, needed.roll.roller),
        needed.roll,
        needed.count,
        earlier=tuple(request.dice.rolls),
        command=msgspec.to_builtins(command),
        sender=(who.viewer, who.name, who.member, who.manages),
        brief=needed.brief,
    )
    if action := table.history.action:
        # Nobody takes a move back once its dice are about to be rolled.
        table = table.with_history(action=replace(action, retractable=False))
    return step_to(table.with_dice(pending=pending))


def keep_game_waiting(request: Request, command: Command, step: Step[Table], run: Run) -> Step[Table]:
    """For any other command while dice are awaited. The game stands still, unless it is left altogether."""
    before, after, pending = request.table, step.state, request.table.dice.pending
    if pending is None or isinstance(command, Faces | MissDeadline):
        return step
    was_left = (after.fight.began, after.scene.stage) != (before.fight.began, before.scene.stage)
    if was_left or any(logged.is_a(Undone) for logged in step.events):
        return Step(after.with_dice(pending=None), step.events)
    if after.game is not before.game:
        check_none_awaited(before)
    if after.dice.physical and pending.seat not in after.people.away:
        return step
    # Nobody is going to type them now.
    rolled = take_faces(with_fields(request, table=after, who=AS_GM), Faces(pending.id), run)
    return step_to(rolled.state, *step.events, *rolled.events)


def check_none_awaited(table: Table) -> None:
    if pending := table.dice.pending:
        if player := table.people.players.get(pending.seat):
            raise Late(_("{player} is rolling real dice. Wait until they are typed in.", player=player))
        raise Late(_("The GM is rolling real dice. Wait until they are typed in."))


def switch(request: Request, change: SetPhysicalDice) -> Step[Table]:
    return step_to(request.table.with_dice(physical=change.on), PhysicalDiceSet(change.on))


def take_faces(request: Request, command: Faces, run: Run) -> Step[Table]:
    """Runs the waiting command again, as its sender, with one more roll."""
    pending = request.table.dice.pending
    if pending is None or pending.id != command.roll:
        raise Late(_("Too late: those dice have already been rolled."))
    if not request.who.viewer.controls(pending.seat):
        raise NotYours(_("Those dice are for another seat to roll."))
    roll, logged = _completed(request, pending, command.faces)
    viewer, name, member, manages = pending.sender
    sender = Participant("gm" if viewer.gm else "play", viewer, name, member, manages)
    again = with_fields(request, table=request.table.with_dice(pending=None), who=sender)
    try:
        step = run(again, read_command(pending.command, request.commands), (*pending.earlier, roll))
    except Refusal as refusal:
        # Something about the table has changed since, and the game must not be left waiting for ever.
        reason = refusal.reason if _is_named(refusal.reason) else ""
        step = step_to(again.table, event(MoveDropped(reason)).kept_for(Audience((pending.seat,))))
    return step_to(step.state, *logged, *step.events)


def read_faces(typed: str, count: int, sides: int) -> tuple[int, ...]:
    """Such as "6 4 1", "6,4,1" or "641". A d10 shows 0 for 10, and percentile dice 00 for 100."""
    if not re.fullmatch(r"[0-9\s,;+]*", typed):
        raise Malformed(_("Type only the faces, as numbers from 1 to {sides} with spaces between them.", sides=sides))
    faces = tuple(map(int, re.findall("[0-9]" if sides < 10 else "[0-9]{1,6}", typed)))
    if sides in (10, 100):
        faces = tuple(face or sides for face in faces)
    for face in faces:
        if not 1 <= face <= sides:
            raise Malformed(_("A d{sides} cannot show {face}.", sides=sides, face=face))
    if len(faces) != count:
        raise Malformed(
            n_(
                "This roll is {dice}, and you typed {n} face.",
                "This roll is {dice}, and you typed {n} faces.",
                len(faces),
                dice=f"{count}d{sides}",
            )
        )
    return faces


def is_from_chat(purpose: Words) -> bool:
    return purpose == "chat"


def roller_name(request: Request, roller: str) -> Words:
    """The person whose roll it is."""
    table, seat = request.table, seat_of_roller(request.table, request.game, roller)
    if seat in bot_seats(table, request.game):
        return Names.computer
    if player := table.people.players.get(seat):
        return player
    return Names.gm if table.has_gm or request.who.viewer.gm else request.who.name


def _completed(request: Request, pending: PendingRoll, typed: str | None) -> tuple[Roll, tuple[Event, ...]]:
    """The roll with its faces, and what the log says of that."""
    roll, dice = pending.roll, request.dice
    if typed is None:
        faces = dice.roll(pending.count, roll.sides, roller=roll.roller, purpose=roll.purpose, secret=roll.secret)
        return replace(roll, faces=faces), ()
    roll = replace(roll, faces=read_faces(typed, pending.count, roll.sides), typed=True)
    dice.rolls.append(roll)
    # The game's own line shows the faces, to those who may see them.
    without_faces = event(FacesTyped(request.who.name))
    return roll, (event(FacesTyped(request.who.name, roll.faces)).kept_for(Audience((pending.seat,)), without_faces),)


def _rolls_own(request: Request, roll: Roll) -> bool:
    """Whether a person is there to make this roll with physical dice. A wait would give an unseen piece away."""
    table, seat = request.table, seat_of_roller(request.table, request.game, roll.roller)
    if not (seat and table.dice.physical and table.in_play):
        return False
    if seat in table.people.away or seat in bot_seats(table, request.game):
        return False
    return (seat in table.people.players or table.has_gm) and not fog.hides_roll(table, request.game, roll)


def _is_same_purpose(stored: Words, wanted: Words) -> bool:
    """A roll that the first release left waiting has its purpose in English."""
    return stored == wanted or (isinstance(stored, str) and stored == in_english(wanted))


def _is_named(words: Words) -> bool:
    """Only a message that holds no English may be stored."""
    return isinstance(words, Msg) and b'"text":' not in msgspec.json.encode(words)
