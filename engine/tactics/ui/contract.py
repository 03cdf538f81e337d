"""What the pages show, as the server asks for it."""

from collections.abc import Mapping

from engine.api import Backdrop, Command, FogUi, Place, Region, Share, Sighting, Words, n_
from engine.tactics.model.grid import distance
from engine.tactics.rules.view import View
from engine.tactics.ui import board, board_text, overlay, reference, sheet
from engine.tactics.ui.party import pages


class TacticsUi(FogUi[View]):
    charts = reference.CHARTS

    def share(self, view: View) -> Share | None:
        return view.battle.share

    def backdrop(self, view: View) -> Backdrop | None:
        return view.battle.grid.backdrop

    def overlay(self, view: View, piece: str, command: Command | None) -> object:
        return overlay.overlay(view, piece, command)

    def measure(self, view: View, a: Place, b: Place) -> Words:
        tiles = distance((int(a[0]), int(a[1])), (int(b[0]), int(b[1])))
        return n_("{n} tile", "{n} tiles", tiles)

    def board_text(self, view: View) -> list[Sighting]:
        return list(board_text.sightings(view.battle))

    def regions(self, view: View, players: Mapping[str, str]) -> dict[str, Region]:
        return board.regions(view, players)

    def party(self, view: View, players: Mapping[str, str], asked: Mapping[str, str]) -> Region:
        return pages.page(view, players, asked)

    def sheet(self, view: View, piece: str) -> Region:
        return sheet.sheet(view, piece)
