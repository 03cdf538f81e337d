"""Rosters in spreadsheets: finding the headings, and the rows under them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import msgspec
from openpyxl.utils import get_column_letter

from engine.core.content.columns import LANGUAGES, MAX_ROWS, BadCell, Cells, Column, Language, UnclearCell
from engine.core.content.drafts import Draft
from engine.core.content.schema import ROSTER, ContentSchema
from engine.core.contract import Game
from engine.core.data import MAX_NAME_LENGTH
from engine.core.errors import Malformed
from engine.core.language import current_language
from engine.core.messages import Words, _, either, joined, listed
from webapp.files import french_rosters
from webapp.files.card_lists import Reading
from webapp.files.cells import TOO_MANY_ROWS, Sheet, Unreadable
from webapp.files.remarks import Remarks
from webapp.files.values import FLAGS, NONE, NUMBER, TOTALS, plain, value_of

_ROWS_ABOVE_HEADINGS = 50
_MAX_REMARKS = 30
_LEFT_OUT = {"total": Remarks.total_left_out, "label": Remarks.label_left_out}
# In a row of units under the headings.
_UNIT = re.compile(r"[(\[]?([-–—%$€]|cm|pts?|points|ap|pa|tiles|dice)[)\]]?", re.IGNORECASE)


class NoHeadings(Malformed):
    """Nothing in it looks like a roster's headings."""


class UnclearLanguage(Malformed):
    """Being told the roster's language would settle it."""


@dataclass(frozen=True)
class _Headings:
    sheet: Sheet
    # Its place among the sheet's rows.
    index: int
    # A heading such as ATT/FOR stands for several.
    columns: dict[int, tuple[Column, ...]]
    missing: list[Column]

    @cached_property
    def in_french(self) -> bool:
        row = self.sheet.rows[self.index][1]
        return any(french_rosters.is_heading(column, row[n]) for n, column in self.each())

    def each(self) -> Iterator[tuple[int, Column]]:
        return ((n, column) for n, paired in self.columns.items() for column in paired)


@dataclass(frozen=True)
class _Row:
    headings: _Headings
    number: int
    cells: Cells

    @property
    def place(self) -> Words:
        return _place(self.headings, self.number)


def best_fit(candidates: Iterable[tuple[Game, Sequence[Sheet]]]) -> tuple[Game, Sequence[Sheet]]:
    """Of several games, or ways to cut the text into cells, the one whose headings come nearest to a roster's."""

    def fit(candidate: tuple[Game, Sequence[Sheet]]) -> tuple[bool, int]:
        found = [_headings(sheet, candidate[0].content.columns) for sheet in candidate[1]]
        return max(((not each.missing, len(each.columns)) for each in found), default=(False, 0))

    return max(candidates, key=fit)


def has_headings(game: Game, sheets: Sequence[Sheet]) -> bool:
    """Enough of them that it was meant as a spreadsheet."""
    columns = game.content.columns
    found = (_headings(sheet, columns) for sheet in sheets)
    return any(2 * len(headings.missing) < sum(column.required for column in columns) for headings in found)


def read_roster(game: Game, sheets: Sequence[Sheet], name: str, language: Language | None = None) -> Reading:
    """`language` is for the words that nothing else decides."""
    schema = game.content
    remarks: list[Words] = []
    rows: list[_Row] = []
    for headings in _roster_sheets(game, sheets, remarks):
        remarks += _unknown_columns(headings)
        read = dict(_rows(headings, schema.columns, remarks))
        languages = schema.languages(headings.sheet.rows[headings.index][1], read.values())
        if language and len(languages) != 1:
            languages = {language}
        rows += [_Row(headings, number, cells | {LANGUAGES: languages}) for number, cells in read.items()]
    if not rows:
        raise Malformed(_("There are no rows below the headings."))
    if len(rows) > MAX_ROWS:
        raise Malformed(TOO_MANY_ROWS)
    renamed = [] if schema.allows_namesakes else _number_namesakes(rows)
    entries, notes = zip(*(_entry(schema, row.headings, row.number, row.cells) for row in rows), strict=True)
    roster = msgspec.structs.replace(
        schema.forms[ROSTER].blank, name=name, **{schema.entries: schema.with_emblems(entries)}
    )
    draft = Draft.of(schema.forms, ROSTER, roster)
    draft.reidentify()
    for path, sentence in draft.problems():
        raise Malformed(joined(", ", (rows[int(path[1])].place, draft.describe((path, sentence)))))
    return Reading(draft, list(notes), remarks + renamed)


