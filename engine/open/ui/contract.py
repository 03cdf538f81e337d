"""The open table's `Ui`."""

from collections.abc import Collection, Mapping

from engine.api import Backdrop, FogUi, Place, Region, Share, Sighting, Tab, Words
from engine.open.model.state import View
from engine.open.rules import grid as grids
from engine.open.ui import board, board_text, cards, menu, sheet, turn_order


class OpenUi(FogUi[View]):
    has_portraits = False

    def regions(self, view: View, players: Mapping[str, str]) -> dict[str, Region]:
        return {
            **board.regions(view, players),
            "face-up": cards.on_the_board(view),
            "turn-strip": turn_order.strip(view),
            "game-prompts": Region("plain/prompts.html", None),
            "game-tools": Region("open/gm_tools.html", None),
        }

    def tabs(self, view: View) -> tuple[Tab, ...]:
        return (cards.TAB,)

    def tab(self, view: View, tab: str, players: Mapping[str, str], asked: Mapping[str, str]) -> Region:
        return cards.tab(view, players, asked)

    def own_page(self, view: View) -> Region | None:
        return cards.own_hand(view)

    def board_text(self, view: View) -> list[Sighting]:
        return list(board_text.sightings(view.board))

    def sheet(self, view: View, piece: str) -> Region:
        return sheet.sheet(view, piece)

    def menu(self, view: View, players: Mapping[str, str], asked: Mapping[str, str]) -> Region | None:
        return menu.menu(view, players, asked)

    def banner(self, view: View) -> Words:
        return turn_order.whose_turn(view)

    def share(self, view: View) -> Share | None:
        return view.share

    def backdrop(self, view: View) -> Backdrop | None:
        return view.board.ground.backdrop

    def pictures(self, view: View) -> Collection[str]:
        faces = (card for deck in view.board.decks for card in deck.cards)
        return {*super().pictures(view), *(each.picture for each in view.board.tokens), *(c.picture for c in faces)}

    def measure(self, view: View, a: Place, b: Place) -> Words:
        grid = view.board.grid
        return grids.in_words(grid, grids.cells_apart(grid, a, b))
