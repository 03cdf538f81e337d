"""Lists as people type or paste them: a line each, from a book, a spreadsheet or a Markdown table."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from engine.api import Malformed, Words
from engine.open.messages.refusals import Refused
from engine.open.model.cards import MAX_LINE_LENGTH
from engine.open.rules.play import tidy

_BULLET = re.compile(r"^[-*•]\s")
_MARKDOWN_RULE = re.compile(r"[\s:-]*\|[\s|:-]*")
_COUNT_FIRST = re.compile(r"(?P<count>\d{1,9}) ?(?:[xX](?: |$)|× ?)(?P<text>.*)")
_COUNT_LAST = re.compile(r"(?P<text>.+) (?:[xX]|× ?)(?P<count>\d{1,9})")
_COUNT = re.compile(r"(\d{1,9}) ?[x×%]?")


@dataclass(frozen=True)
class Line:
    # Counted from 1, with the blank ones.
    number: int
    # One, unless it came from a table.
    cells: tuple[str, ...]

    @property
    def text(self) -> str:
        return joined_cells(self.cells)

    def refusal(self, why: Words) -> Malformed:
        return Malformed(Refused.bad_line(self.number, self.text[:40], why))

    def checked(self, text: str) -> str:
        """What is left of it once its number has been read."""
        if not text:
            raise self.refusal(Refused.only_a_number)
        if len(text) > MAX_LINE_LENGTH:
            raise self.refusal(Refused.long_line(MAX_LINE_LENGTH))
        return text


def lines_of(typed: str) -> tuple[Line | None, list[Line]]:
    """The heading, if it is a Markdown table, and the lines below."""
    raw_lines = typed.splitlines()
    rule = next((number for number, raw in enumerate(raw_lines, 1) if _is_rule(raw)), 0)
    lines = list(_read(raw_lines, is_markdown=bool(rule)))
    heading = next((line for line in lines if line.number == rule - 1), None)
    body = [line for line in lines if line.number > rule] if heading else lines
    if not body:
        raise Malformed(Refused.empty_list)
    return heading, body


def counted(line: Line) -> tuple[int, str]:
    """From “3 x Ambush”, “Ambush x3”, or a column of numbers before or after the rest. With none, it is 1."""
    count, text = _split_count(line)
    if not count:
        raise line.refusal(Refused.zero_count)
    return count, line.checked(text)


def with_count(count: int, text: str) -> str:
    """A line that `counted` reads back."""
    reads_as_it_is = not (_COUNT_FIRST.fullmatch(text) or _COUNT_LAST.fullmatch(text) or _BULLET.match(text))
    return text if count == 1 and reads_as_it_is else f"{count} x {text}"


def has_count_column(line: Line) -> bool:
    return len(line.cells) > 1 and bool(_COUNT.fullmatch(line.cells[0]) or _COUNT.fullmatch(line.cells[-1]))


def without_column_names(lines: list[Line]) -> list[Line]:
    """A spreadsheet's first row names its columns, if it alone has no count."""
    first, *rest = lines
    names_columns = len(first.cells) > 1 and not has_count_column(first) and all(map(has_count_column, rest))
    return rest if rest and names_columns else lines


def joined_cells(cells: tuple[str, ...]) -> str:
    return " · ".join(cells)


def _split_count(line: Line) -> tuple[int, str]:
    if has_count_column(line):
        if first := _COUNT.fullmatch(line.cells[0]):
            return int(first[1]), joined_cells(line.cells[1:])
        return int(line.cells[-1].rstrip(" x×%")), joined_cells(line.cells[:-1])
    found = _COUNT_FIRST.fullmatch(line.text) or _COUNT_LAST.fullmatch(line.text)
    return (int(found["count"]), found["text"]) if found else (1, line.text)


def _is_rule(raw: str) -> bool:
    return "-" in raw and bool(_MARKDOWN_RULE.fullmatch(raw))


def _read(raw_lines: list[str], *, is_markdown: bool) -> Iterator[Line]:
    for number, raw in enumerate(raw_lines, 1):
        separator = "|" if is_markdown or raw.lstrip().startswith("|") else "\t"
        cells = tuple(filter(None, map(tidy, _BULLET.sub("", raw.lstrip()).split(separator))))
        if cells and not _is_rule(raw):
            yield Line(number, cells)
