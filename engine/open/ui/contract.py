"""The open table's `Ui`."""

from collections.abc import Collection, Mapping

from engine.api import Backdrop, FogUi, Place, Region, Share, Words
from engine.open.model.state import View
from engine.open.rules import grid as grids
from engine.open.ui import board


class OpenUi(FogUi[View]):
    def regions(self, view: View, players: Mapping[str, str]) -> dict[str, Region]:
        return {
            **board.regions(view, players),
            "turn-strip": Region("open/board/no_strip.html", None),
            "game-prompts": Region("plain/prompts.html", None),
            "game-tools": Region("plain/tools.html", ()),
        }

    def share(self, view: View) -> Share | None:
        return view.share

    def backdrop(self, view: View) -> Backdrop | None:
        return view.board.ground.backdrop

    def pictures(self, view: View) -> Collection[str]:
        cards = (card for deck in view.board.decks for card in deck.cards)
        return {*super().pictures(view), *(each.picture for each in view.board.tokens), *(c.picture for c in cards)}

    def measure(self, view: View, a: Place, b: Place) -> Words:
        grid = view.board.grid
        return grids.in_words(grid, grids.cells_apart(grid, a, b))

    def details(self, view: View) -> tuple[()]:
        return ()
