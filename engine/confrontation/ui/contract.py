"""What the pages show, as the server asks for it."""

from collections.abc import Mapping, Sequence
from math import dist

from msgspec.structs import replace

from engine.api import Backdrop, Command, FogUi, Place, Region, Share, Sighting, Words, _
from engine.confrontation.model.geometry import cm
from engine.confrontation.rules.post import rehearsal
from engine.confrontation.rules.view import View
from engine.confrontation.ui import board, board_text, overlay, pointing, proposal_lines, series
from engine.confrontation.ui.charts import CHARTS


class ConfrontationUi(FogUi[View]):
    charts = CHARTS

    def share(self, view: View) -> Share | None:
        return view.share

    def backdrop(self, view: View) -> Backdrop | None:
        return view.battle.ground.backdrop

    def overlay(self, view: View, piece: str, command: Command | None) -> object:
        return overlay.overlay(_as_planned(view, piece), piece, command)

    def point(self, view: View, piece: str, places: Sequence[str]) -> object:
        return pointing.point(_as_planned(view, piece), piece, places)

    def sketch(self, before: View, after: View) -> list[tuple[Place, ...]]:
        return list(proposal_lines.lines(before.battle, after.battle))

    def measure(self, view: View, a: Place, b: Place) -> Words:
        return _("{cm} cm", cm=cm(dist(a, b))) if view.battle.measured else ""

    def board_text(self, view: View) -> list[Sighting]:
        return list(board_text.sightings(view))

    def regions(self, view: View, players: Mapping[str, str]) -> dict[str, Region]:
        return board.regions(view, players)

    def party(self, view: View, players: Mapping[str, str], asked: Mapping[str, str]) -> Region:
        return series.page(view, players)

    def sheet(self, view: View, piece: str) -> Region:
        return board.sheet(view, piece)


def _as_planned(view: View, piece: str) -> View:
    """A GM who is planning for one army may still move the other."""
    figure = view.battle.find(piece)
    if figure is None or not rehearsal.draft(view.battle, figure.army):
        return view
    return replace(view, battle=rehearsal.of(view.battle, figure.army))
