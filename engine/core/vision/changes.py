"""The GM's changes to fog, walls, doors, lights and exploring. Places are in the map's own units."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from engine.core.content.floor_plans import Light, Spot
from engine.core.data import Change, Reference
from engine.core.vision.layout import WallKind
from engine.core.vision.state import FogMode


class FogChange(Change, frozen=True):
    """One of `FOG_CHANGES`. `edit_fog` carries it out."""

    needs_gm: ClassVar[bool] = True


class SetFog(FogChange, frozen=True, tag="fog"):
    """What is left out stays as it is."""

    mode: FogMode | None = None
    dark: bool | None = None
    conceals: ClassVar[bool] = True


class ShowGround(FogChange, frozen=True, tag="fog_ground"):
    """A brush goes through its places, a rectangle lies between the first and the last, and a room is at the first."""

    shape: Literal["brush", "rectangle", "room"]
    places: Annotated[tuple[Spot, ...], Meta(min_length=1, max_length=200)]
    uncover: bool = True
    radius: Annotated[float, Meta(ge=0, le=100)] = 1.0
    conceals: ClassVar[bool] = True


class DrawWall(FogChange, frozen=True, tag="wall_draw"):
    """It takes the place of any wall that it lies along."""

    a: Spot
    b: Spot
    kind: WallKind = "wall"


class EraseWall(FogChange, frozen=True, tag="wall_erase"):
    """Erases the nearest wall, door or window."""

    at: Spot


class SetDoor(FogChange, frozen=True, tag="door_set"):
    """What is left out stays as it is. Locking a door or making it secret closes it, and opening it undoes both."""

    door: Reference
    open: bool | None = None
    locked: bool | None = None
    secret: bool | None = None


class PutLight(FogChange, frozen=True, tag="light_put"):
    """Adds a light, or with `replaces` moves or alters the one at that place."""

    light: Light
    replaces: Spot | None = None


class RemoveLight(FogChange, frozen=True, tag="light_remove"):
    at: Spot


class PauseExploring(FogChange, frozen=True, tag="exploring_pause"):
    """Stops the players' free moves, or lets them go on."""

    paused: bool = True


class StartFight(FogChange, frozen=True, tag="exploring_fight"):
    """Starts the fight where everyone stands, with the sighted groups and any that it names."""

    groups: Annotated[tuple[Reference, ...], Meta(max_length=100)] = ()


class LetPass(FogChange, frozen=True, tag="exploring_pass"):
    """Exploring goes on in sight of the sighted groups."""


FOG_CHANGES: tuple[type[Change], ...] = (
    SetFog, ShowGround, DrawWall, EraseWall, SetDoor, PutLight, RemoveLight, PauseExploring, StartFight, LetPass,
)  # fmt: skip
"""Add these to a game's `Gm.changes`."""
