"""The line that the board draws round the figures of a fray."""

from collections.abc import Iterable

import shapely

from engine.api import remembered
from engine.confrontation.model.footprint import Footprint
from engine.confrontation.model.geometry import Point
from engine.confrontation.model.state import Battle

_OUTLINE_MARGIN = 0.5


def outline_round(battle: Battle, figure_ids: Iterable[str]) -> list[Point]:
    return _hull(tuple(figure.footprint for figure in map(battle.figure, figure_ids)))


@remembered
def _hull(bases: tuple[Footprint, ...]) -> list[Point]:
    hull = shapely.MultiPoint([point for base in bases for point in base.outline(-_OUTLINE_MARGIN)]).convex_hull
    return [(round(x, 2), round(y, 2)) for x, y in shapely.get_coordinates(hull).tolist()]
