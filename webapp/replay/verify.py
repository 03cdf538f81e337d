"""`fraytable verify`: checks the dice of an export or a dice record, by the method in docs/dice.md."""

import hashlib
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from engine.core.contract import Game
from engine.core.dice.sources import OutOfDice, Roll, ScriptedDice, SeededDice
from engine.core.errors import Malformed, Refusal
from engine.core.game.events import Event
from engine.core.messages import n_
from engine.core.patches import patched
from engine.core.reading import read, read_command
from webapp.files.plain import decode_json
from webapp.files.reading import FoundTable, read_file
from webapp.replay.dice_record import DiceRecord
from webapp.storage.store import Entry, History, StoredStep
from webapp.tables import log, stored
from webapp.tables.access import AS_GM
from webapp.tables.commands import FROM_TIMERS, commands_at
from webapp.tables.documents import Documents, StepDocuments
from webapp.tables.events import ChatRoll, ProposalOutdated, SeedRevealed
from webapp.tables.games import open_game
from webapp.tables.handlers import dispatch
from webapp.tables.parts.dice import Seed
from webapp.tables.request import Request
from webapp.tables.seeds import SplitDice, out_of_sight
from webapp.tables.table import Table

# These come after the handler has run.
_ADDED_BY_THE_PIPELINE = (SeedRevealed, ProposalOutdated)


@dataclass
class Findings:
    dice: int = 0
    typed: int = 0
    # Rolled before their seed's hash was shown, which is so at a table older than the hashes.
    unpromised: int = 0
    # The steps whose dice are right, but whose lines in the log could not be compared with them.
    uncompared: list[int] = field(default_factory=list)
    hashes: list[str] = field(default_factory=list)
    # In a dice record: the dice whose seed is not revealed, and those that it passes over.
    unrevealed: int = 0
    skipped: int = 0
    # What the game itself checked in the log.
    audited: list[str] = field(default_factory=list)

    def in_words(self) -> str:
        matching = n_(
            "The {n} die that the server rolled in the open matches its seed.",
            "All {n} dice that the server rolled in the open match their seeds.",
            self.dice,
        )
        lines: list[object] = [matching]
        if self.typed:
            lines.append(
                n_(
                    "{n} die was typed in, which cannot be checked.",
                    "{n} dice were typed in, which cannot be checked.",
                    self.typed,
                )
            )
        if self.unrevealed:
            lines.append(f"{self.unrevealed} more cannot be checked until their seed is revealed.")
        if self.skipped:
            lines.append(f"{self.skipped} were passed over, as secret rolls were in format 1.")
        if self.unpromised:
            lines.append(f"{self.unpromised} were rolled before any hash was shown.")
        if self.uncompared:
            lines.append(f"The log’s own faces were not compared at steps {_faces(self.uncompared)}.")
        lines += self.audited
        lines += ["Compare these with the hashes that the table showed you:", *self.hashes]
        return "\n".join(map(str, lines))


@dataclass(frozen=True)
class _Past:
    """An export's history, for a step that looks back, as one that rolls again does."""

    game: Game
    history: History

    def table_at(self, seq: int) -> Table:
        steps = self.history.steps[:seq]
        latest = max(place for place, past in enumerate(steps) if past.snapshot)
        state = msgspec.json.decode(steps[latest].snapshot)
        for past in steps[latest + 1 :]:
            state = patched(state, msgspec.json.decode(past.step.patch))
        return stored.decoded(state, self.game)

    def step_at(self, seq: int) -> tuple[Any, list[Roll]]:
        step = self.history.steps[seq - 1].step
        parts = (msgspec.json.decode(part, type=list[Roll]) for part in (step.rolls, step.secret_rolls))
        return msgspec.json.decode(step.command), [roll for part in parts for roll in part]

    def documents(self, seqs: Sequence[int]) -> Iterator[tuple[int, list[msgspec.Raw]]]:
        for past in self.history.steps:
            if past.step.seq in seqs:
                yield past.step.seq, msgspec.json.decode(past.step.documents, type=list[msgspec.Raw])

    def entries_before(self, seq: int) -> Iterator[Entry]:
        for past in reversed(self.history.steps[: seq - 1]):
            step = past.step
            yield Entry(step.seq, step.at, step.author, msgspec.json.decode(step.events, type=tuple[Event, ...]))


def verify(path: Path, games: Mapping[str, Game]) -> Findings:
    with path.open("rb") as file:
        is_record = re.search(rb'"kind"\s*:\s*"dice"', file.read(200))
    return _verify_record(path) if is_record else _verify_export(path, games)


def _verify_record(path: Path) -> Findings:
    findings = Findings()
    for seed in read(decode_json(path.read_bytes()), DiceRecord, "That record of dice").seeds:
        if not seed.revealed:
            findings.unrevealed += sum(len(roll.faces) for roll in seed.rolls)
            continue
        dice = SeededDice(_revealed(Seed(seed.hash, seed.since, seed.revealed)))
        findings.hashes.append(seed.hash)
        for roll in seed.rolls:
            if roll.first < dice.used:
                raise Refusal(f"Step {roll.seq} uses dice that an earlier roll had already used.")
            findings.skipped += roll.first - dice.used
            dice.used = roll.first
            findings.dice += _check_roll(roll.seq, Roll(roll.by, roll.purpose, roll.sides, roll.faces), dice)
    return findings


