"""Merges two edits of one text, line by line, so that neither is lost.

The open lines and the GM's are merged apart. So no merge can uncover a hidden line, and what players read afterwards
does not depend on what is hidden.
"""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from webapp.tables.journal import gm_parts
from webapp.tables.journal.gm_parts import HiddenLine, Layers

# Where both changed the same lines, these stand before, between and after the two versions.
FIRST, SECOND, END = "<<<<<<<", "=======", ">>>>>>>"
# Comparing takes more than linear time. A longer stretch between the first change and the last counts as one change.
_MAX_LINES_COMPARED = 1000


class _Change(NamedTuple):
    """The old lines from `start` to `stop` became the new ones from `new_start` to `new_stop`."""

    start: int
    stop: int
    new_start: int
    new_stop: int


class _Line(NamedTuple):
    text: str
    # Which edit it is from, 0 or 1, and its place there. A marker has those of a line beside it.
    side: int
    number: int


def merged(base: str | None, saved: str, typed: str) -> str:
    """`saved` and `typed` both started from `base`. If that is not known, every line of both is kept."""
    sides = [gm_parts.layers(saved), gm_parts.layers(typed)]
    old = None if base is None else gm_parts.layers(base)
    open_lines = _merged_lines(old and old.open, sides[0].open, sides[1].open)
    shown = gm_parts.trimmed([line.text for line in open_lines])

    hidden = [_moved(side, shown) for side in sides]
    hidden_lines = _merged_lines(old and _texts(old.hidden), _texts(hidden[0]), _texts(hidden[1]))
    placed = [HiddenLine(hidden[line.side][line.number].place, line.text) for line in hidden_lines]
    return gm_parts.joined(Layers(shown, placed))


def with_gm_parts_of(whole: str, open_text: str) -> str:
    """A player's text, with each of the GM's parts put back after the lines that it followed."""
    shown = gm_parts.trimmed(open_text.split("\n"))
    return gm_parts.joined(Layers(shown, _moved(gm_parts.layers(whole), shown)))


def _texts(lines: Sequence[HiddenLine]) -> list[str]:
    return [line.text for line in lines]


def _moved(old: Layers, shown: list[str]) -> list[HiddenLine]:
    """The hidden lines, at their places among other open ones."""
    changes = _changes(old.open, shown) if old.hidden else []
    places = {place: _new_place(place, changes) for place in {line.place for line in old.hidden}}
    return [HiddenLine(places[line.place], line.text) for line in old.hidden]


def _new_place(place: int, changes: Sequence[_Change]) -> int:
    shift = 0
    for change in changes:
        if place <= change.start:
            break
        if place < change.stop:
            return min(change.new_start + place - change.start, change.new_stop)
        shift = change.new_stop - change.stop
    return place + shift


def _merged_lines(base: list[str] | None, saved: list[str], typed: list[str]) -> list[_Line]:
    if base is None:
        return _both_in_full(saved, typed)
    texts = (saved, typed)
    result: list[_Line] = []
    # How far each edit's lines have moved from the base's, after the changes so far.
    shifts, done = [0, 0], 0
    for start, stop, group in _overlapping(_changes(base, saved), _changes(base, typed)):
        result += _lines(typed, 1, done + shifts[1], start + shifts[1])
        starts = [start + shift for shift in shifts]
        for side, change in group:
            shifts[side] = change.new_stop - change.stop
        versions = [_lines(texts[side], side, starts[side], stop + shifts[side]) for side in (0, 1)]
        changed = {side for side, _change in group}
        if len(changed) == 1:
            result += versions[changed.pop()]
        else:
            result += _both(*versions, marked=start < stop)
        done = stop
    return result + _lines(typed, 1, done + shifts[1], len(typed))


def _both_in_full(saved: list[str], typed: list[str]) -> list[_Line]:
    result: list[_Line] = []
    done = 0
    for change in _changes(saved, typed):
        result += _lines(typed, 1, done, change.new_start)
        first, second = _lines(saved, 0, change.start, change.stop), _lines(typed, 1, change.new_start, change.new_stop)
        result += _both(first, second, marked=bool(first and second))
        done = change.new_stop
    return result + _lines(typed, 1, done, len(typed))


def _both(first: list[_Line], second: list[_Line], *, marked: bool) -> list[_Line]:
    """Lines that were only added at the same place are not `marked`: they follow each other."""
    if [line.text for line in first] == [line.text for line in second]:
        return second
    lines = [*first, *second]
    if not marked:
        return lines
    between = second[0] if second else first[-1]
    return [lines[0]._replace(text=FIRST), *first, between._replace(text=SECOND), *second, lines[-1]._replace(text=END)]


def _lines(text: list[str], side: int, start: int, stop: int) -> list[_Line]:
    return [_Line(text[index], side, index) for index in range(start, stop)]


def _overlapping(*sides: list[_Change]) -> Iterator[tuple[int, int, list[tuple[int, _Change]]]]:
    """The changes in groups that touch the same old lines, each with the start and stop of those."""
    changes = [(side, change) for side, its_changes in enumerate(sides) for change in its_changes]
    group: list[tuple[int, _Change]] = []
    start = stop = 0
    for side, change in sorted(changes, key=lambda each: (each[1].start, each[1].stop)):
        adds_at_the_same_place = start == stop == change.start == change.stop
        if group and not (change.start < stop or adds_at_the_same_place):
            yield start, stop, group
            group = []
        if not group:
            start = change.start
        group.append((side, change))
        stop = max(stop, change.stop)
    if group:
        yield start, stop, group


def _changes(old: list[str], new: list[str]) -> list[_Change]:
    head = _same_at_the_start(old, new)
    tail = _same_at_the_start(old[head:][::-1], new[head:][::-1])
    old_middle, new_middle = old[head : len(old) - tail], new[head : len(new) - tail]
    if max(len(old_middle), len(new_middle)) > _MAX_LINES_COMPARED:
        return [_Change(head, len(old) - tail, head, len(new) - tail)]
    runs = SequenceMatcher(None, old_middle, new_middle).get_opcodes()
    return [_Change(*(head + place for place in places)) for kind, *places in runs if kind != "equal"]


def _same_at_the_start(old: list[str], new: list[str]) -> int:
    differing = (number for number, (was, now) in enumerate(zip(old, new, strict=False)) if was != now)
    return next(differing, min(len(old), len(new)))
