"""Spreadsheets as rows of text, whichever way they were saved, and back."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, time, timedelta
from pathlib import Path
from typing import Any

from openpyxl import Workbook, load_workbook

from engine.core.content.columns import MAX_ROWS
from engine.core.errors import Malformed
from engine.core.messages import Msg, Words, _
from webapp.files.limits import MAX_UNPACKED_SHEET_BYTES, MB
from webapp.files.plain import NOT_TEXT

_DELIMITERS = ("\t", ";", ",", "|")
_MAX_COLUMNS = 200
# Formatting and formulas are often filled down far past the last real row.
_MAX_ROWS_LOOKED_AT = 50 * MAX_ROWS
_FORMULA = r"\s*[=+\-@＝＋－＠]|[\t\r]"
_MARKDOWN_RULE = re.compile(r"(?=.*\|)(?=.*-)[-|:+\s]+")
TOO_MANY_ROWS = _("A roster has at most {limit} rows. Split it into several files.", limit=f"{MAX_ROWS:,}")


class Unreadable(str):
    """A cell that holds no usable value. Its text is only a placeholder, so that it does not count as blank."""

    holds: Msg

    def __new__(cls, holds: Msg) -> "Unreadable":
        cell = super().__new__(cls, "#?")
        cell.holds = holds
        return cell


@dataclass(frozen=True)
class Sheet:
    # Empty for a text file.
    name: str
    # Those that are not blank, each with its number as a spreadsheet shows it.
    rows: list[tuple[int, list[str]]]
    # Why it could be read no further.
    broken: Words = ""
    # What parts the cells of a text file.
    delimiter: str = ""


def readings(text: str) -> list[Sheet]:
    """Each way in which the text might be cut into cells."""
    if "\0" in text:
        raise Malformed(NOT_TEXT)
    lines = re.split(r"\r\n?|\n", text)
    markdown = [_from_markdown(lines)] if any(map(_MARKDOWN_RULE.fullmatch, lines)) else []
    return [*markdown, *(_from_delimited(text, delimiter) for delimiter in _DELIMITERS)]


def _from_markdown(lines: list[str]) -> Sheet:
    """The text round a table, and the rule under its headings, are left out."""
    rows = []
    for number, line in enumerate(lines, 1):
        if "|" in line and not _MARKDOWN_RULE.fullmatch(line):
            row = [_unformatted(cell) for cell in re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))]
            if any(row):
                rows.append((number, row))
        if len(rows) > 2 * MAX_ROWS:
            return Sheet("", rows, TOO_MANY_ROWS)
    return Sheet("", rows, delimiter="|")


def _unformatted(cell: str) -> str:
    text = re.sub(r"<br\s*/?>", "\n", cell.strip())
    text = re.sub(r"(?<![\w\\])(\*{1,3}|_{1,3}|`)(\S.{0,200}?)\1(?!\w)", r"\2", text)
    return re.sub(r"\\([|*_`#.\[\]-])", r"\1", text)


def _from_delimited(text: str, delimiter: str) -> Sheet:
    rows, number = [], 0
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=delimiter != "\t")
    try:
        for number, row in enumerate(reader, 1):
            if any(cell.strip() for cell in row):
                rows.append((number, [re.sub(f"^'(?={_FORMULA})", "", cell) for cell in row]))
            if len(rows) > 2 * MAX_ROWS:
                return Sheet("", rows, TOO_MANY_ROWS)
    except csv.Error as error:
        broken = _(
            "Row {row} cannot be read: {cause}. A quotation mark may be left open.", row=number + 1, cause=str(error)
        )
        return Sheet("", rows, broken)
    return Sheet("", rows, delimiter=delimiter)


def from_workbook(path: Path) -> list[Sheet]:
    with zipfile.ZipFile(path) as packed:
        if sum(each.file_size for each in packed.infolist()) > MAX_UNPACKED_SHEET_BYTES:
            raise Malformed(
                _("That workbook unpacks to over {limit} MB. Save it as CSV.", limit=MAX_UNPACKED_SHEET_BYTES // MB)
            )
    try:
        with path.open("rb") as first, path.open("rb") as second, warnings.catch_warnings():
            # It warns of every feature that it leaves out, such as a drop-down list.
            warnings.simplefilter("ignore")
            values, formulas = load_workbook(first, True, data_only=True), load_workbook(second, True)
            pairs = zip(values.worksheets, formulas.worksheets, strict=True)
            return [_sheet(shown, written) for shown, written in pairs if shown.sheet_state == "visible"]
    # A damaged workbook raises whatever its XML happens to lead to.
    except Exception:
        raise Malformed(_("That workbook is damaged. Save it again, as xlsx or CSV.")) from None


def as_csv(rows: Sequence[Sequence[object]]) -> bytes:
    """With a byte order mark, without which Excel garbles accents."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_not_a_formula, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _not_a_formula(cell: object) -> object:
    if isinstance(cell, str) and re.match(_FORMULA, cell):
        return f"'{cell}"
    return cell


def as_workbook(rows: Sequence[Sequence[object]]) -> bytes:
    book, file = Workbook(), io.BytesIO()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes, sheet.column_dimensions["A"].width = "Roster", "B2", 28
    for y, row in enumerate(rows, 1):
        for x, value in enumerate(row, 1):
            written: Any = re.sub(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]", " ", value) if isinstance(value, str) else value
            cell = sheet.cell(y, x, written)
            if isinstance(value, str):
                cell.data_type, cell.number_format = "s", "@"
    book.save(file)
    return file.getvalue()


def _sheet(shown: Any, written: Any) -> Sheet:
    rows = []
    for number, (cells, sources) in enumerate(zip(_rows(shown), _rows(written), strict=True), 1):
        row = [_text(cell, source) for cell, source in zip(cells, sources, strict=True)]
        if any(cell.strip() for cell in row):
            rows.append((number, row))
        if len(rows) > 2 * MAX_ROWS or (number > _MAX_ROWS_LOOKED_AT and any(row)):
            return Sheet(shown.title, rows, TOO_MANY_ROWS)
    return Sheet(shown.title, rows)


def _rows(sheet: Any) -> Iterator[Sequence[Any]]:
    # Some programs write a wrong size, which would cut the sheet short.
    sheet.reset_dimensions()
    return (row[:_MAX_COLUMNS] for row in sheet.iter_rows())


def _text(cell: Any, source: Any) -> str:
    value = cell.value
    if value is None:
        never_calculated = source.data_type == "f" and cell.data_type == "n"
        return Unreadable(_("a formula with no saved result")) if never_calculated else ""
    if isinstance(value, date | time | timedelta):
        return Unreadable(_("a date, which the spreadsheet may have made of a number"))
    if cell.data_type == "e":
        return Unreadable(_("the error {error}", error=value))
    if isinstance(value, int | float) and not isinstance(value, bool):
        percent = "%" in re.sub(r'"[^"]*"|\\.', "", cell.number_format)
        return f"{round(value * (100 if percent else 1), 2):.10g}"
    return str(value)
