"""The rolls that a game has made, one `RollSpec` at a time, so that one of them can be rolled again or cancelled.

A step stores only its throws. Playing its command again with those tells which roll each belongs to, and whose it is.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace as with_fields

from msgspec.structs import replace

from engine.core.contract import Game
from engine.core.dice.adjustments import Adjustment, ComingRoll
from engine.core.dice.sources import Dice, OutOfDice, Roll, ScriptedDice
from engine.core.errors import Late, Refusal, require
from engine.core.game.events import Event
from engine.core.game.steps import Step
from engine.core.messages import Words, _
from engine.core.reading import read_command
from webapp.storage.store import Entry, as_json
from webapp.tables import adjustments, log
from webapp.tables.access import AS_GM
from webapp.tables.adjustments import AdjustedDice
from webapp.tables.commands import FROM_TIMERS
from webapp.tables.commands.proposals import Consent
from webapp.tables.events import RolledAgain, is_of_the_table
from webapp.tables.parts.dice import MadeRoll, PlayedStep
from webapp.tables.request import Handler, Request
from webapp.tables.seats import seat_of_roller
from webapp.tables.seeds import SplitDice
from webapp.tables.table import Table

MAX_STEPS_BACK = 200
CANNOT_REPEAT = _("That step cannot be played again as it was. Go back to before it instead.")


class RepeatingDice(AdjustedDice):
    """Repeats the `kept` rolls as they fell, with their adjustments, and lists every roll in `made`."""

    def __init__(self, source: Dice, table: Table, game: Game, kept: Iterable[MadeRoll] = ()) -> None:
        super().__init__(source, table, game)
        self._kept = tuple(kept)
        self.made: list[MadeRoll] = []

    def begin(self, coming: ComingRoll) -> tuple[Adjustment, ...]:
        if len(self.made) < len(self._kept):
            kept = self._kept[len(self.made)]
            require(kept.of == coming, CANNOT_REPEAT)
            found = kept.adjustments
            self.used += found
        else:
            found = super().begin(coming)
        self.made.append(MadeRoll(coming, (), found))
        return found

    def roll(self, count: int, sides: int, *, roller: str, purpose: Words, secret: bool = False) -> tuple[int, ...]:
        latest = self.made[-1].of if self.made else None
        if latest is None or (latest.roller, latest.purpose) != (roller, purpose):
            # Dice that are thrown with no `RollSpec` of their own, as a 6 is when its player chooses to.
            self.made.append(MadeRoll(ComingRoll(roller, "", purpose)))
        place, throws = len(self.made) - 1, self.made[-1].throws
        if place < len(self._kept):
            require(len(throws) < len(self._kept[place].throws), CANNOT_REPEAT)
            faces = self._kept[place].throws[len(throws)].faces
        else:
            faces = super().roll(count, sides, roller=roller, purpose=purpose, secret=secret)
        self.made[place] = replace(self.made[place], throws=(*throws, Roll(roller, purpose, sides, faces, secret)))
        return faces


def rolling_entries(request: Request, latest: int, *, secret_too: bool) -> Iterator[Entry]:
    """The steps of this game up to `latest` that rolled its dice and have not been undone, newest first."""
    table = request.table
    earliest = max(table.fight.began, request.seq - MAX_STEPS_BACK, request.private_until())
    for entry in log.standing_entries(request.entries(), earliest):
        throws = _game_throws(request, entry.seq) if entry.seq <= latest and _of_the_game(entry.events) else []
        if any(secret_too or not throw.secret for throw in throws):
            yield entry


def played_at(request: Request, seq: int, handle: Handler, *, secret: bool) -> PlayedStep:
    """Asked for its open rolls, a step that has only secret ones is refused just as if it had none."""
    entry = next(rolling_entries(request, seq, secret_too=secret), None)
    if entry is None or entry.seq != seq:
        raise Late(_("That step has no roll that can still be changed. It may be undone, or too long ago."))
    return played_in(request, entry, handle)


def played_in(request: Request, entry: Entry, handle: Handler) -> PlayedStep:
    if any(event.is_a(RolledAgain) for event in entry.events):
        repeated = request.table_at(entry.seq).dice.repeated
        if repeated is None:
            raise Refusal(CANNOT_REPEAT)
        return repeated
    before, throws = request.table_at(entry.seq - 1), _game_throws(request, entry.seq)
    command = request.step_at(entry.seq)[0]
    if pending := before.dice.pending:
        command, throws = pending.command, [*pending.earlier, *throws]
    elif before.proposals.open and command.get("type") == Consent.__struct_config__.tag:
        command = before.proposals.open.change
    played = PlayedStep(entry.seq - 1, command)
    open_dice, secret_dice = (
        ScriptedDice(face for throw in throws if throw.secret == secret for face in throw.faces)
        for secret in (False, True)
    )
    dice = RepeatingDice(SplitDice(open_dice, secret_dice, all_secret=False), before, request.game)
    try:
        events = play_again(request, played, before, dice, handle).events
    except (OutOfDice, ValueError, Refusal):
        raise Refusal(CANNOT_REPEAT) from None
    # A rule may have been corrected since.
    require(before.in_play and as_json(_of_the_game(events)) == as_json(_of_the_game(entry.events)), CANNOT_REPEAT)
    return replace(played, rolls=tuple(dice.made))


def play_again(request: Request, played: PlayedStep, before: Table, dice: Dice, handle: Handler) -> Step[Table]:
    command = read_command(played.command, (*request.commands, *FROM_TIMERS))
    return handle(with_fields(request, table=before.with_dice(pending=None), who=AS_GM, dice=dice), command)


def numbered(played: PlayedStep, *, secret: bool) -> list[int]:
    """The places of its open rolls, or its secret ones. Each is counted apart, so that no number tells of a secret."""
    return [place for place, roll in enumerate(played.rolls) if roll.faces and roll.secret == secret]


def roller_name(request: Request, roll: MadeRoll) -> Words:
    """As everyone knows it. A piece that has left the board goes by its seat."""
    names = adjustments.rollers(request.table, request.game)
    seat = seat_of_roller(request.table, request.game, roll.of.roller)
    return names.get(roll.of.piece) or names.get(roll.of.roller) or names.get(seat, "")


def _game_throws(request: Request, seq: int) -> list[Roll]:
    return [throw for throw in request.step_at(seq)[1] if throw.faces and throw.purpose != "chat"]


def _of_the_game(events: Iterable[Event]) -> list[Event]:
    return [event for event in events if not is_of_the_table(event)]
