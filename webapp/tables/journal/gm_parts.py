"""The parts of a text that only the GM reads: the lines from ":::gm" to ":::".

In doubt, a line is hidden. Whatever looks like a marker opens a part, and only a line of just ":::" closes one.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

OPENING, CLOSING = ":::gm", ":::"

_GAP = r"[ \t\u00a0\u3000\u200b-\u200d\u2060\ufeff]{0,3}"
_COLON, _COLON_OR_SLIP = "[:：﹕]", "[:：﹕;；]"
_GM = r"(?:[gｇdｄ][mｍ]|mg)(?![a-z])"
_ANY_COLON = re.compile(_COLON_OR_SLIP)
_MARKER = re.compile(
    rf"{_COLON}(?:{_GAP}{_COLON}){{2,}}|{_COLON_OR_SLIP}{_GAP}{_COLON_OR_SLIP}(?={_GAP}{_GM})|^{_GAP}{_COLON}(?={_GAP}{_GM})",
    re.IGNORECASE | re.MULTILINE,
)


class Stretch(NamedTuple):
    """Lines that are all open, or all of one part. A part's own markers are left out."""

    lines: list[str]
    hidden: bool
    closed: bool = True


class HiddenLine(NamedTuple):
    # How many open lines come before it.
    place: int
    text: str


class Layers(NamedTuple):
    open: list[str]
    hidden: list[HiddenLine]


def has_marker(text: str) -> bool:
    # The first test is far quicker, which matters to a search.
    return bool(_ANY_COLON.search(text) and _MARKER.search(text))


def without_markers(text: str) -> str:
    """With Markdown's backslashes in whatever would open a part, so that it is shown as it stands."""
    return _MARKER.sub(lambda marker: _ANY_COLON.sub(_escaped, marker[0]), text)


def with_plain_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def stretches(text: str) -> Iterator[Stretch]:
    lines: list[str] = []
    depth = 0
    for line in with_plain_newlines(text).split("\n"):
        if depth and line.strip() == CLOSING:
            depth -= 1
            if not depth:
                yield Stretch(lines, hidden=True)
                lines = []
        elif line and has_marker(line):
            if lines and not depth:
                yield Stretch(lines, hidden=False)
                lines = []
            depth += 1
            if line.replace(" ", "").casefold() not in (OPENING, CLOSING):
                lines.append(without_markers(line))
        else:
            lines.append(line)
    if lines or depth:
        yield Stretch(lines, hidden=depth > 0, closed=not depth)


def layers(text: str) -> Layers:
    """The blank lines around a part go with it, so that no gap shows where it was."""
    shown: list[str] = []
    hidden: list[HiddenLine] = []
    follows_a_part = False
    for stretch in stretches(text):
        if stretch.hidden:
            hidden += [HiddenLine(len(shown), line) for line in stretch.lines]
        elif follows_a_part and (not shown or _is_blank(shown[-1])):
            shown += stretch.lines[_blank_lines_before(stretch.lines) :]
        else:
            shown += stretch.lines
        follows_a_part = stretch.hidden
    last_part = hidden[-1].place if hidden else -1
    if follows_a_part or (last_part >= 0 and all(map(_is_blank, shown[last_part:]))):
        del shown[len(shown) - _blank_lines_before(shown[::-1]) :]
    return Layers(shown, [HiddenLine(min(line.place, len(shown)), line.text) for line in hidden])


def open_text(text: str) -> str:
    """All that a player may know of it."""
    return "\n".join(layers(text).open) if has_marker(with_plain_newlines(text)) else text


def joined(parts: Layers) -> str:
    """The text that has these layers. Its open lines neither start nor end with a blank one."""
    lines: list[str] = []
    done = 0
    in_order = sorted(parts.hidden, key=lambda line: line.place)
    for place, part in groupby(in_order, key=lambda line: _past_blank_lines(parts.open, line.place)):
        lines += [*parts.open[done:place], OPENING, *(line.text for line in part), CLOSING]
        done = place
    return "\n".join([*lines, *parts.open[done:]])


def trimmed(lines: list[str]) -> list[str]:
    """Without blank lines at either end."""
    return lines[_blank_lines_before(lines) : len(lines) - _blank_lines_before(lines[::-1])]


def _escaped(colon: re.Match[str]) -> str:
    return "\\;" if colon[0] in ";；" else "\\:"


def _past_blank_lines(lines: list[str], place: int) -> int:
    """A part between two blank lines would take one of them out of the open text."""
    while 0 < place < len(lines) and _is_blank(lines[place - 1]) and _is_blank(lines[place]):
        place += 1
    return place


def _is_blank(line: str) -> bool:
    return not line.strip()


def _blank_lines_before(lines: list[str]) -> int:
    return next((count for count, line in enumerate(lines) if not _is_blank(line)), len(lines))
