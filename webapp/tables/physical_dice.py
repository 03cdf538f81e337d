"""Real dice. A command stops at the first roll that nobody has typed yet, and is run again with each one that is."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace as with_fields

import msgspec
from msgspec.structs import replace

from engine.core.data import Command
from engine.core.dice.sources import Dice, Roll
from engine.core.errors import Late, Malformed, NotYours, Refusal
from engine.core.game.contract import Game
from engine.core.game.events import note
from engine.core.game.steps import Step
from engine.core.game.viewer import GM, Audience
from engine.core.messages import Words
from engine.core.reading import read_command
from engine.core.words import counted
from webapp.tables import bots, consent
from webapp.tables.access import BOT_NAME, GM_NAME, Participant
from webapp.tables.commands import TABLE_COMMANDS, Faces, SetAway, Settle, TimeUp
from webapp.tables.request import Request
from webapp.tables.table import Table, Throw


class _Untyped(Exception):
    def __init__(self, wanted: Roll, count: int) -> None:
        self.wanted, self.count = wanted, count


class _Hands(Dice):
    """Repeats the rolls that this command has already had. The rest are the server's, or else have to be typed."""

    def __init__(self, server: Dice, by_hand: Callable[[str], bool], earlier: Iterable[Roll]) -> None:
        super().__init__()
        self._server, self._by_hand, self._earlier = server, by_hand, list(earlier)

    def roll(self, count: int, sides: int, *, roller: str, purpose: Words, secret: bool = False) -> tuple[int, ...]:
        kept = next(
            (
                r
                for r in self._earlier
                if (r.roller, r.purpose, r.sides, len(r.faces)) == (roller, purpose, sides, count)
            ),
            None,
        )
        if kept:
            self._earlier.remove(kept)
        elif count and sides > 1 and purpose != "chat" and self._by_hand(roller):
            raise _Untyped(Roll(roller, purpose, sides, (), secret), count)
        faces = kept.faces if kept else self._server.roll(count, sides, roller=roller, purpose=purpose, secret=secret)
        self.rolls.append(Roll(roller, purpose, sides, faces, secret))
        return faces

    def _face(self, sides: int) -> int:
        raise NotImplementedError("Whole rolls are passed on to the server's dice.")


def perform(request: Request, command: Command) -> Step[Table]:
    throw = request.table.throw
    if throw and isinstance(command, Settle) and request.who.viewer.gm:
        command = Faces(throw.id)
    if isinstance(command, Faces):
        return _resume(request, command)
    if throw:
        return _meanwhile(request, throw, command)
    # Whoever has not answered a question is not there to roll either.
    typed = request.table.physical and not isinstance(command, TimeUp | Settle | SetAway)
    return _attempt(request, command, ()) if typed else consent.perform(request, command)


def replayable(game: Game) -> tuple[type[Command], ...]:
    return (*TABLE_COMMANDS, TimeUp, *game.rules.commands, *game.gm.changes)


def seat_of(request: Request, roller: str) -> str:
    """A game names a seat, a piece or a side as the roller."""
    game, view = request.game, request.game.rules.view(request.table.game, GM)
    seats = [seat.id for seat in game.rules.seats(view)]
    sides = {
        side.id: min(side.seats, key=lambda s: s not in request.table.players)
        for side in game.rules.sides(view)
        if side.seats
    }
    return roller if roller in seats else game.rules.owners(view).get(roller) or sides.get(roller, "")


def roller_name(request: Request, roller: str) -> str:
    table, seat = request.table, seat_of(request, roller)
    if seat in bots.seats(table, request.game):
        return BOT_NAME
    return table.players.get(seat) or (GM_NAME if request.who.viewer.gm or not table.host else request.who.name)


def _by_hand(request: Request, roller: str) -> bool:
    table, seat = request.table, seat_of(request, roller)
    manned = seat in table.players or not table.host
    played = table.physical and table.stage == "play"
    return played and manned and bool(seat) and seat not in (*table.away, *bots.seats(table, request.game))


