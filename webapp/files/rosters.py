"""Rosters in spreadsheets: finding the headings, and the rows under them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from openpyxl.utils import get_column_letter

from engine.core.content.columns import LANGUAGES, MAX_ROWS, BadCell, Cells, Column
from engine.core.content.drafts import Draft
from engine.core.content.schema import ROSTER, ContentSchema
from engine.core.data import NAME_LIMIT
from engine.core.errors import Malformed
from engine.core.game.contract import Game
from engine.core.messages import Words
from engine.core.words import listed
from webapp.files.cells import TOO_MANY_ROWS, Sheet, Unreadable
from webapp.files.values import FLAGS, NUMBER, plain, value_of

_ROWS_ABOVE_HEADINGS = 50
_MAX_REMARKS = 30
_TOTALS = {"total", "totals", "totaux", "subtotal", "soustotal", "grandtotal", "totalgeneral", "sum", "somme"}
_SPARE = "spare"
# In a row of units under the headings.
_UNIT = re.compile(r"[(\[]?([-–—%$€]|cm|pts?|points|ap|pa|tiles|dice)[)\]]?", re.IGNORECASE)


@dataclass(frozen=True)
class _Headings:
    sheet: Sheet
    # Its place among the sheet's rows.
    index: int
    columns: dict[int, Column]
    missing: list[Column]


@dataclass(frozen=True)
class _Row:
    headings: _Headings
    number: int
    cells: Cells

    @property
    def place(self) -> str:
        return _place(self.headings, self.number)


def best_fit(candidates: Iterable[tuple[Game, Sequence[Sheet]]]) -> tuple[Game, Sequence[Sheet]]:
    """Of several games, or ways to cut the text into cells, the one whose headings come nearest to a roster's."""

    def fit(candidate: tuple[Game, Sequence[Sheet]]) -> tuple[bool, int]:
        found = [_headings(sheet, candidate[0].content.columns) for sheet in candidate[1]]
        return max(((not each.missing, len(each.columns)) for each in found), default=(False, 0))

    return max(candidates, key=fit)


def read_roster(game: Game, sheets: Sequence[Sheet], name: str) -> tuple[Draft, list[str]]:
    schema = game.content
    found = [_headings(sheet, schema.columns) for sheet in sheets if sheet.rows]
    usable = [headings for headings in found if not headings.missing]
    # A sheet that has most of the columns was meant as part of the roster.
    required = sum(column.required for column in schema.columns)
    for headings in (each for each in found if 0 < 2 * len(each.missing) < required):
        raise Malformed(_lacking(game, headings))
    if not usable:
        raise Malformed(_lacking(game, max(found, key=lambda each: len(each.columns))) if found else "That is empty.")
    remarks = [f"The sheet “{each.sheet.name}” is not a roster, and is left out." for each in found if each.missing]
    rows: list[_Row] = []
    for headings in usable:
        remarks += _unknown_columns(headings)
        read = list(_rows(headings, remarks))
        languages = schema.languages(headings.sheet.rows[headings.index][1], [cells for _, cells in read])
        rows += [_Row(headings, number, cells | {LANGUAGES: languages}) for number, cells in read]
    if not 0 < len(rows) <= MAX_ROWS:
        raise Malformed(TOO_MANY_ROWS if rows else "There are no rows below the headings.")
    renamed = [] if schema.allows_namesakes else _number_namesakes(rows)
    entries, noted = [], defaultdict(list)
    for row in rows:
        entry, said = _entry(schema, row.headings, row.number, row.cells)
        entries.append(entry)
        for remark in said:
            noted[remark].append(row.cells["name"])
    roster = msgspec.structs.replace(schema.forms[ROSTER].blank, name=name, **{schema.entries: entries})
    draft = Draft.of(schema.forms, ROSTER, roster)
    draft.reidentify()
    for path, sentence in draft.problems():
        raise Malformed(f"{rows[int(path[1])].place}, {draft.describe((path, sentence))}")
    remarks += [f"{who[0]}{f' and {len(who) - 1} more' if who[1:] else ''}: {what}" for what, who in noted.items()]
    remarks += renamed
    more = [f"There are {len(remarks) - _MAX_REMARKS} more remarks like these."] * (len(remarks) > _MAX_REMARKS)
    return draft, remarks[:_MAX_REMARKS] + more


