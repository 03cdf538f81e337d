"""The sizes of bases, in centimetres."""

from typing import Literal, get_args

from engine.confrontation.model.basics import SIZES, Size
from engine.confrontation.model.footprint import Shape

# Empty is the usual one for the figure's size.
Base = Literal["", "infantry", "cavalry", "creature", "big", "monster"]

# A round base goes by the figure's size alone.
ROUND_BASES: dict[Size, float] = {
    "small": 2.5, "medium": 2.5, "large": 3.75, "enormous": 5, "colossal": 7.5, "gigantic": 10,
}  # fmt: skip
# The width of the front, and the length.
SQUARE_BASES: dict[Base, tuple[float, float]] = {
    "infantry": (2.5, 2.5), "cavalry": (2.5, 5), "creature": (3.75, 3.75), "big": (5, 5), "monster": (10, 10),
}  # fmt: skip
USUAL_BASES: dict[Size, Base] = {
    "small": "infantry", "medium": "infantry", "large": "creature", "enormous": "big", "colossal": "monster",
    "gigantic": "monster",
}  # fmt: skip


def _shape(square: bool, size: Size, base: Base) -> Shape:
    return Shape.oblong(*SQUARE_BASES[base or USUAL_BASES[size]]) if square else Shape.circle(ROUND_BASES[size])


# By whether the table has square bases, and then by a profile's size and base.
SHAPES: dict[tuple[bool, Size, Base], Shape] = {
    (square, size, base): _shape(square, size, base)
    for square in (False, True)
    for size in SIZES
    for base in get_args(Base)
}
