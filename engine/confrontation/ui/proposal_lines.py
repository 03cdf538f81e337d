"""Lines on the table that show where a proposed change would put the figures."""

from collections.abc import Iterator
from math import dist

from engine.confrontation.model.geometry import Point, heading, onward, rounded
from engine.confrontation.model.state import Battle


def lines(before: Battle, after: Battle) -> Iterator[tuple[Point, ...]]:
    """The outline of each base in its new place, and a line to it from where it stands."""
    places = {figure.id: figure.at for figure in before.standing()}
    for figure in after.standing():
        was = places.get(figure.id)
        if was == figure.at:
            continue
        outline = tuple(map(rounded, figure.footprint.outline()))
        yield *outline, outline[0]
        if was and dist(was, figure.at) > figure.radius:
            yield was, rounded(onward(figure.at, heading(figure.at, was), figure.radius))