def entries_of(schema: ContentSchema, roster: Any) -> list[Cells]:
    every = dict.fromkeys(column.key for column in schema.columns)
    return [every | schema.cells(entry) for entry in getattr(roster, schema.entries)]


def as_rows(schema: ContentSchema, roster: Any) -> list[list[object]]:
    rows = [[_written(value) for value in cells.values()] for cells in entries_of(schema, roster)]
    return [[column.heading for column in schema.columns], *rows]


def _number_namesakes(rows: Sequence[_Row]) -> list[str]:
    """Renames each row that has an earlier one's name, and remarks on it."""
    taken = {row.cells["name"].casefold() for row in rows}
    last_numbers: dict[str, int] = {}
    remarks = []
    for row in rows:
        name = row.cells["name"]
        key = name.casefold()
        if key not in last_numbers:
            last_numbers[key] = 1
            continue
        while name.casefold() in taken:
            last_numbers[key] += 1
            suffix = f" {last_numbers[key]}"
            name = row.cells["name"][: NAME_LIMIT - len(suffix)].rstrip() + suffix
        taken.add(name.casefold())
        row.cells["name"] = name
        remarks.append(f"{row.place} has the name of an earlier row, so it is called “{name}”.")
    return remarks


def _written(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ", ".join(value)
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _headings(sheet: Sheet, columns: Sequence[Column]) -> _Headings:
    known = {plain(word): column for column in columns for word in (column.heading, *column.aliases)}
    fallbacks = {plain(word): column for column in columns for word in column.fallbacks}
    best = _Headings(sheet, 0, {}, [column for column in columns if column.required])
    for index, (_, row) in enumerate(sheet.rows[:_ROWS_ABOVE_HEADINGS]):
        words = [plain(cell) for cell in row[:500]]
        keys = {known[word].key for word in words if word in known}
        meanings = {word: column for word, column in fallbacks.items() if column.key not in keys} | known
        found = {n: meanings[word] for n, word in enumerate(words) if word in meanings}
        missing = [column for column in columns if column.required and column not in found.values()]
        if not missing or len(found) > len(best.columns):
            best = _Headings(sheet, index, found, missing)
        if not missing:
            break
    return best


def _lacking(game: Game, headings: _Headings) -> str:
    needed = f"A roster for {game.name} needs {listed(c.heading for c in game.content.columns if c.required)}."
    if len(headings.columns) < 2 and len(headings.missing) > 1:
        return f"That is not a map or an export, and no row of it has a roster’s headings. {needed}"
    place = _place(headings, headings.sheet.rows[headings.index][0])
    return f"{place} has no heading {listed((column.heading for column in headings.missing), 'or')}. {needed}"


def _place(headings: _Headings, number: int, n: int | None = None) -> str:
    row = f"Sheet “{headings.sheet.name}”, row {number}" if headings.sheet.name else f"Row {number}"
    if n is None:
        return row
    heading = headings.sheet.rows[headings.index][1][n].strip()
    return f"{row}, column {get_column_letter(n + 1)} ({heading})"


def _unknown_columns(headings: _Headings) -> list[str]:
    number, row = headings.sheet.rows[headings.index]
    seen: dict[str, int] = {}
    for n, column in headings.columns.items():
        if (first := seen.setdefault(column.key, n)) != n:
            other = f"column {get_column_letter(first + 1)} ({row[first].strip()})"
            raise Malformed(f"{_place(headings, number, n)} means the same as {other}. Remove or rename one.")
    unknown = [f"“{cell.strip()[:40]}”" for n, cell in enumerate(row) if cell.strip() and n not in headings.columns]
    return [f"Columns that the game does not have are left out: {listed(unknown[:20])}."] * bool(unknown)


def _rows(headings: _Headings, remarks: list[str]) -> Iterator[tuple[int, Cells]]:
    if headings.sheet.broken:
        raise Malformed(headings.sheet.broken)
    (_, top), *rows = headings.sheet.rows[headings.index :]
    heading_cells, odd = [plain(cell) for cell in top], []
    for number, row in rows:
        if [plain(cell) for cell in row[: len(top)]] == heading_cells[: len(row)] and len(row) > 1:
            continue
        _check_cells(headings, number, row)
        if what := _not_an_entry(headings, row):
            remarks += [f"{_place(headings, number)} is {what}, and is left out."] * (what != _SPARE)
            continue
        stray = any(cell.strip() and not "".join(top[n : n + 1]).strip() for n, cell in enumerate(row))
        odd += [number] * (stray or (headings.sheet.delimiter == "," and len(row) < len(top)))
        cells = {}
        for n, column in headings.columns.items():
            written = row[n] if n < len(row) else ""
            try:
                cells[column.key] = value_of(column, written)
            except BadCell as error:
                raise Malformed(_complaint(_place(headings, number, n), error, written)) from None
        yield number, {key: value for key, value in cells.items() if value is not None}
    if odd:
        others = f" Nor do {len(odd) - 1} more." * (len(odd) > 1)
        remarks.append(f"{_place(headings, odd[0])} does not line up with the headings, so check it.{others}")


def _check_cells(headings: _Headings, number: int, row: list[str]) -> None:
    """In a text file, a stray comma or quotation mark moves cells about."""
    top, delimiter = headings.sheet.rows[headings.index][1], headings.sheet.delimiter
    last = max(n for n, cell in enumerate(top) if cell.strip())
    if delimiter and (any(cell.strip() for cell in row[last + 1 :]) or (delimiter == "," and len(row) > len(top))):
        raise Malformed(
            f"{_place(headings, number)} has more cells than there are headings. Give each column a heading, and "
            "put quotation marks round a cell with a comma in it, such as “12,5”."
        )
    if delimiter and any(line.count(delimiter) >= 0.7 * last for cell in row for line in cell.splitlines()[1:]):
        raise Malformed(f"{_place(headings, number)} has a quotation mark that is not closed, and takes in later rows.")


def _not_an_entry(headings: _Headings, row: list[str]) -> str:
    """What a row is, if it is one of those that people put among their entries."""
    filled = [cell.strip() for cell in row if cell.strip() and FLAGS.get(cell.strip().casefold(), True)]
    needed = {c.key: "".join(row[n : n + 1]).strip() for n, c in headings.columns.items() if c.required}
    name = needed.pop("name")
    if not filled or (not name and all(_UNIT.fullmatch(cell) for cell in filled)):
        return _SPARE
    if plain(name or filled[0]) in _TOTALS or (plain(filled[0]).startswith("total") and not any(needed.values())):
        return "a total"
    if not (name or any(needed.values())) and all(NUMBER.fullmatch(cell) for cell in filled):
        return "a total"
    return "only a label" if len(filled) == 1 and not any(needed.values()) and len(needed) > 1 else ""


def _entry(schema: ContentSchema, headings: _Headings, number: int, cells: Cells) -> tuple[object, Sequence[Words]]:
    try:
        return schema.entry(cells)
    except BadCell as error:
        n = next((n for n, column in headings.columns.items() if column.key == error.key), None)
        if n is None:
            heading = next(column.heading for column in schema.columns if column.key == error.key)
            raise Malformed(f"{_place(headings, number)} needs a column {heading}, with {error}.") from None
        written = "".join(dict(headings.sheet.rows)[number][n : n + 1])
        raise Malformed(_complaint(_place(headings, number, n), error, written)) from None


def _complaint(place: str, error: BadCell, written: str) -> str:
    shown = " ".join(written.split())
    found = written if isinstance(written, Unreadable) else f"“{shown[:60]}”" if shown else "nothing"
    return f"{place}: expected {error}, but found {found}."
