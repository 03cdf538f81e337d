"""What the pages show, as the server asks for it."""

from collections.abc import Mapping

from engine.anima.rules.view import View
from engine.anima.ui import board, board_text, reference, sheet
from engine.anima.ui.party import page
from engine.api import Region, Sighting, Ui


class AnimaUi(Ui[View]):
    charts = reference.CHARTS
    shows_odds = True

    def board_text(self, view: View) -> list[Sighting]:
        return list(board_text.sightings(view))

    def regions(self, view: View, players: Mapping[str, str]) -> dict[str, Region]:
        return board.regions(view, players)

    def party(self, view: View, players: Mapping[str, str], asked: Mapping[str, str]) -> Region:
        return page.region(view, players, asked)

    def sheet(self, view: View, piece: str) -> Region:
        return sheet.region(view, piece)
