"""Two rooms side by side, each 4 by 3, with a door in the middle of the wall between them.

+---------+---------+
| . . . . | . . . . |
| . . . . D . . . . |
| . . . . | . . . . |
+---------+---------+
"""

from msgspec.structs import replace

from engine.api import FogSetting, Lattice, Layout, MapPiece, MapState, MapTeam, MapWall, Viewer, look, opening_fog

DOOR = MapWall((4, 1), (4, 2), "door")
WALLS = (MapWall((4, 0), (4, 1)), MapWall((4, 2), (4, 3)))
TEAMS = (MapTeam("red", ("ann", "bob")), MapTeam("foes", ("gm",), gm=True))
ANN = Viewer(("ann",))
WEST = {(x, y) for x in range(4) for y in range(3)}
EAST = {(x + 4, y) for x, y in WEST}


def centre(x, y):
    return x + 0.5, y + 0.5


def hero(x=0, y=0, **more):
    return replace(MapPiece("hero", "Hero", "red", centre(x, y)), **more)


def rat(x=6, y=1, **more):
    return replace(MapPiece("rat", "Rat", "foes", centre(x, y), group="rats"), **more)


def rooms(*pieces, door=DOOR, is_open=False, teams=TEAMS, waiting=(), **setting):
    layout = Layout(Lattice(8, 3), (door, *WALLS), tiled=True)
    fog = opening_fog(FogSetting(**{"mode": "sight", **setting}), waiting)
    return looked(MapState(fog, layout, frozenset([0] if is_open else []), teams, pieces))


def looked(state, **changes):
    state = replace(state, **changes)
    return replace(state, fog=look(state).fog)
