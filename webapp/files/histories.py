"""A whole table as a document, and the checks on one that comes back."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from jinja2 import Environment, FileSystemLoader
from msgspec.structs import replace

from engine.core.contract import AnyRuleset
from engine.core.dice import Roll
from engine.core.errors import Malformed
from engine.core.notes import Note
from engine.core.patches import Patch, patched
from engine.core.viewer import GM, PUBLIC, Viewer
from webapp.folders import TEMPLATES
from webapp.live.drawing import Artist, Canvas
from webapp.storage.store import SNAPSHOT_EVERY, Entry, History, Store, StoredStep, as_json
from webapp.tables.access import GM_ROLE
from webapp.tables.room import Room
from webapp.tables.table import Table

TABLE = "table"
_NOTHING, _NO_NOTES = msgspec.Raw(b"null"), msgspec.Raw(b"[]")


class Document(msgspec.Struct, forbid_unknown_fields=True):
    fraytable: int
    kind: str
    ruleset: str
    # The table after its first step.
    start: dict[str, Any]
    steps: list[StoredStep]
    # Only the exporter's, by "gm" or a member's id.
    private_notes: dict[str, str]


def document(room: Room, store: Store, exporter: Viewer) -> dict[str, object]:
    first, owner = store.load(room.id, 1), exporter.person or GM_ROLE
    assert first is not None
    return {
        "kind": TABLE,
        "ruleset": room.rules.id,
        "start": first.state,
        "steps": [_as_known_to(step, exporter) for step in store.history(room.id, room.table.exported)],
        "private_notes": {owner: text} if (text := store.belongings.notes(room.id, owner)) else {},
    }


def _as_known_to(step: StoredStep, exporter: Viewer) -> StoredStep:
    """Other people's whispers and secret rolls leave only their dice."""
    if b'"audience"' not in bytes(step.notes):
        return step
    audiences = [note.audience for note in msgspec.json.decode(step.notes, type=list[Note]) if note.audience]
    private = any(audience.people and not audience.admits(exporter) for audience in audiences)
    return replace(step, author="", command=_NOTHING, notes=_NO_NOTES) if private else step


def verified(found: Document, rules: AnyRuleset) -> History:
    """Every step is applied and every line of the log is worded, so that the table cannot fail once it is here."""
    if not found.steps or [step.seq for step in found.steps] != list(range(1, len(found.steps) + 1)):
        raise Malformed("In that table, “steps” must be numbered from 1, with none missing.")
    artist = Artist(Environment(loader=FileSystemLoader(TEMPLATES), autoescape=True))
    state, snapshots = found.start, {}
    for step in found.steps:
        with _blaming(f"step {step.seq}"):
            state = patched(state, msgspec.json.decode(step.patch, type=Patch))
            table = decoded(state, rules)
            msgspec.json.decode(step.rolls, type=list[Roll])
            _word(artist, rules, step)
        if step.seq % SNAPSHOT_EVERY == 1:
            snapshots[step.seq] = as_json(state)
    with _blaming("the game"):
        for fault in rules.faults(table.game):
            raise Malformed(f"That table’s game breaks a rule: {fault}.")
        for view in (rules.view(table.game, viewer) for viewer in (GM, PUBLIC)):
            rules.menu(view)
            Canvas(artist, rules.regions(view, table.players)).changes({})
    return History(found.steps, snapshots, as_json(table))


def decoded(state: Any, rules: AnyRuleset) -> Table:
    table = msgspec.convert(state, Table)
    if table.ruleset != rules.id:
        raise ValueError("it changes the game")
    return replace(table, game=msgspec.convert(table.game, rules.state_type))


def _word(artist: Artist, rules: AnyRuleset, step: StoredStep) -> None:
    if not 0 <= step.at < 2**53 or "\0" in step.author:
        raise ValueError("its time or its author is impossible")
    notes = list(msgspec.json.decode(step.notes, type=tuple[Note, ...]))
    for note in notes:
        notes += [note.cover] if note.cover else []
        if not re.fullmatch("[a-z][a-z_]*", note.kind):
            raise ValueError("it has an unknown kind of note")
    artist.entries(rules.id, [Entry(step.seq, step.at, step.author, tuple(notes))])


@contextmanager
def _blaming(part: str) -> Iterator[None]:
    try:
        yield
    except Malformed:
        raise
    # The file may hold anything, and so anything may go wrong.
    except Exception as error:
        cause = str(error)[:200] if isinstance(error, ValueError) else "it does not fit what came before"
        raise Malformed(f"That table is damaged at {part}: {cause}.") from None
