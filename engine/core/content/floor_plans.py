"""What the games with a map share: the picture under it, and a floor plan to make one from."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.core.data import Data

MAX_SQUARES = 200
"""The most squares along each side of an imported map."""
MAX_SEGMENTS = 20_000
"""The most straight pieces of wall, door and window that a map may have."""
MAX_LIGHTS = 200
"""The most lights that may stand on a map."""
MAX_LIGHT_RANGE = 2000
"""In the map's own units."""

_Offset = Annotated[float, Meta(ge=-100_000, le=100_000)]
_Extent = Annotated[float, Meta(gt=0, le=100_000)]
Spot = tuple[_Offset, _Offset]
Barrier = Literal["wall", "door", "open door", "window"]
"""What a segment of a floor plan is."""


class Backdrop(Data, frozen=True):
    """A picture, by the hash of its bytes, with its place in the map's own units."""

    picture: Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]
    x: _Offset
    y: _Offset
    width: _Extent
    height: _Extent


class Segment(Data, frozen=True):
    """A straight barrier between two points of a floor plan, measured in squares."""

    a: tuple[float, float]
    b: tuple[float, float]
    kind: Barrier


class Light(Data, frozen=True):
    """It lights what can be seen from its place, out to its range. Both are in the map's own units."""

    at: Spot
    range: Annotated[float, Meta(gt=0, le=MAX_LIGHT_RANGE)]
    colour: Annotated[str, Meta(pattern=r"^#[0-9a-f]{6}\Z")] = "#ffd9a0"


class Plan(Data, frozen=True):
    """In squares, from the top left corner."""

    name: str
    width: float
    height: float
    segments: tuple[Segment, ...]
    picture: str = ""
    # The file that it names as its picture, when it does not hold one.
    picture_file: str = ""
    # How many stretches of wall or door were cut short or left out, for lying beyond its edge.
    clipped: int = 0
    lights: tuple[Light, ...] = ()
    dark: bool = False
