"""The open table's `Ui`."""

from collections.abc import Collection

from engine.api import Backdrop, FogUi, Place, Share, Words
from engine.open.model.state import View
from engine.open.rules import grid as grids


class OpenUi(FogUi[View]):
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