def all_remarks(schema: ContentSchema, reading: Reading) -> list[Words]:
    """What the game remarks about several entries is said once for them all."""
    root, remarks = reading.draft.root, list(reading.remarks)
    names_by_remark: dict[Words, list[str]] = defaultdict(list)
    for entry, notes in zip(root.children(root.form.slots[schema.entries]), reading.notes, strict=True):
        for remark in notes:
            names_by_remark[remark].append(entry.name)
    for remark, (name, *others) in names_by_remark.items():
        remarks.append(Remarks.about_several(name, len(others), remark) if others else Remarks.about_one(name, remark))
    if len(remarks) > _MAX_REMARKS:
        remarks[_MAX_REMARKS:] = [Remarks.more(len(remarks) - _MAX_REMARKS)]
    return remarks


def _roster_sheets(game: Game, sheets: Sequence[Sheet], remarks: list[Words]) -> list[_Headings]:
    """The headings of each sheet that has a roster's. It remarks on the others."""
    columns = game.content.columns
    found = [_headings(sheet, columns) for sheet in sheets if sheet.rows]
    if not found:
        raise Malformed(_("That is empty."))
    required = sum(column.required for column in columns)
    for headings in found:
        # A sheet that has most of the columns was meant as part of the roster.
        if 0 < 2 * len(headings.missing) < required:
            raise Malformed(_lacking(game, headings))
    usable = [headings for headings in found if not headings.missing]
    if not usable:
        nearest = max(found, key=lambda headings: len(headings.columns))
        raise (Malformed if len(nearest.columns) > 1 else NoHeadings)(_lacking(game, nearest))
    remarks += [Remarks.sheet_left_out(headings.sheet.name) for headings in found if headings.missing]
    return usable


def entries_of(schema: ContentSchema, roster: Any) -> list[Cells]:
    every = dict.fromkeys(column.key for column in schema.columns)
    return [every | schema.cells(entry) for entry in getattr(roster, schema.entries)]


def as_rows(schema: ContentSchema, roster: Any) -> list[list[object]]:
    rows = [[_written(value) for value in cells.values()] for cells in entries_of(schema, roster)]
    return [[column.heading for column in schema.columns], *rows]


def as_examples(schema: ContentSchema, roster: Any) -> list[list[object]]:
    """Like `as_rows`, for samples. They are in French for a reader of French."""
    if current_language().code != french_rosters.CODE:
        return as_rows(schema, roster)
    rows = [
        [_written(french_rosters.example(column, cells[column.key])) for column in schema.columns]
        for cells in entries_of(schema, roster)
    ]
    return [[column.heading_for_reader for column in schema.columns], *rows]


def as_preview(schema: ContentSchema, roster: Any) -> list[list[object]]:
    """The columns that are used, with the rules' own words in the reader's language."""
    entries, in_french = entries_of(schema, roster), current_language().code == french_rosters.CODE
    used = [column for column in schema.columns if any(_is_filled(cells[column.key]) for cells in entries)]

    def shown(column: Column, value: object) -> object:
        return _written(french_rosters.shown(column, value) if in_french else value)

    rows = [[shown(column, cells[column.key]) for column in used] for cells in entries]
    return [[column.heading_for_reader for column in used], *rows]


def _is_filled(value: object) -> bool:
    return value is not False and value not in (None, "", ())


def _number_namesakes(rows: Sequence[_Row]) -> list[Words]:
    """Renames each row that has an earlier one's name, and remarks on it."""
    taken = {row.cells["name"].casefold() for row in rows}
    last_numbers: dict[str, int] = {}
    remarks: list[Words] = []
    for row in rows:
        name = row.cells["name"]
        key = name.casefold()
        if key not in last_numbers:
            last_numbers[key] = 1
            continue
        while name.casefold() in taken:
            last_numbers[key] += 1
            suffix = f" {last_numbers[key]}"
            name = row.cells["name"][: MAX_NAME_LENGTH - len(suffix)].rstrip() + suffix
        taken.add(name.casefold())
        row.cells["name"] = name
        remarks.append(Remarks.renamed(row.place, name))
    return remarks