def _verify_export(path: Path, games: Mapping[str, Game]) -> Findings:
    with tempfile.TemporaryDirectory(prefix="fraytable-") as folder:
        found = read_file(path, path.name, games, Path(folder))
    if not isinstance(found, FoundTable):
        raise Malformed("That is not an exported table, so it has no dice.")
    game, steps = games[found.ruleset], [past.step for past in found.history.steps]
    last = stored.without_rules(msgspec.json.decode(found.history.last))
    seeds = last.dice.seeds
    findings, past, state = Findings(), _Past(game, found.history), msgspec.json.decode(found.history.steps[0].snapshot)
    starts = [seed.since for seed in seeds]
    if starts[:1] != [1] or starts != sorted(set(starts)):
        raise Malformed("That table’s seeds do not cover its steps.")
    for seed, until in zip(seeds, [*starts[1:], len(steps) + 1], strict=True):
        its_steps = steps[seed.since - 1 : until - 1]
        # The seed in use is not revealed, and no step in the file may have rolled from it.
        if its_steps and (seed is not seeds[-1] or any(map(_rolls_from_the_seed, its_steps))):
            dice = SeededDice(_revealed(seed))
            findings.hashes.append(seed.hash)
            for step in its_steps:
                state = _check_step(past, state, step, seed, dice, findings)
    standing = list(log.standing_events(past.entries_before(len(steps) + 1), 0))
    played = (game, open_game(game)) if last.guest else (game,)
    findings.audited = [str(line) for each in played for line in each.rules.audit(standing[::-1])]
    return findings


def _rolls_from_the_seed(step: StoredStep) -> bool:
    return any(roll.faces and not roll.typed for roll in msgspec.json.decode(step.rolls, type=list[Roll]))


def _check_roll(seq: int, roll: Roll, dice: SeededDice) -> int:
    """Returns the number of its dice."""
    due = dice.roll(len(roll.faces), max(1, roll.sides), roller="", purpose="")
    if due != roll.faces:
        whose = f"Step {seq}: the roll of {roll.by or roll.roller} for {roll.purpose}"
        raise Refusal(f"{whose} shows {_faces(roll.faces)}, but the seed gives {_faces(due)}.")
    return len(due)


def _revealed(seed: Seed) -> bytes:
    try:
        secret = bytes.fromhex(seed.revealed)
    except ValueError:
        secret = b""
    if not secret or hashlib.sha256(secret).hexdigest() != seed.hash:
        raise Refusal(f"The seed from step {seed.since} is missing, or is not the one whose hash was shown.")
    return secret


def _check_step(past: _Past, state: Any, step: StoredStep, seed: Seed, dice: SeededDice, findings: Findings) -> Any:
    """Returns the table after it."""
    rolls, shown = msgspec.json.decode(step.rolls, type=list[Roll]), state.get("seeds")
    # An import replaces the unused seed of the export, in a step that rolls nothing.
    if rolls and shown and shown[-1]["hash"] != seed.hash:
        raise Refusal(f"Step {step.seq} uses a seed other than the one whose hash was being shown.")
    for roll in rolls:
        if roll.typed:
            findings.typed += len(roll.faces)
            continue
        checked = _check_roll(step.seq, roll, dice)
        findings.dice += checked
        findings.unpromised += 0 if shown else checked
    if not _log_compared(past, state, step, rolls):
        findings.uncompared.append(step.seq)
    state = patched(state, msgspec.json.decode(step.patch))
    seeds_after, counted = state.get("seeds"), state.get("dice_used", 0)
    in_use_since = seeds_after[-1].get("since", 1) if seeds_after else 1
    if in_use_since == seed.since and counted != dice.used:
        raise Refusal(f"Step {step.seq}: the table counts {counted} dice, but {dice.used} are listed.")
    return state


def _log_compared(past: _Past, before: Any, step: StoredStep, rolls: list[Roll]) -> bool:
    """Plays the step again with its dice. False if today's rules take another course, which proves nothing."""
    events = msgspec.json.decode(step.events, type=list[Event])
    logged = [event for event in events if not event.is_a(*_ADDED_BY_THE_PIPELINE)]
    if not _dice_in(logged):
        return True
    secret_rolls = msgspec.json.decode(step.secret_rolls, type=list[Roll])
    open_dice = _scripted(rolls)
    # In format 1 the secret rolls are among the others.
    secret_dice = _scripted(secret_rolls) if secret_rolls else open_dice
    game = past.game
    table = stored.decoded(before, game)
    try:
        command = read_command(msgspec.json.decode(step.command), (*commands_at(table, game), *FROM_TIMERS))
        dice = SplitDice(open_dice, secret_dice, all_secret=out_of_sight(table, command))
        request = Request(
            table,
            game,
            AS_GM,
            dice,
            step.seq - 1,
            past.table_at,
            lambda _: True,
            StepDocuments(Documents(past.documents), step.seq),
            entries=partial(past.entries_before, step.seq),
            step_at=past.step_at,
        )
        again = dispatch.run(request, command).events
    except (Refusal, OutOfDice, ValueError):
        return False
    if open_dice.left or [event.kind for event in again] != [event.kind for event in logged]:
        return False
    if _dice_in(again) != _dice_in(logged):
        raise Refusal(f"Step {step.seq}: the log shows other dice than were rolled.")
    return True


def _scripted(rolls: Iterable[Roll]) -> ScriptedDice:
    return ScriptedDice(face for roll in rolls if not roll.typed for face in roll.faces)


def _dice_in(events: Iterable[Event]) -> list[object]:
    """What each event or its cover shows of a roll, with the total if it was of dice notation."""
    shown: list[object] = []
    for event in events:
        for version in (event, event.cover):
            if version and version.dice:
                chat_roll, rolled = version.read(ChatRoll), version.facts.get("roll")
                total = rolled.get("total") if isinstance(rolled, dict) else None
                shown.append((version.dice, chat_roll.total if chat_roll else total))
    return shown


def _faces(faces: Iterable[int]) -> str:
    return " ".join(map(str, faces))
