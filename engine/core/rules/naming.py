"""Names and ids that tell nothing of hidden pieces.

Namesakes are numbered: Wolf, Wolf 2, Wolf 3. The pieces in view hold the numbers that they would if nothing were
hidden, and hidden pieces give way to them.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from engine.core.data import MAX_NAME_LENGTH
from engine.core.game.common_events import Renumbered
from engine.core.game.events import Event, event
from engine.core.game.viewer import GM_ONLY
from engine.core.words import numbered

# Leaves room for a number of three digits.
_MAX_STEM = MAX_NAME_LENGTH - 4


class Label(NamedTuple):
    """A piece's id and name."""

    id: str
    name: str


Relabelling = dict[str, Label]
"""New labels, by the id that each piece had. They all change at once, so two pieces may swap."""


@dataclass(frozen=True)
class Numbering:
    """One way to number namesakes. Its methods take and give labels by the id of their piece."""

    joint: str
    # The first of a kind has no number.
    bare_first: bool

    def split(self, label: str) -> tuple[str, int]:
        match = re.fullmatch(rf"(.+){self.joint}([1-9][0-9]{{0,2}})", label)
        return (match[1], int(match[2])) if match else (label, 1)

    def free(self, wanted: str, taken: Collection[str]) -> str:
        stem, _ = self.split(wanted)
        if self.bare_first and wanted != stem and wanted not in taken:
            return wanted
        if self.bare_first and stem not in taken and f"{stem}{self.joint}1" not in taken:
            return stem
        return numbered(stem[:_MAX_STEM], taken, self.joint, first=1 + self.bare_first)

    def giving_way(self, hidden: Mapping[str, str], in_view: Collection[str]) -> dict[str, str]:
        taken, moved = {*in_view, *hidden.values()}, {}
        for piece, label in hidden.items():
            if label in in_view:
                moved[piece] = self.free(label, taken)
                taken.add(moved[piece])
        return moved

    def moving_down(self, labels: Mapping[str, str], piece: str, past: Collection[str]) -> dict[str, str]:
        """The piece takes the lowest of the numbers that these others hold below its own."""
        return self._rotated(labels, piece, [other for other in self._run(labels, piece, -1) if other in past])

    def moving_up(self, labels: Mapping[str, str], piece: str, past: Collection[str]) -> dict[str, str]:
        """These others close the gap that the piece leaves, and it takes the highest of their numbers."""
        return self._rotated(labels, piece, [other for other in self._run(labels, piece, 1) if other in past])

    def _run(self, labels: Mapping[str, str], piece: str, step: int) -> Iterator[str]:
        """Its namesakes as far as their numbers follow on from its own. Agent 12 and Agent 47 are no run."""
        holders = {self._key(label): other for other, label in labels.items()}
        stem, own = self._key(labels[piece])
        for number in count(own + step, step):
            if (stem, number) not in holders:
                return
            yield holders[stem, number]

    def _key(self, label: str) -> tuple[str, int]:
        stem, number = self.split(label)
        return stem[:_MAX_STEM], number

    @staticmethod
    def _rotated(labels: Mapping[str, str], piece: str, others: list[str]) -> dict[str, str]:
        return {taker: labels[giver] for taker, giver in zip([*others, piece], [piece, *others], strict=True)}


NAMES = Numbering(" ", bare_first=True)
"""How names are numbered: Wolf, Wolf 2, Wolf 3."""
BARE_IDS = Numbering("-", bare_first=True)
"""Ids that run wolf, wolf-2, wolf-3."""
COUNTED_IDS = Numbering("-", bare_first=False)
"""Ids that run wolf-1, wolf-2, wolf-3."""


def number_in(name: str) -> int | None:
    """The number that tells a piece from its namesakes, if its name ends in one."""
    stem, number = NAMES.split(name)
    return number if stem != name else None


class Labels:
    """The labels of a game's pieces, and how they must change when a piece comes, goes, hides or is revealed."""

    def __init__(self, in_view: Iterable[Label], hidden: Iterable[Label], ids: Numbering) -> None:
        self._in_view, self._hidden, self._numbering = dict(in_view), dict(hidden), ids
        self._names = self._in_view | self._hidden
        self._ids = {piece: piece for piece in self._names}

    def is_hidden(self, piece: str) -> bool:
        return piece in self._hidden

    def has_name(self, name: str) -> bool:
        return name in self._names.values()

    def for_newcomer(self, wanted: Label, hidden: bool) -> Label:
        taken = self._names if hidden else self._in_view
        return Label(self._numbering.free(wanted.id, taken), NAMES.free(wanted.name, set(taken.values())))

    def making_way(self, newcomers: Iterable[Label]) -> Relabelling:
        in_view = self._in_view | dict(newcomers)
        ids = self._numbering.giving_way({piece: piece for piece in self._hidden}, in_view)
        return self._changed(ids, NAMES.giving_way(self._hidden, set(in_view.values())))

    def revealing(self, piece: str) -> Relabelling:
        ids = self._numbering.moving_down(self._ids, piece, self._hidden)
        return self._changed(ids, NAMES.moving_down(self._names, piece, self._hidden))

    def hiding(self, piece: str) -> Relabelling:
        """Before play, when the players may never have seen it. Later they have, and the others keep their numbers."""
        names = NAMES.moving_up(self._names, piece, self._in_view)
        stem, _ = NAMES.split(self._names[piece])
        namesakes = [other for other, name in self._in_view.items() if other != piece and NAMES.split(name)[0] == stem]
        # A lone Wolf 1 would tell of a Wolf 2.
        if len(namesakes) == 1 and (self._names | names)[namesakes[0]] == f"{stem} 1":
            names[namesakes[0]] = stem
        return self._changed(self._numbering.moving_up(self._ids, piece, self._in_view), names)

    def leaving(self, piece: str, keeps_id: bool = False) -> Relabelling:
        """Before a piece is removed or renamed. A hidden one would show the gap when it is revealed."""
        ids = {} if keeps_id else self._numbering.moving_up(self._ids, piece, self._hidden)
        names = NAMES.moving_up(self._names, piece, self._hidden)
        return self._changed(ids, names | {piece: self._names[piece]})

    def told(self, changes: Relabelling) -> Event:
        """For the GM, and for a table that keeps things by a piece's id."""
        ids = {old: new.id for old, new in changes.items() if new.id != old}
        names = [(self._names[old], new.name) for old, new in changes.items() if new.name != self._names[old]]
        return event(Renumbered(ids, tuple(names))).kept_for(GM_ONLY)

    def _changed(self, ids: Mapping[str, str], names: Mapping[str, str]) -> Relabelling:
        labels = {piece: Label(ids.get(piece, piece), names.get(piece, name)) for piece, name in self._names.items()}
        return {piece: label for piece, label in labels.items() if label != (piece, self._names[piece])}


def new_id(changes: Relabelling, piece: str) -> str:
    """A piece's id after these changes."""
    return changes[piece].id if piece in changes else piece


def new_ids(events: Iterable[Event]) -> dict[str, str]:
    """The id after a step with these events of each piece whose id it changed, by the id before."""
    ids: dict[str, str] = {}
    for renumbered in filter(None, (each.read(Renumbered) for each in events)):
        moved = renumbered.ids
        first_moves = {old: new for old, new in moved.items() if old not in ids.values()}
        ids = {old: moved.get(new, new) for old, new in ids.items()} | first_moves
    return ids
