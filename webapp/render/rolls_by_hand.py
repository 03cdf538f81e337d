"""What the dialog for rolls by hand offers: the coming rolls to adjust, and the past ones to roll again or cancel."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from engine.core.data import Command, Data
from engine.core.dice.adjusting import counting
from engine.core.dice.adjustments import Adjustment, ComingRoll
from engine.core.dice.sources import ScriptedDice
from engine.core.errors import Refusal
from engine.core.game.events import Event
from engine.core.messages import Words
from webapp.common import form_fields
from webapp.render import panes
from webapp.tables import adjustments, log, past_rolls, pipeline
from webapp.tables.access import Participant
from webapp.tables.handlers import dispatch
from webapp.tables.live_table import LiveTable
from webapp.tables.request import Request

_MAX_STEPS_LISTED = 4


class PastRoll(Data, frozen=True):
    """`seq`, `roll` and `secret` are the fields of the commands that change it."""

    seq: int
    roll: int
    secret: bool
    who: Words
    purpose: Words
    sides: int
    faces: tuple[int, ...]
    # The lines that this viewer's log has had since its step, all of which would be undone.
    later: int


def in_view(live: LiveTable, who: Participant, form: panes.Form) -> list[tuple[str, str]]:
    """Whose, and of what kind, are the rolls in the odds of the open form, or else of the viewer's questions."""
    rules, view = live.game.rules, live.view(who.viewer)
    commands: list[Command] = [offer.command for offer in rules.buttons(view) if offer.question]
    if offer := rules.offer(view, form_fields.first(form, "offer")):
        commands = [panes.chosen_command(live, offer, form)]
    met: list[ComingRoll] = []

    def note(coming: ComingRoll) -> tuple[Adjustment, ...]:
        met.append(coming)
        return ()

    for command in commands:
        with suppress(Refusal), counting(note):
            rules.forecast(view, command)
    names, kinds = adjustments.rollers(live.table, live.game), list(rules.roll_kinds)
    found = {(coming.piece or coming.roller, coming.kind_among(rules.roll_kinds)) for coming in met}
    adjustable = [(whose, kind) for whose, kind in found if kind and whose in names]
    return sorted(adjustable, key=lambda pair: (kinds.index(pair[1]), pair[0]))


def latest(live: LiveTable, who: Participant, seq: int) -> list[PastRoll]:
    """The rolls of the last few steps up to this one that this viewer may ask about, newest first."""
    request = pipeline.request_at(live, who, ScriptedDice())
    return [roll for rolls in islice(_by_step(request, seq), _MAX_STEPS_LISTED) for roll in reversed(rolls)]


def of_line(live: LiveTable, who: Participant, seq: int, line: int) -> list[PastRoll]:
    """The rolls behind one of a step's lines with dice. Nothing, if they are undone, or kept from this viewer."""
    request = pipeline.request_at(live, who, ScriptedDice())
    standing = log.standing_entries(request.entries(), max(seq - 1, live.seq - past_rolls.MAX_STEPS_BACK))
    entries = live.readable((entry for entry in standing if entry.seq == seq), who.viewer)
    shown = [_faces(event) for entry in entries for event in entry.events if event.rule and event.dice]
    if line >= len(shown):
        return []
    faces, rolls = shown[line], latest(live, who, seq)
    own = [roll for roll in reversed(rolls) if roll.seq == seq and roll.faces == faces]
    if len(own) == shown.count(faces):
        return [own[shown[:line].count(faces)]]
    # A game may log a roll in a later step than it was thrown in, or only some of its dice.
    return [roll for roll in rolls if set(roll.faces) & set(faces)]


def _by_step(request: Request, seq: int) -> Iterator[list[PastRoll]]:
    viewer = request.who.viewer
    for entry in past_rolls.rolling_entries(request, seq, secret_too=viewer.gm):
        try:
            played = past_rolls.played_in(request, entry, dispatch.handle)
        except Refusal:
            yield []
            continue
        later = sum(event.seen_by(viewer) is not None for event in log.standing_events(request.entries(), entry.seq))
        found = {}
        for secret in (False, True) if viewer.gm else (False,):
            for number, place in enumerate(past_rolls.numbered(played, secret=secret)):
                made = played.rolls[place]
                name, sides = past_rolls.roller_name(request, made), made.throws[0].sides
                found[place] = PastRoll(entry.seq, number, secret, name, made.of.purpose, sides, made.faces, later)
        yield [found[place] for place in sorted(found)]


def _faces(event: Event) -> tuple[int, ...]:
    roll = event.facts.get("roll", 0)
    # It is one face, or a roll of dice notation.
    return event.faces or (
        tuple(face for _sides, face, _counts in roll["thrown"]) if isinstance(roll, dict) else (roll,)
    )
