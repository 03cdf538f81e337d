"""Any file that a person brings, told apart by its contents rather than its name."""

import hashlib
import re
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec

from engine.core.content.columns import Language
from engine.core.content.drafts import Draft, checked
from engine.core.content.floor_plans import Plan
from engine.core.content.schema import NO_CONTENT, SCENARIO, ContentSchema
from engine.core.contract import Game
from engine.core.data import MAX_NAME_LENGTH, Change
from engine.core.errors import Malformed, Refusal, require
from engine.core.messages import Words, _, either, joined
from engine.core.reading import read
from webapp.common import webp_files
from webapp.files import cells, foreign, free_sheets, histories, limits, packages, rosters, uvtt
from webapp.files.card_lists import Reading, read_cards
from webapp.files.plain import as_text, decode_json
from webapp.pictures import convert
from webapp.pictures.limits import SIDES
from webapp.storage.last_visits import LastVisit
from webapp.storage.store import History

Games = Mapping[str, Game]
UNNAMED_FILE = _("Imported")
_MAX_PROBLEMS, _MAX_REMARKS = 5, 30
_JSON = re.compile(rb'\s*+(//.*+\s*+)?(\{\s*["}]|\{\s*\Z|\[\s*[\[{\]])')


class FoundMap(msgspec.Struct, tag=True):
    plan: Plan


class FoundContent(msgspec.Struct, tag=True):
    ruleset: str
    kind: str
    content: dict[str, Any]
    remarks: list[Words] = []
    # For a game that shows a roster as cards: what is said of each, which is then not among the remarks.
    notes: list[list[Words]] = []

    def all_remarks(self, schema: ContentSchema) -> list[Words]:
        if not self.notes:
            return self.remarks
        draft = Draft.of(schema.forms, self.kind, self.content)
        return rosters.all_remarks(schema, Reading(draft, list(self.notes), self.remarks))


class FoundTable(msgspec.Struct):
    ruleset: str
    history: History
    private_notes: dict[str, str]
    last_visits: dict[str, LastVisit]


Found = FoundMap | FoundContent | FoundTable


class _Heading(msgspec.Struct):
    fraytable: int
    kind: str
    ruleset: str
    content: Any = None


def read_file(path: Path, filename: str, games: Games, folder: Path, ruleset: str = "") -> Found:
    """Its pictures are left in the folder, each as its hash and ".webp". `ruleset` is the game that it must be for."""
    name, contents = _name(filename), _contents(path, folder)
    wanted = [games[ruleset]] if ruleset else list(games.values())
    if isinstance(contents, bytes):
        return _from_json(contents, name, games, folder, ruleset)
    if isinstance(contents, str):
        return _found(*read_text(wanted, contents, name))
    return _found(*_from_sheets(wanted, [contents], name))


def change_from_file(path: Path, filename: str, game: Game, folder: Path) -> Change:
    """For a file that is dropped on a table during play."""
    contents = _contents(path, folder)
    if not isinstance(contents, bytes):
        sheets = [free_sheets.best_reading(cells.readings(contents))] if isinstance(contents, str) else contents
        return game.gm.for_rows(free_sheets.free_rows(sheets))
    raw = decode_json(contents)
    if isinstance(raw, dict) and "fraytable" in raw:
        raise Malformed(_("That is an export. Import it from the home page."))
    foreign.refuse_json(raw)
    return game.gm.for_map(_map(raw, _name(filename), folder).plan)


def _name(filename: str) -> str:
    stem = re.sub(r"[\s_]+", " ", "".join(filter(str.isprintable, Path(filename).stem)))
    return stem.strip()[:MAX_NAME_LENGTH].strip() or str(UNNAMED_FILE)


def _contents(path: Path, folder: Path) -> bytes | str | list[cells.Sheet]:
    """JSON in UTF-8, or any other text, or a workbook's sheets."""
    size = path.stat().st_size
    with path.open("rb") as file:
        start = file.read(4096)
    foreign.refuse_by_start(start)
    zipped = start.startswith(b"PK\3\4")
    if size > (limits.MAX_BYTES if zipped else limits.MAX_JSON_BYTES):
        raise Malformed(limits.TOO_LARGE)
    if zipped:
        if (document := packages.unpack(path, folder)) is not None:
            return document
        _check_sheet_size(size)
        return _workbook(path)
    # DOS programs end a file with Ctrl+Z.
    utf8 = as_text(path.read_bytes().rstrip(b"\x1a")).encode()
    if _JSON.match(utf8):
        return utf8
    _check_sheet_size(size)
    return utf8.decode().rstrip("\0")


def read_text(games: Sequence[Game], text: str, name: str, language: Language | None = None) -> tuple[Game, Reading]:
    """A roster from a spreadsheet's cells, or else from card text."""
    readings = [[sheet] for sheet in cells.readings(text)]
    if not any(rosters.has_headings(game, sheets) for game in games for sheets in readings):
        for game in games:
            if reading := read_cards(game, text, name, language):
                return game, reading
    return _from_sheets(games, readings, name, language)


