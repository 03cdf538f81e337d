"""What profiles, artifacts and summoned creatures are all written with."""

from typing import Annotated, Literal, get_args

from msgspec import Meta
from msgspec.structs import force_setattr

from engine.api import MAX_NAME_LENGTH, Data, Name, Reference

Rating = Annotated[int, Meta(ge=0, le=99)]
Length = Annotated[float, Meta(ge=0, le=999)]
Points = Annotated[int, Meta(ge=0, le=9999)]
# A few words, which may be left out.
Phrase = Annotated[str, Meta(max_length=MAX_NAME_LENGTH)]
Size = Literal["small", "medium", "large", "enormous", "colossal", "gigantic"]
SIZES: tuple[Size, ...] = get_args(Size)


class Ability(Data, frozen=True):
    # The id of a built-in ability or of a house rule. Any other is only a reminder, and needs a `label`.
    name: Reference
    # The X of an ability such as Leadership/X. At 0, an ability that has a default takes that.
    value: Annotated[int, Meta(ge=-99, le=99)] = 0
    # The X of an ability such as Immunity/X, as it was written.
    word: Phrase = ""
    # The name as it was written, where no rule had it.
    label: Phrase = ""


MAX_ABILITIES = 30
Abilities = Annotated[tuple[Ability, ...], Meta(max_length=MAX_ABILITIES)]


class Characteristics(Data, frozen=True, omit_defaults=True):
    """What a card's profile and a summoned creature's both have."""

    name: Name
    move: Length
    initiative: Rating
    attack: Rating
    strength: Rating
    defence: Rating
    resilience: Rating
    courage: Rating
    discipline: Rating
    # A figure with FEAR uses it in place of COU.
    fear: Rating = 0
    # A flier's second MOV.
    air_move: Length = 0
    size: Size = "medium"
    abilities: Abilities = ()

    def __post_init__(self) -> None:
        normalise_lengths(self, "move", "air_move")


def normalise_lengths(data: Data, *fields: str) -> None:
    """A cache may give either of two equal values, so both must encode alike. 0 is left out, but 0.0 would not be."""
    for field in fields:
        force_setattr(data, field, float(getattr(data, field)) or 0)
