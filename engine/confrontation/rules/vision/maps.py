"""A battle as the core's fog needs it, and the way back from the core's walls."""

from functools import lru_cache

from msgspec.structs import replace

from engine.api import OMITTED, Lattice, Layout, MapPiece, MapState, MapTeam, MapWall
from engine.confrontation.model.content import Ground, Wall
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.state import Battle

# In centimetres: a gap between two walls that is no wider than this lets no sight by.
_JOINT = 0.3
ON_THE_MAP = ("standing", "fallen")


def is_used(battle: Battle) -> bool:
    """A table with no fog, exploring, groups, locks or secret doors does none of this work."""
    fog = battle.fog
    return fog.on or fog.setting.explores or bool(fog.waiting) or _has_special_doors(battle.ground)


@lru_cache(maxsize=64)
def _has_special_doors(ground: Ground) -> bool:
    return any(wall.locked or wall.secret for wall in ground.walls)


@lru_cache(maxsize=24)
def layout_of(ground: Ground) -> Layout:
    opaque = tuple(piece.outline for piece in ground.terrain if piece.blocks_sight)
    walls = tuple(map(map_wall, ground.walls))
    return Layout(Lattice.over(ground.width, ground.depth), walls, opaque=opaque, joint=_JOINT)


def map_wall(wall: Wall) -> MapWall:
    if wall.door:
        return MapWall(wall.a, wall.b, "door", bool(wall.locked), bool(wall.secret))
    return MapWall(wall.a, wall.b, "window" if wall.window else "wall")


def with_walls(ground: Ground, walls: tuple[MapWall, ...]) -> Ground:
    return replace(ground, walls=tuple(map(_wall, walls)))


def _wall(wall: MapWall) -> Wall:
    is_door, is_window = wall.kind == "door", wall.kind == "window"
    return Wall(wall.a, wall.b, is_door, False, is_window, wall.locked or OMITTED, wall.secret or OMITTED)


@lru_cache(maxsize=64)
def map_state(battle: Battle) -> MapState:
    teams = tuple(MapTeam(army.id, (army.id,), gm=army.id == battle.defender) for army in battle.armies)
    pieces = tuple(_piece(figure) for figure in battle.figures if figure.fate in ON_THE_MAP)
    return MapState(battle.fog, layout_of(battle.ground), frozenset(battle.open_doors), teams, pieces)


def _piece(figure: Figure) -> MapPiece:
    is_active = figure.standing and not figure.profile.scenery
    return MapPiece(
        figure.id, figure.name, figure.army, figure.at, figure.radius, figure.dark_sight,
        light=figure.light if figure.standing else 0, group=figure.group, active=is_active,
    )  # fmt: skip