def _written(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ", ".join(value)
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _headings(sheet: Sheet, columns: Sequence[Column]) -> _Headings:
    known = {plain(word): column for column in columns for word in (column.heading, *column.aliases)}
    known |= {plain(column.french): column for column in columns if column.french}
    fallbacks = {plain(word): column for column in columns for word in column.fallbacks}
    best = _Headings(sheet, 0, {}, [column for column in columns if column.required])
    for index, (_number, row) in enumerate(sheet.rows[:_ROWS_ABOVE_HEADINGS]):
        words = [_words_in(cell, known.keys() | fallbacks.keys()) for cell in row[:500]]
        keys = {known[word].key for paired in words for word in paired if word in known}
        meanings = {word: column for word, column in fallbacks.items() if column.key not in keys} | known
        found = {
            n: tuple(meanings[word] for word in paired)
            for n, paired in enumerate(words)
            if all(word in meanings for word in paired)
        }
        present = {column.key for paired in found.values() for column in paired}
        missing = [column for column in columns if column.required and column.key not in present]
        if not missing or len(found) > len(best.columns):
            best = _Headings(sheet, index, found, missing)
        if not missing:
            break
    return best


def _words_in(heading: str, known: Set[str]) -> list[str]:
    """Two, for a heading such as ATT/FOR."""
    if plain(heading) in known or "/" not in heading:
        return [plain(heading)]
    return [plain(part) for part in heading.rsplit("/", 1)]


def _lacking(game: Game, headings: _Headings) -> Words:
    required = listed(column.heading for column in game.content.columns if column.required)
    needed = _("A roster for {game} needs {headings}.", game=game.name, headings=required)
    if len(headings.columns) < 2 and len(headings.missing) > 1:
        return _("That is not a map or an export, and no row of it has a roster’s headings. {needed}", needed=needed)
    row = _place(headings, headings.sheet.rows[headings.index][0])
    missing = either(column.heading for column in headings.missing)
    return _("{row} has no heading {missing}. {needed}", row=row, missing=missing, needed=needed)


def _place(headings: _Headings, number: int, n: int | None = None) -> Words:
    """Names a row, or the cell of it in column `n`."""
    row = Remarks.row_of_sheet(headings.sheet.name, number) if headings.sheet.name else Remarks.row(number)
    return row if n is None else joined(", ", (row, _column(headings, n)))


def _column(headings: _Headings, n: int) -> Words:
    heading = headings.sheet.rows[headings.index][1][n].strip()
    return _("column {letter} ({heading})", letter=get_column_letter(n + 1), heading=heading)


def _unknown_columns(headings: _Headings) -> list[Words]:
    number, row = headings.sheet.rows[headings.index]
    seen: dict[str, int] = {}
    for n, column in headings.each():
        if (first := seen.setdefault(column.key, n)) != n:
            place, other = _place(headings, number, n), _column(headings, first)
            raise Malformed(_("{place} means the same as {other}. Remove or rename one.", place=place, other=other))
    unknown = [cell.strip()[:40] for n, cell in enumerate(row) if cell.strip() and n not in headings.columns]
    return [Remarks.columns_left_out(listed(map(Remarks.quoted, unknown[:20])))] if unknown else []


def _rows(headings: _Headings, columns: Sequence[Column], remarks: list[Words]) -> Iterator[tuple[int, Cells]]:
    if headings.sheet.broken:
        raise Malformed(headings.sheet.broken)
    (_number, top), *rows = headings.sheet.rows[headings.index :]
    heading_cells = [plain(cell) for cell in top]
    out_of_line = []
    for number, row in rows:
        repeats_headings = [plain(cell) for cell in row[: len(top)]] == heading_cells[: len(row)] and len(row) > 1
        if repeats_headings:
            continue
        _check_cells(headings, number, row)
        if kind := _not_an_entry(headings, row):
            if kind in _LEFT_OUT:
                remarks.append(_LEFT_OUT[kind](_place(headings, number)))
            continue
        under_no_heading = any(cell.strip() and not _cell(top, n).strip() for n, cell in enumerate(row))
        if under_no_heading or (headings.sheet.delimiter == "," and len(row) < len(top)):
            out_of_line.append(number)
        yield number, _cells(headings, number, row, columns)
    if out_of_line:
        first, *others = out_of_line
        more = Remarks.more_out_of_line(len(others)) if others else ""
        remarks.append(joined(" ", (Remarks.out_of_line(_place(headings, first)), more)))


def _cells(headings: _Headings, number: int, row: list[str], columns: Sequence[Column]) -> Cells:
    cells: Cells = {}
    read = french_rosters.value_of if headings.in_french else value_of
    for n, paired in headings.columns.items():
        try:
            cells |= {column.key: read(column, part) for column, part in _parts(paired, _cell(row, n), columns)}
        except BadCell as error:
            raise Malformed(_complaint(_place(headings, number, n), error, _cell(row, n))) from None
    return {key: value for key, value in cells.items() if value is not None}


def _parts(paired: tuple[Column, ...], written: str, columns: Sequence[Column]) -> list[tuple[Column, str]]:
    """Each column that a cell is for, with its part of the cell."""
    first = paired[0]
    if first.second and len(paired) == 1 and written.count("/") == 1:
        paired = (first, next(column for column in columns if column.key == first.second))
    if len(paired) == 1 or isinstance(written, Unreadable) or written.strip() in ("", *NONE):
        return [(column, written) for column in paired]
    if written.count("/") != 1:
        raise BadCell(first.key, _("two values with a slash between, as in 4/7"))
    return list(zip(paired, written.split("/"), strict=True))


def _cell(row: list[str], n: int) -> str:
    return row[n] if n < len(row) else ""


def _check_cells(headings: _Headings, number: int, row: list[str]) -> None:
    """In a text file, a stray comma or quotation mark moves cells about."""
    top, delimiter = headings.sheet.rows[headings.index][1], headings.sheet.delimiter
    last = max(n for n, cell in enumerate(top) if cell.strip())
    place = _place(headings, number)
    if delimiter and (any(cell.strip() for cell in row[last + 1 :]) or (delimiter == "," and len(row) > len(top))):
        raise Malformed(
            _(
                "{place} has more cells than there are headings. Give each column a heading, and put quotation "
                "marks round a cell with a comma in it, such as “12,5”.",
                place=place,
            )
        )
    if delimiter and any(line.count(delimiter) >= 0.7 * last for cell in row for line in cell.splitlines()[1:]):
        raise Malformed(_("{place} has a quotation mark that is not closed, and takes in later rows.", place=place))


def _not_an_entry(headings: _Headings, row: list[str]) -> Literal["filler", "total", "label", ""]:
    """What a row is, if it is one of those that people put among their entries."""
    filled = [cell.strip() for cell in row if cell.strip() and FLAGS.get(cell.strip().casefold(), True)]
    needed = {column.key: _cell(row, n).strip() for n, column in headings.each() if column.required}
    name = needed.pop("name")
    if not filled or (not name and all(_UNIT.fullmatch(cell) for cell in filled)):
        return "filler"
    if plain(name or filled[0]) in TOTALS or (plain(filled[0]).startswith("total") and not any(needed.values())):
        return "total"
    if not (name or any(needed.values())) and all(NUMBER.fullmatch(cell) for cell in filled):
        return "total"
    return "label" if len(filled) == 1 and not any(needed.values()) and len(needed) > 1 else ""


def _entry(schema: ContentSchema, headings: _Headings, number: int, cells: Cells) -> tuple[object, Sequence[Words]]:
    try:
        return schema.entry(cells)
    except BadCell as error:
        n = next((n for n, column in headings.each() if column.key == error.key), None)
        if n is None:
            heading = next(column.heading for column in schema.columns if column.key == error.key)
            place = _place(headings, number)
            raise Malformed(
                _(
                    "{place} needs a column {heading}, with {expected}.",
                    place=place,
                    heading=heading,
                    expected=error.expected,
                )
            ) from None
        written = _cell(dict(headings.sheet.rows)[number], n)
        refusal = UnclearLanguage if isinstance(error, UnclearCell) else Malformed
        raise refusal(_complaint(_place(headings, number, n), error, written)) from None


def _complaint(place: Words, error: BadCell, written: str) -> Words:
    shown = " ".join(written.split())
    found = Remarks.quoted(shown[:60]) if shown else _("nothing")
    if isinstance(written, Unreadable):
        found = written.holds
    return _("{place}: expected {expected}, but found {found}.", place=place, expected=error.expected, found=found)
