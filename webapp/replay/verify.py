"""`fraytable verify`: checks an exported table's dice, by the method in docs/dice.md."""

import hashlib
import tempfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from engine.core.contract import AnyRuleset
from engine.core.dice import OutOfDice, Roll, ScriptedDice, SeededDice
from engine.core.errors import Malformed, Refusal
from engine.core.notes import Note
from engine.core.patches import Patch, patched
from engine.core.reading import read_command
from engine.core.viewer import GM
from engine.core.words import counted
from webapp.files import histories
from webapp.files.reading import FoundTable, read_file
from webapp.storage.store import StoredStep
from webapp.tables import throws
from webapp.tables.access import Standpoint
from webapp.tables.request import Request
from webapp.tables.table import Seed, Table


@dataclass
class Findings:
    dice: int = 0
    typed: int = 0
    # Rolled before their seed's hash was shown, which is so at a table older than the hashes.
    unpromised: int = 0
    # The steps whose dice are right, but whose lines in the log could not be compared with them.
    uncompared: list[int] = field(default_factory=list)
    hashes: list[str] = field(default_factory=list)

    def in_words(self) -> str:
        lines = [f"All {counted(self.dice, 'die', 'dice')} that the server rolled match their seeds."]
        lines += [f"{counted(self.typed, 'die was', 'dice were')} typed in, which cannot be checked."] * bool(
            self.typed
        )
        lines += [f"{self.unpromised} were rolled before any hash was shown."] * bool(self.unpromised)
        lines += [f"The log’s own faces were not compared at steps {_faces(self.uncompared)}."] * bool(self.uncompared)
        return "\n".join([*lines, "Compare these with the hashes that the table showed you:", *self.hashes])


def verify(path: Path, games: Mapping[str, AnyRuleset]) -> Findings:
    with tempfile.TemporaryDirectory(prefix="fraytable-") as folder:
        found = read_file(path, path.name, games, Path(folder))
    if not isinstance(found, FoundTable):
        raise Malformed("That is not an exported table, so it has no dice.")
    rules, steps = games[found.ruleset], found.history.steps
    seeds = msgspec.json.decode(found.history.last, type=Table).seeds
    findings, state = Findings(), msgspec.json.decode(found.history.snapshots[1])
    if not seeds or seeds[0].since != 1 or [s.since for s in seeds] != sorted({s.since for s in seeds}):
        raise Malformed("That table’s seeds do not cover its steps.")
    for seed, until in zip(seeds, [*(later.since for later in seeds[1:]), len(steps) + 1], strict=True):
        if its_steps := steps[seed.since - 1 : until - 1]:
            dice = SeededDice(_revealed(seed))
            findings.hashes.append(seed.hash)
            for step in its_steps:
                state = _check_step(rules, state, step, seed, dice, findings)
    return findings


def _revealed(seed: Seed) -> bytes:
    try:
        secret = bytes.fromhex(seed.revealed)
    except ValueError:
        secret = b""
    if not secret or hashlib.sha256(secret).hexdigest() != seed.hash:
        raise Refusal(f"The seed from step {seed.since} is missing, or is not the one whose hash was shown.")
    return secret


def _check_step(
    rules: AnyRuleset, state: Any, step: StoredStep, seed: Seed, dice: SeededDice, findings: Findings
) -> Any:
    """Returns the table after it."""
    rolls, shown = msgspec.json.decode(step.rolls, type=list[Roll]), state.get("seeds")
    # An import replaces the unused seed of the export, in a step that rolls nothing.
    if rolls and shown and shown[-1]["hash"] != seed.hash:
        raise Refusal(f"Step {step.seq} uses a seed other than the one whose hash was being shown.")
    for roll in rolls:
        if roll.typed:
            findings.typed += len(roll.faces)
            continue
        due = dice.roll(len(roll.faces), max(1, roll.sides), roller="", purpose="")
        if due != roll.faces:
            whose = f"Step {step.seq}: the roll of {roll.roller} for {roll.purpose}"
            raise Refusal(f"{whose} shows {_faces(roll.faces)}, but the seed gives {_faces(due)}.")
        findings.dice += len(due)
        findings.unpromised += 0 if shown else len(due)
    if not _log_compared(rules, state, step, rolls):
        findings.uncompared.append(step.seq)
    state = patched(state, msgspec.json.decode(step.patch, type=Patch))
    if (state.get("seeds") or [{"hash": seed.hash}])[-1].get("since", 1) == seed.since and state.get(
        "dice_used", 0
    ) != dice.used:
        raise Refusal(
            f"Step {step.seq}: the table counts {state.get('dice_used', 0)} dice, but {dice.used} are listed."
        )
    return state


def _log_compared(rules: AnyRuleset, before: Any, step: StoredStep, rolls: list[Roll]) -> bool:
    """Plays the step again with its dice. False if today's rules take another course, which proves nothing."""
    logged = [told for told in msgspec.json.decode(step.notes, type=list[Note]) if told.kind != "table_seed"]
    if not _dice_in(logged):
        return True
    dice = ScriptedDice(face for roll in rolls if not roll.typed for face in roll.faces)
    table = histories.decoded(before, rules)
    request = Request(table, rules, Standpoint("gm", GM), dice, step.seq - 1, lambda _: table, lambda _: True)
    try:
        command = read_command(msgspec.json.decode(step.command), throws.replayable(rules))
        again = throws.perform(request, command).notes
    except (Refusal, OutOfDice, ValueError):
        return False
    if dice.left or [told.kind for told in again] != [told.kind for told in logged]:
        return False
    if _dice_in(again) != _dice_in(logged):
        raise Refusal(f"Step {step.seq}: the log shows other dice than were rolled.")
    return True


def _dice_in(notes: Iterable[Note]) -> list[object]:
    told = [each for note in notes for each in (note, note.cover) if each and each.dice]
    return [(each.dice, each.facts["total"] if each.kind == "table_rolled" else None) for each in told]


def _faces(faces: Iterable[int]) -> str:
    return " ".join(map(str, faces))
