"""Every combatant as the GM screen lists it, each number and switch with the change that edits it."""

from typing import Any

from engine.core.data import Change, Data
from engine.core.game.offers import Choice
from engine.core.messages import Words, _


class ScreenNumber(Data, frozen=True):
    """A number that the GM can type over."""

    # Unique among those of its row or group.
    id: str
    label: Words
    value: float
    low: float
    high: float
    # Its `by` is filled in with the difference that is wanted.
    change: Any
    # A heading short enough for a dense list.
    short: Words = ""


class Switch(Data, frozen=True):
    """A button on the GM screen that is on or off, with the change that flips it."""

    label: Words
    on: bool
    change: Change
    hint: Words = ""


class Button(Data, frozen=True):
    """A button on the GM screen, with the change that it makes."""

    label: Words
    change: Change


class Row(Data, frozen=True):
    """One piece on the GM screen, with the change behind each of its controls."""

    id: str
    name: str
    emblem: str
    numbers: tuple[ScreenNumber, ...]
    conditions: tuple[Switch, ...] = ()
    # Whether it is hidden, and whether its numbers are.
    secrets: tuple[Switch, ...] = ()
    deeds: tuple[Button, ...] = ()
    handovers: tuple[Button, ...] = ()
    state: Words = ""
    # Moves it on the map, once its `to` is filled in.
    put: Change | None = None
    # For a game whose pieces have their own: the name of a colour, and an uploaded picture.
    colour: str = ""
    picture: str = ""


class Group(Data, frozen=True):
    """A side, with any numbers that it holds as a whole."""

    id: str
    name: Words
    rows: tuple[Row, ...]
    numbers: tuple[ScreenNumber, ...] = ()


class GmScreen(Data, frozen=True):
    """What the GM screen lists: the pieces by side, and the `kinds` of piece that can be added to its `sides`."""

    groups: tuple[Group, ...]
    kinds: tuple[Choice, ...]
    sides: tuple[Choice, ...]
    # Ways to pass over whoever's turn it is.
    skips: tuple[Button, ...] = ()

    def numbers(self, holder: str) -> tuple[ScreenNumber, ...]:
        """`holder` is a row's id, or "side:" and a group's."""
        numbers = {f"side:{group.id}": group.numbers for group in self.groups}
        numbers |= {row.id: row.numbers for group in self.groups for row in group.rows}
        return numbers.get(holder, ())


def hide_switch(hidden: bool, change: Change) -> Switch:
    """Hides a piece, or reveals it. It comes first among a row's `secrets`."""
    label = _("Hidden") if hidden else _("Hide")
    return Switch(label, hidden, change, _("Players know nothing of it, and it takes no part until it is revealed."))


def secrecy_switches(hidden: bool, hide: Change, veiled: bool, veil: Change) -> tuple[Switch, ...]:
    """A row's switches for hiding its piece, and for hiding only the piece's numbers."""
    label = _("Numbers hidden") if veiled else _("Hide numbers")
    hint = _("Players see it, but not its numbers or the odds against it.")
    return hide_switch(hidden, hide), Switch(label, veiled, veil, hint)
