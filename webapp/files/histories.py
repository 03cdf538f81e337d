"""A whole table as a document, and the checks on one that comes back."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any

import msgspec
from msgspec.structs import replace

from engine.core.contract import Game
from engine.core.data import MAX_NAME_LENGTH
from engine.core.dice.sources import Roll
from engine.core.errors import Malformed, Refusal
from engine.core.game.events import Event
from engine.core.game.viewer import GM, PUBLIC, Viewer
from engine.core.house import checks
from engine.core.house.data import HouseRules
from engine.core.messages import Msg, Words, _
from engine.core.patches import Patch, compacted, patched
from webapp.files import packages
from webapp.render.environment import TemplateEnvironment
from webapp.render.loader import template_loader
from webapp.render.regions import game_regions
from webapp.render.renderer import PageRenderer, Renderer
from webapp.storage.database import Unusable
from webapp.storage.last_visits import LastVisit
from webapp.storage.store import (
    EMPTY_LIST,
    Entry,
    History,
    PastStep,
    Store,
    StoredStep,
    as_json,
    steps_between_snapshots,
)
from webapp.tables import events, scene_documents, stored
from webapp.tables.access import GM_ROLE
from webapp.tables.documents import Documents
from webapp.tables.games import game_of, game_of_scene, open_game
from webapp.tables.live_table import LiveTable
from webapp.tables.scene_list import MAX_SCENES
from webapp.tables.table import Table

TABLE = "table"
_STEPS_FILE = "steps.jsonl"
_SMALL_PATCH_BYTES = 4000
_BYTES_DECODED_A_STEP = 100_000
_NOTHING, _NO_EVENTS = msgspec.Raw(b"null"), msgspec.Raw(b"[]")


class Document(msgspec.Struct, forbid_unknown_fields=True):
    fraytable: int
    kind: str
    ruleset: str
    # The table after its first step.
    start: dict[str, Any]
    steps: list[StoredStep]
    # Only the exporter's, by "gm" or a member's id.
    private_notes: dict[str, str]
    last_visits: dict[str, LastVisit] = msgspec.field(default_factory=dict)


def write(file: IO[bytes], live: LiveTable, store: Store, exporter: Viewer, own_notes: str, last: int) -> None:
    """The document, up to step `last`. It is written a step at a time, since a history can be very long."""
    first = store.load(live.id, 1)
    assert first is not None
    notes = {exporter.person or GM_ROLE: own_notes} if own_notes else {}
    heading: dict[str, object] = {
        "kind": TABLE,
        "ruleset": live.own_game.id,
        "private_notes": notes,
        "start": first.state,
    }
    members = {member.id for member in live.table.people.members}
    visits = {person: visit for person, visit in store.last_visits.of(live.id).items() if person in members}
    if visits:
        heading["last_visits"] = visits
    file.write(msgspec.json.encode(heading)[:-1] + b',"steps":[')
    state, version = first.state, packages.VERSION if visits else packages.PLAIN_VERSION
    for as_stored in store.history(live.id, last):
        step, patch = _compact(as_stored, state)
        state = patched(state, patch)
        if step.documents is not EMPTY_LIST or any(len(change) > 2 for change in patch):
            version = packages.VERSION
        file.write(b"," * (step.seq > 1) + msgspec.json.encode(_as_known_to(step, exporter)))
    file.write(b'],"fraytable":%d}' % version)


def _compact(step: StoredStep, state: Any) -> tuple[StoredStep, Patch]:
    """Format 1 stored a whole list whenever its length changed."""
    patch = msgspec.json.decode(step.patch, type=list[Any])
    if len(step.patch) <= _SMALL_PATCH_BYTES:
        return step, patch
    patch = compacted(state, patch)
    return replace(step, patch=msgspec.Raw(msgspec.json.encode(patch))), patch


def _as_known_to(step: StoredStep, exporter: Viewer) -> StoredStep:
    """Other people's whispers and secret rolls are left out."""
    if b'"audience"' not in bytes(step.events):
        return step
    audiences = [event.audience for event in msgspec.json.decode(step.events, type=list[Event]) if event.audience]
    if any(audience.people and not audience.admits(exporter) for audience in audiences):
        return replace(step, author="", command=_NOTHING, events=_NO_EVENTS, secret_rolls=EMPTY_LIST)
    return step


