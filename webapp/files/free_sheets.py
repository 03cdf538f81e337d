"""A spreadsheet of any columns, as rows of text under their headings."""

import re
from collections.abc import Iterator, Sequence

from openpyxl.utils import get_column_letter

from engine.core.content.free_rows import FreeRow
from engine.core.data import MAX_NAME_LENGTH
from engine.core.errors import Malformed
from engine.core.messages import Words, _
from engine.core.words import numbered
from webapp.files.cells import Sheet, Unreadable
from webapp.files.values import NONE, TOTALS, cleaned, plain

_ROWS_ABOVE_HEADINGS = 50
_NAME_HEADINGS = {"name", "names", "nom", "noms"}
_NUMBER = re.compile(r"[+\-−]?[0-9]+([.,/][0-9]+)?")


def best_reading(readings: Sequence[Sheet]) -> Sheet:
    """Of the ways to cut a text into cells, the one that gives the most rows as wide as their headings."""

    def fit(sheet: Sheet) -> tuple[bool, bool, int, int]:
        rows = [row for _number, row in sheet.rows[_headings_at(sheet) :]]
        width = _filled(rows[0]) if rows else 0
        fitting = sum(len(row) > 1 and not any(row[len(rows[0]) :]) for row in rows) if width > 1 else 0
        is_table = 2 * fitting > len(rows) and (len(rows) > 1 or len(sheet.rows) == 1)
        # A Markdown table is read first, and would lose by having no row for its rule.
        return is_table, is_table and sheet is readings[0] and sheet.delimiter == "|", fitting, width

    best = max(readings, key=fit)
    # A list of names may have a comma in some of them.
    return best if fit(best)[0] else next(sheet for sheet in readings if sheet.delimiter != "|")


def free_rows(sheets: Sequence[Sheet]) -> list[FreeRow]:
    rows = [row for sheet in sheets if sheet.rows or sheet.broken for row in _rows(sheet)]
    if not rows:
        raise Malformed(
            _("There are no rows below the headings.") if any(s.rows for s in sheets) else _("That is empty.")
        )
    return rows


def _rows(sheet: Sheet) -> Iterator[FreeRow]:
    if sheet.broken:
        raise Malformed(sheet.broken)
    (first_number, first), *rows = sheet.rows[_headings_at(sheet) :]
    if all(_filled(row) == 1 for _number, row in sheet.rows) and plain("".join(first)) not in _NAME_HEADINGS:
        # A bare list of names.
        first, rows = ["Name" if cleaned(cell) else "" for cell in first], sheet.rows
    elif 2 * sum(bool(_NUMBER.fullmatch(cleaned(cell))) for cell in first) >= _filled(first):
        raise Malformed(
            _("{row} has numbers where the headings should be. Add a row of headings.", row=_place(sheet, first_number))
        )
    headings = _headings(first, max(len(row) for _number, row in sheet.rows))
    for number, row in rows:
        place = _place(sheet, number)
        for heading, cell in zip(headings, row, strict=False):
            if isinstance(cell, Unreadable):
                raise Malformed(_("{row}: “{heading}” holds {what}.", row=place, heading=heading, what=cell.holds))
        texts = [cleaned(cell) for cell in row]
        cells = {heading: text for heading, text in zip(headings, texts, strict=False) if text and text not in NONE}
        is_headings_again = [plain(cell) for cell in row if cell.strip()] == [plain(c) for c in first if c.strip()]
        if cells and not is_headings_again and plain(next(iter(cells.values()))) not in TOTALS:
            yield FreeRow(place, cells)


def _headings(row: list[str], width: int) -> list[str]:
    """A column with none goes by its letter, and a repeated one is numbered."""
    headings: list[str] = []
    for index in range(width):
        written = " ".join(cleaned(row[index]).split()) if index < len(row) else ""
        heading = written[: MAX_NAME_LENGTH - 4].strip() or get_column_letter(index + 1)
        taken = {each.casefold() for each in headings}
        if heading.casefold() in taken:
            heading += numbered(heading.casefold(), taken, " ", first=2)[len(heading.casefold()) :]
        headings.append(heading)
    return headings


def _headings_at(sheet: Sheet) -> int:
    """A title above them fills few of the columns."""
    counts = [_filled(row) for _number, row in sheet.rows[:_ROWS_ABOVE_HEADINGS]]
    return next((index for index, count in enumerate(counts) if 2 * count > max(counts)), 0)


def _filled(row: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _place(sheet: Sheet, number: int) -> Words:
    return _("Sheet “{sheet}”, row {row}", sheet=sheet.name, row=number) if sheet.name else _("Row {row}", row=number)
