"""The part of a game that says what its pages show."""

from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Generic

from msgspec.structs import astuple

from engine.core.captions import captions
from engine.core.data import Command, Data
from engine.core.game.details import Detail, detail, in_a_line
from engine.core.game.rules import Rules, View
from engine.core.game.viewer import Seat
from engine.core.messages import Words, _, joined


class Region(Data, frozen=True):
    """A part of a page. It is drawn from `value` alone, so it is sent only when that changes."""

    template: str
    value: Any
    # Regions that only this one includes, by id. A push looks at them only if this one has changed.
    within: Mapping[str, "Region"] | None = None


class Sighting(Data, frozen=True):
    """What the board shows of a piece, or of the ground if `piece` is empty, in words under a heading."""

    piece: str
    group: Words
    words: Words


class Card(Data, frozen=True):
    """A piece as the plain board and sheet show it."""

    id: str
    name: str
    details: tuple[Detail, ...] = ()
    emblem: str = ""
    # Only the GM sees it.
    hidden: bool = False


class Tab(Data, frozen=True):
    """A tab that a game adds to the table's page. `Ui.tab` draws it."""

    id: str
    label: Words
    # A module among the static files, such as "ridge/bets.js". It is loaded when the tab is first opened.
    script: str = ""


Place = tuple[float, float]
"""A point on a map, in the map's own units."""


class Ui(Generic[View]):
    """What a game's pages show. This base draws a plain board: the view's fields, and a card for each piece."""

    # It is played on a map, where people can point and draw.
    mapped = False
    # Its regions show the odds of a coming roll, so `as_adjusted` must work while they are built.
    shows_odds = False
    # The Sheet tab offers to give a piece a picture, which the table keeps. A game may keep its own instead.
    has_portraits = True
    # Tables of numbers for its templates to print.
    charts: Mapping[str, object] = MappingProxyType({})

    def __init__(self, rules: Rules[Any, View, Any, Any]) -> None:
        self.rules = rules

    def regions(self, view: View, players: Mapping[str, str]) -> dict[str, Region]:
        """Parts of the page by element id: `board`, `game-prompts`, a GM's `game-tools`, and any within them.

        `players` names the person in each taken seat.
        """
        awaited = {wait.seat for wait in self.rules.status(view).waiting}
        seats = [
            {"seat": seat, "player": players.get(seat.id, ""), "awaited": seat.id in awaited, "cards": cards}
            for seat, cards in self._cards_by_seat(view)
        ]
        return {
            "board": Region("plain/board.html", {"details": self.details(view), "seats": seats}),
            "game-prompts": Region("plain/prompts.html", None),
            "game-tools": Region("plain/tools.html", ()),
        }

    def sheet(self, view: View, piece: str) -> Region:
        """One piece in full."""
        return Region("plain/sheet.html", {"card": self.card(view, piece), "rename": None})

    def menu(self, view: View, players: Mapping[str, str], asked: Mapping[str, str]) -> Region | None:
        """What a board script floats over the board. It is drawn only while the script has the pane "menu" open.

        `asked` is the script's query, such as the pieces that are selected. Anyone can send any query.
        """
        return None

    def banner(self, view: View) -> Words:
        """What the banner says while it is not this viewer's move. With nothing, it says who is waited for."""
        return ""

    def board_text(self, view: View) -> list[Sighting]:
        """For those who cannot see the board."""
        details = self.details(view)
        sightings = [Sighting("", _("The game"), in_a_line(details))] if details else []
        for seat, cards in self._cards_by_seat(view):
            for card in cards:
                sightings.append(Sighting(card.id, seat.name, joined(". ", (card.name, in_a_line(card.details)))))
        return sightings

    def party(self, view: View, players: Mapping[str, str], asked: Mapping[str, str]) -> Region | None:
        """The party's page, if the game keeps one. It is open while the fight is a secret, so must tell nothing of it.

        `asked` is the query of the link that opened it, such as `data-open="party?seat=wren"`. It has the key
        `secret` while this viewer is not shown the fight.
        """
        return None

    def tabs(self, view: View) -> tuple[Tab, ...]:
        """The game's own tabs. A page asks for them once, as it loads."""
        return ()

    def tab(self, view: View, tab: str, players: Mapping[str, str], asked: Mapping[str, str]) -> Region:
        """What one of `tabs` holds. It is drawn only for a page that has it open.

        `asked` is the query of the button within it that was last pressed, such as `data-ask="edit=2"`.
        """
        raise NotImplementedError("A Ui that lists tabs must draw them.")

    def own_page(self, view: View) -> Region | None:
        """What a player's own page shows below their sheets. It has no controls."""
        return None

    def pictures(self, view: View) -> Collection[str]:
        """The hashes of the uploaded pictures that this view shows. A player is refused any other."""
        return ()

    # The plain board.

    def details(self, view: View) -> tuple[Detail, ...]:
        """What the plain board shows above the seats."""
        fields = zip(captions(type(view)).values(), astuple(view), strict=True)
        return tuple(detail(caption, value) for caption, value in fields if value is not view.viewer)

    def card(self, view: View, piece: str) -> Card:
        """What the plain board and sheet show of a piece."""
        return Card(piece, self.rules.pieces(view)[piece])

    def _cards_by_seat(self, view: View) -> list[tuple[Seat, list[Card]]]:
        owners = self.rules.owners(view)
        return [
            (seat, [self.card(view, piece) for piece, owner in owners.items() if owner == seat.id])
            for seat in self.rules.seats(view)
        ]

    # A map.

    def overlay(self, view: View, piece: str, command: Command | None) -> object:
        """What a board script should light up for a selected piece, or for a command being put together."""
        return None

    def point(self, view: View, piece: str, places: Sequence[str]) -> object:
        """What it would mean to drag a piece through these places on the board, for a board script to show."""
        return None

    def sketch(self, before: View, after: View) -> list[tuple[Place, ...]]:
        """Lines on the map that show where a proposed change would put the pieces."""
        return []

    def measure(self, view: View, a: Place, b: Place) -> Words:
        """What a ruler between two places on the map reads. Nothing, where measuring is not allowed."""
        return ""