def verified(found: Document, game: Game) -> History:
    """Every step is applied and every line of the log is worded, so that the table cannot fail once it is here."""
    if not found.steps or [step.seq for step in found.steps] != list(range(1, len(found.steps) + 1)):
        raise Malformed(_("In that table, “steps” must be numbered from 1, with none missing."))
    renderer = Renderer(TemplateEnvironment(loader=template_loader([game]), autoescape=True))
    state, past, next_snapshot, size = found.start, [], 1, 0
    for sent in found.steps:
        with _blaming(_("step {seq}", seq=sent.seq)):
            step, patch = _compact(sent, state)
            state = patched(state, patch)
            # Decoding a large table after every step would take longer than an import may.
            if step.seq >= next_snapshot or step.seq % (1 + size // _BYTES_DECODED_A_STEP) == 0:
                _decoded(state, game)
            for rolls in (step.rolls, step.secret_rolls):
                msgspec.json.decode(rolls, type=list[Roll])
            msgspec.json.decode(step.documents, type=list[msgspec.Raw])
            _word(renderer, game, step)
            # Each version of them is checked, since an undo can go back to it.
            if step.seq == 1 or any(map(_touches_house_rules, patch)):
                _check_house_rules(game, state["game"].get("house_rules", ()))
        past.append(PastStep(step, as_json(state) if step.seq >= next_snapshot else ""))
        if snapshot := past[-1].snapshot:
            size, next_snapshot = len(snapshot), step.seq + steps_between_snapshots(len(snapshot))
    with _blaming(_("the game")):
        table = _decoded(state, game)
        _check_rules(game, table.own_state)
        if table.guest:
            _check_rules(open_game(game), table.guest.state)
        if table.fight.exists or table.scene.stage != "rest":
            _draw(renderer, game_of(table, game), table.game, table)
    _check_scenes(renderer, game, table, Documents(partial(_documents, found.steps)))
    return History(past, as_json(state), len(past))


def _check_rules(game: Game, state: Any) -> None:
    for fault in game.rules.faults(state):
        raise Malformed(_("That table’s game breaks a rule: {fault}.", fault=fault))


def _draw(renderer: Renderer, game: Game, state: Any, table: Table) -> None:
    for view in (game.rules.view(state, viewer) for viewer in (GM, PUBLIC)):
        game.rules.buttons(view)
        PageRenderer(renderer, game_regions(game, view, table.people.players)).changes({})


def _documents(steps: Sequence[StoredStep], seqs: Sequence[int]) -> Iterator[tuple[int, list[msgspec.Raw]]]:
    for seq in seqs:
        if 1 <= seq <= len(steps):
            yield seq, msgspec.json.decode(steps[seq - 1].documents, type=list[msgspec.Raw])


def _check_scenes(renderer: Renderer, own: Game, table: Table, documents: Documents) -> None:
    scenes = table.scenes.listed
    if len(scenes) > MAX_SCENES or len({scene.id for scene in scenes} - {""}) < len(scenes):
        raise Malformed(_("A table holds at most {limit} scenes, each with an id of its own.", limit=MAX_SCENES))
    for scene in scenes:
        with _blaming(_("the scene “{title}”", title=scene.title[:MAX_NAME_LENGTH])):
            try:
                game = game_of_scene(scene, own)
                left = scene_documents.read_whole(documents, game, scene)
            except (Refusal, Unusable):
                raise ValueError(_("a part of it cannot be read")) from None
            if left:
                _check_rules(game, left.game)
                _check_house_rules(game, msgspec.to_builtins(getattr(left.game, "house_rules", ())))
                _draw(renderer, game, left.game, table)


def set_aside(history: History, folder: Path) -> None:
    """Moves the steps into a file of a line each, which the server can read a little at a time."""
    with (folder / _STEPS_FILE).open("wb") as file:
        for past in history.steps:
            # A line break in JSON is only ever spacing.
            file.write(msgspec.json.encode(past).replace(b"\n", b" ") + b"\n")
    history.steps.clear()


def steps_set_aside(folder: Path) -> Iterator[PastStep]:
    with (folder / _STEPS_FILE).open("rb") as file:
        for line in file:
            yield msgspec.json.decode(line, type=PastStep)


def _decoded(state: Any, game: Game) -> Table:
    if state["ruleset"] != game.id:
        raise ValueError(_("it changes the game"))
    try:
        return stored.decoded(state, game)
    except Unusable as newer:
        raise Malformed(_words_of(newer)) from None


def _touches_house_rules(change: Sequence[Any]) -> bool:
    return all(key == expected for key, expected in zip(change[0], ("game", "house_rules"), strict=False))


def _check_house_rules(game: Game, stored: object) -> None:
    if house := game.house:
        for fault in checks.faults(house.catalogue.at(msgspec.convert(stored, HouseRules))):
            raise Malformed(_("That table has a house rule that cannot be used. {fault}", fault=fault))


def _word(renderer: Renderer, game: Game, step: StoredStep) -> None:
    if not 0 <= step.at < 2**53 or "\0" in step.author:
        raise ValueError(_("its time or its author is impossible"))
    logged = list(msgspec.json.decode(step.events, type=tuple[Event, ...]))
    for event in logged:
        if event.cover:
            logged.append(event.cover)
        if not re.fullmatch("[a-z][a-z0-9_]*", event.kind) or renderer.lacks_macro(game.id, event):
            raise ValueError(_("it has an unknown kind of note"))
        for kind in events.READ_BACK:
            event.read(kind)
    if logged:
        renderer.entries(game.id, [Entry(step.seq, step.at, step.author, tuple(logged))])


def _words_of(error: Exception) -> Words:
    """Our own message, or the start of a library's."""
    return error.args[0] if error.args and isinstance(error.args[0], Msg) else str(error)[:200]


@contextmanager
def _blaming(part: Msg) -> Iterator[None]:
    try:
        yield
    except Malformed:
        raise
    # The file may hold anything, and so anything may go wrong.
    except Exception as error:
        cause = _words_of(error) if isinstance(error, ValueError) else _("it does not fit what came before")
        raise Malformed(_("That table is damaged at {part}: {cause}.", part=part, cause=cause)) from None
