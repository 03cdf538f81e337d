"""A token, with its sheet."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from engine.api import Data, Id, Name, Reference, Text
from engine.open.model.ground import Spot

GM_SEAT = "gm"
MAX_GM_TOKENS = 500
MAX_PLAYER_TOKENS = 30
# Of those that its owner sees, and again of those that only the GM does.
MAX_NUMBERS = 60
MAX_ROLLS = 30
MAX_MARKERS = 12
MAX_AMOUNT = 1_000_000

Colour = Literal["red", "blue", "green", "yellow", "purple", "orange", "teal", "pink", "brown", "white", "grey"]
INKS = {
    "red": "#d6453d",
    "blue": "#3b78d8",
    "green": "#3c9a52",
    "yellow": "#e0b520",
    "purple": "#8b57c9",
    "orange": "#e57f24",
    "teal": "#1f9c9c",
    "pink": "#e06aa5",
    "brown": "#8d6240",
    "white": "#e9e6df",
    "grey": "#777d87",
}
Shown = Literal["all", "owner", "gm"]
# A bar and a counter are drawn on the token. The rest are only on its sheet.
Look = Literal["bar", "counter", "sheet"]
Amount = Annotated[int, Meta(ge=-MAX_AMOUNT, le=MAX_AMOUNT)]
Maximum = Annotated[int, Meta(ge=0, le=MAX_AMOUNT)]
# In cells.
Size = Annotated[float, Meta(ge=0.25, le=20)]
# In degrees, clockwise from the top of the map.
Facing = Annotated[int, Meta(ge=0, lt=360)]
# In the scene's own units.
Reach = Annotated[float, Meta(ge=0, le=100_000)]
# How far along a picture's longer side the part that is shown lies.
Crop = Annotated[int, Meta(ge=0, le=100)]
Picture = Annotated[str, Meta(pattern=r"^([0-9a-f]{64})?\Z")]
EMBLEM_PATTERN = r"^[a-z0-9-]{0,40}\Z"
Emblem = Annotated[str, Meta(pattern=EMBLEM_PATTERN)]
Notation = Annotated[str, Meta(pattern=r"\S", max_length=200)]
GroupName = Annotated[str, Meta(max_length=40)]
Turns = Annotated[int, Meta(ge=0, le=999)]


class Number(Data, frozen=True):
    """No two of a token's numbers have the same name, whatever the letter case."""

    name: Name
    value: Amount = 0
    # With 0, it has none.
    maximum: Maximum = 0
    look: Look = "sheet"
    shown: Shown = "owner"


class SavedRoll(Data, frozen=True):
    name: Name
    dice: Notation


class Marker(Data, frozen=True):
    """A condition, which everyone who sees the token sees."""

    name: Name
    icon: Emblem = ""
    # How many of the token's turns it has left. With 0, it stays until it is taken off.
    turns: Turns = 0


class Aura(Data, frozen=True):
    # From the token's edge. With 0, there is no aura.
    radius: Reach = 0.0
    colour: Colour = "yellow"
    shown: Shown = "all"


class Token(Data, frozen=True):
    name: Name
    # The rules give it one. See rules/naming.py.
    id: Id = "new"
    # Its centre.
    at: Spot = (0.0, 0.0)
    # A seat.
    owner: Reference = GM_SEAT
    size: Size = 1.0
    # With None, it shows no facing.
    facing: Facing | None = None
    colour: Colour = "grey"
    # With neither, it shows its initials.
    emblem: Emblem = ""
    picture: Picture = ""
    # Only the GM and its owner know of it.
    hidden: bool = False
    # It cannot be moved or removed.
    locked: bool = False
    numbers: Annotated[tuple[Number, ...], Meta(max_length=2 * MAX_NUMBERS)] = ()
    markers: Annotated[tuple[Marker, ...], Meta(max_length=MAX_MARKERS)] = ()
    aura: Aura = Aura()
    # The next four are for its owner and the GM.
    notes: Text = ""
    rolls: Annotated[tuple[SavedRoll, ...], Meta(max_length=MAX_ROLLS)] = ()
    light: Reach = 0.0
    dark_sight: Reach = 0.0
    # The rest are the GM's alone. Under fog, sighting a group halts exploring.
    group: GroupName = ""
    # The number at the end of its name came from the table, and not from a person.
    numbered: bool = False
    # For everyone: where the crop of its picture has been moved to.
    crop: Crop | UnsetType = UNSET
