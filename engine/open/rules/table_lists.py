"""A random table's rows as a list that a person types: plain, with weights, or numbered as in a book."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from engine.api import Refusal, read_sentence, sample_text
from engine.open.messages.refusals import Refused
from engine.open.model.cards import MAX_TABLE_DICE, MAX_TABLE_ROWS, MAX_TABLE_WEIGHT, RandomTable, TableRow
from engine.open.rules import lists
from engine.open.rules.lists import Line

_NUMBERED = re.compile(
    r"(?P<low>\d{1,4})(?: ?[-–—−] ?(?P<high>\d{1,4}))?(?P<mark>[.:)]| [-–—:·](?= ))?(?: (?P<text>.*))?"
)
_WEIGHT = re.compile(r"\d+ ?[x×](?: |$)")
_DICE = re.compile(r"(?P<count>\d{0,2})[dDwW](?:\d+|%)(?: |$)")
# With fewer sides, “2 wolves, 3 bandits, 4 rats” would be read as a table for two dice.
_FEWEST_SIDES_GUESSED = 4


@dataclass(frozen=True)
class _Range:
    line: Line
    low: int
    high: int
    text: str
    # Its number cannot be just the first word of its text, as that of “3 wolves” can.
    is_plainly_numbered: bool


def read(typed: str) -> tuple[tuple[TableRow, ...], int]:
    """The rows, and how many dice are added up to roll on them."""
    heading, lines = lists.lines_of(typed)
    if heading is None and _is_heading(lines):
        heading, *lines = lines
    if len(lines) > MAX_TABLE_ROWS:
        raise lines[MAX_TABLE_ROWS].refusal(Refused.too_many_rows(MAX_TABLE_ROWS))
    named = heading and _DICE.match(heading.text)
    ranges = [found for line in lines if (found := _range_of(line))]
    if _is_numbered(lines, ranges, names_dice=bool(named)):
        return _numbered(lines, ranges)
    weighted = [(line, *lists.counted(line)) for line in lists.without_column_names(lines)]
    return _rows(weighted), 1


def written(table: RandomTable) -> str:
    """What `read` reads back."""
    rows = zip(table.ranges, table.rows, strict=True)
    texts = ((low, high, sample_text(row.text)) for (low, high), row in rows)
    return "\n".join(f"{low}: {text}" if low == high else f"{low}-{high}: {text}" for low, high, text in texts)


def _range_of(line: Line) -> _Range | None:
    found = _NUMBERED.fullmatch(line.cells[0])
    if not found or _WEIGHT.match(line.cells[0]):
        return None
    text = lists.joined_cells(tuple(filter(None, (found["text"], *line.cells[1:]))))
    is_plain = bool(found["high"] or found["mark"])
    return _Range(line, int(found["low"]), int(found["high"] or found["low"]), text, is_plain)


def _is_heading(lines: list[Line]) -> bool:
    """Such as “d6 Encounter”, or a title above rows that are numbered from 1."""
    first, *rest = lines
    ranges = [found for line in rest if (found := _range_of(line))]
    if _range_of(first) or len(ranges) < max(2, len(rest)):
        return False
    return ranges[0].low == 1 or len(first.cells) > 1 or bool(_DICE.match(first.text))


def _is_numbered(lines: list[Line], ranges: list[_Range], *, names_dice: bool) -> bool:
    if 2 * len(ranges) <= len(lines):
        return False
    if names_dice or sum(each.is_plainly_numbered for each in ranges) * 2 > len(lines):
        return True
    if ranges[0].low == 1:
        # A column such as 1, 3, 1 holds weights.
        return all(one.low < other.low for one, other in pairwise(ranges) if other.low)
    in_order = len(ranges) == len(lines) and all(one.high + 1 == other.low for one, other in pairwise(ranges))
    return _is_d66(ranges) or (in_order and ranges[-1].high >= ranges[0].low * _FEWEST_SIDES_GUESSED)


def _numbered(lines: list[Line], ranges: list[_Range]) -> tuple[tuple[TableRow, ...], int]:
    numbered = {each.line for each in ranges}
    for line in lines:
        if line not in numbered:
            raise line.refusal(Refused.no_range)
    ranges = _as_totals(ranges)
    first, last = ranges[0], ranges[-1]
    # Only several dice, added up, cannot make a 1.
    dice = first.low if 1 < first.low <= MAX_TABLE_DICE and last.high % first.low == 0 else 1
    due = dice
    for each in ranges:
        if each.high < each.low:
            raise each.line.refusal(Refused.backward_range)
        if each.low != due:
            raise each.line.refusal(Refused.range_out_of_turn(due))
        due = each.high + 1
    return _rows([(each.line, each.high - each.low + 1, each.line.checked(each.text)) for each in ranges]), dice


def _as_totals(ranges: list[_Range]) -> list[_Range]:
    """Percentile dice show 00 for 100, and some tables count from 0. A d66 is one die for tens and one for units."""
    first, last = ranges[0], ranges[-1]
    if _is_d66(ranges):
        return [replace(each, low=_of_36(each.low), high=_of_36(each.high)) for each in ranges]
    if first.low == 0:
        return [replace(each, low=each.low + 1, high=each.high + 1) for each in ranges]
    if last.high == 0:
        top = 10 ** len(str(last.low or ranges[-2].high))
        return [*ranges[:-1], replace(last, low=last.low or top, high=top)]
    return ranges


def _is_d66(ranges: list[_Range]) -> bool:
    ends = (end for each in ranges for end in (each.low, each.high))
    return (ranges[0].low, ranges[-1].high) == (11, 66) and all(1 <= end % 10 <= 6 for end in ends)


def _of_36(number: int) -> int:
    tens, units = divmod(number, 10)
    return (tens - 1) * 6 + units


def _rows(weighted: list[tuple[Line, int, str]]) -> tuple[TableRow, ...]:
    total = 0
    for line, weight, text in weighted:
        total += weight
        if total > MAX_TABLE_WEIGHT:
            raise line.refusal(Refused.too_heavy(MAX_TABLE_WEIGHT))
        try:
            read_sentence(text)
        except Refusal as refusal:
            raise line.refusal(refusal.reason) from None
    return tuple(TableRow(text, weight) for _line, weight, text in weighted)