def _found(game: Game, reading: Reading) -> FoundContent:
    if reading.problems:
        raise Malformed(joined(" ", reading.problems[:_MAX_PROBLEMS]))
    draft = reading.draft
    if game.content.builder:
        return FoundContent(
            game.id, draft.kind, draft.raw, reading.remarks[:_MAX_REMARKS], list(map(list, reading.notes))
        )
    return FoundContent(game.id, draft.kind, draft.raw, rosters.all_remarks(game.content, reading))


def _check_sheet_size(size: int) -> None:
    if size > limits.MAX_SHEET_BYTES:
        raise Malformed(
            _("That is too large for a roster, which is at most {limit} MB.", limit=limits.MAX_SHEET_BYTES // limits.MB)
        )


def _workbook(path: Path) -> list[cells.Sheet]:
    with zipfile.ZipFile(path) as packed:
        foreign.refuse_by_packed_names(packed.namelist())
        if "[Content_Types].xml" not in packed.namelist():
            raise Malformed(_("That is not an xlsx workbook or an export. Unpack it, or save it as xlsx or CSV."))
    return cells.from_workbook(path)


def _from_sheets(
    wanted: Sequence[Game], readings: Sequence[Sequence[cells.Sheet]], name: str, language: Language | None = None
) -> tuple[Game, Reading]:
    games = [game for game in wanted if game.has_content]
    require(games, NO_CONTENT)
    game, sheets = rosters.best_fit((game, sheets) for game in games for sheets in readings)
    return game, rosters.read_roster(game, sheets, name, language)


def _from_json(data: bytes, name: str, games: Games, folder: Path, ruleset: str) -> Found:
    raw = decode_json(data)
    if not (isinstance(raw, dict) and "fraytable" in raw):
        foreign.refuse_json(raw)
        return _map(raw, name, folder)
    heading = _heading(raw, [ruleset] if ruleset else list(games))
    game = games[heading.ruleset]
    if heading.kind == histories.TABLE:
        try:
            table = decode_json(data, histories.Document)
        except msgspec.ValidationError as error:
            raise Malformed(_("That table is damaged: {cause}.", cause=str(error))) from None
        return FoundTable(game.id, histories.verified(table, game), table.private_notes, table.last_visits)
    forms = game.content.forms
    if heading.kind not in (kinds := [form.id for form in forms.values() if form.kept]):
        raise Malformed(_("That file’s “kind” must be {kinds}.", kinds=either([*kinds, histories.TABLE])))
    draft = Draft.of(forms, heading.kind, checked(forms, heading.kind, heading.content))
    for backdrop in filter(None, (node.raw.get("backdrop") for node in draft.nodes())):
        if not (folder / f"{backdrop['picture']}.webp").exists():
            raise Malformed(
                _("The map’s picture is missing. Import the whole {extension} file.", extension=packages.EXTENSION)
            )
    return FoundContent(game.id, heading.kind, draft.raw)


def exported_scenario(raw: dict[str, Any], game: Game) -> Any:
    """From the object in an export's `fraytable.json`. That has no pictures in it, so a map comes without its own."""
    if "fraytable" not in raw:
        raise Malformed(_("“scenario” must be a sample’s id, or the whole object in an export’s fraytable.json."))
    heading, forms = _heading(raw, [game.id]), game.content.forms
    if heading.kind != SCENARIO:
        raise Malformed(_("That file’s “kind” must be {kinds}.", kinds=SCENARIO))
    draft = Draft.of(forms, SCENARIO, checked(forms, SCENARIO, heading.content))
    for node in draft.nodes():
        if node.raw.get("backdrop"):
            node.raw["backdrop"] = None
    return draft.finished()


def _heading(raw: dict[str, Any], rulesets: Sequence[str]) -> _Heading:
    if isinstance(raw["fraytable"], int) and raw["fraytable"] > packages.VERSION:
        raise Malformed(_("That file was written by a newer Fraytable. Upgrade this one to read it."))
    heading = read(raw, _Heading, _("That file"))
    if heading.ruleset not in rulesets:
        found = heading.ruleset[:40]
        raise Malformed(_("That file’s “ruleset” is {found}, not {wanted}.", found=found, wanted=either(rulesets)))
    return heading


def _map(raw: Any, name: str, folder: Path) -> FoundMap:
    plan, picture = uvtt.read_map(raw, name)
    if not picture:
        return FoundMap(plan)
    source, target = folder / "original", folder / "converted"
    source.write_bytes(picture)
    try:
        convert.convert(str(source), str(target), SIDES["map"])
    except Refusal as refusal:
        raise Malformed(_("That map’s “image” cannot be used. {reason}", reason=refusal.reason)) from None
    digest = hashlib.sha256(webp_files.shown(target.read_bytes())).hexdigest()
    target.rename(folder / f"{digest}.webp")
    return FoundMap(msgspec.structs.replace(plan, picture=digest))