def _attempt(request: Request, command: Command, earlier: tuple[Roll, ...]) -> Step[Table]:
    dice = _Hands(request.dice, lambda roller: _by_hand(request, roller), earlier)
    try:
        return consent.perform(with_fields(request, dice=dice), command)
    except _Untyped as stop:
        who, wanted = request.who, stop.wanted
        sender = (who.viewer, who.name, who.member, who.manages)
        seat, raw = seat_of(request, wanted.roller), msgspec.to_builtins(command)
        throw, action = (
            Throw(request.seq + 1, seat, wanted, stop.count, tuple(dice.rolls), raw, sender),
            request.table.action,
        )
        # Nobody takes a move back once its dice are in hand.
        return request.step(throw=throw, action=action and replace(action, retractable=False))


def _meanwhile(request: Request, throw: Throw, command: Command) -> Step[Table]:
    """The game stands still, unless it is left altogether."""
    step, before = consent.perform(request, command), request.table
    undone = any(told.kind == "table_undone" for told in step.events)
    if undone or (step.state.began, step.state.stage) != (before.began, before.stage):
        return Step(replace(step.state, throw=None), step.events)
    if step.state.game is not before.game:
        raise Late(f"{before.players.get(throw.seat, 'The GM')} is rolling real dice. Wait until they are typed in.")
    if step.state.physical and throw.seat not in step.state.away:
        return step
    rolled = _resume(with_fields(request, table=step.state, who=Participant("gm", GM)), Faces(throw.id))
    return Step(rolled.state, (*step.events, *rolled.events))


def _resume(request: Request, answer: Faces) -> Step[Table]:
    throw, who = request.table.throw, request.who
    if throw is None or throw.id != answer.throw:
        raise Late("Too late: those dice have already been rolled.")
    if not who.viewer.controls(throw.seat):
        raise NotYours("Those dice are for another seat to roll.")
    roll, told = throw.roll, []
    if answer.faces is None:
        faces = request.dice.roll(throw.count, roll.sides, roller=roll.roller, purpose=roll.purpose, secret=roll.secret)
        roll = replace(roll, faces=faces)
    else:
        roll = replace(roll, faces=read_faces(answer.faces, throw.count, roll.sides), typed=True)
        request.dice.rolls.append(roll)
        # The game's own line shows the faces, to those who may see them.
        plain, full = (note("table_typed", name=who.name, shown=list(shown)) for shown in ((), roll.faces))
        told.append(full.kept_for(Audience((throw.seat,)), plain))
    viewer, name, member, manages = throw.sender
    sender = Participant("gm" if viewer.gm else "play", viewer, name, member, manages)
    again = with_fields(request, table=replace(request.table, throw=None), who=sender)
    try:
        command = read_command(throw.command, replayable(request.game))
        step = _attempt(again, command, (*throw.earlier, roll))
    except Refusal as refusal:
        # Something about the table has changed since, and the game must not be left waiting for ever.
        step = again.step(note("table_dropped", reason=str(refusal)).kept_for(Audience((throw.seat,))))
    return Step(step.state, (*told, *step.events))


def read_faces(typed: str, count: int, sides: int) -> tuple[int, ...]:
    """Such as "6 4 1", "6,4,1" or "641". A d10 shows 0 for 10, and percentile dice 00 for 100."""
    if not re.fullmatch(r"[0-9\s,;+]*", typed):
        raise Malformed(f"Type only the faces, as numbers from 1 to {sides} with spaces between them.")
    words = re.findall("[0-9]" if sides < 10 else "[0-9]{1,6}", typed)
    faces = tuple(int(word) or (sides if sides in (10, 100) else 0) for word in words)
    if wrong := [face for face in faces if not 1 <= face <= sides]:
        raise Malformed(f"A d{sides} cannot show {wrong[0]}.")
    if len(faces) != count:
        raise Malformed(f"This roll is {count}d{sides}, and you typed {counted(len(faces), 'face')}.")
    return faces
