"""What a scenario says about fog, what a game stores of it, and what a game tells this package about its map."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.core.content.floor_plans import MAX_LIGHTS, Light, Spot
from engine.core.data import Data
from engine.core.game.ui import Place
from engine.core.vision.layout import Layout, MapWall
from engine.core.vision.masks import Mask

_MAX_UNCOVERED = 100

FogMode = Literal["off", "revealed", "sight"]
"""Players see the whole map, what the GM has uncovered, or what their pieces see."""


class FogSetting(Data, frozen=True):
    """A scenario's fog."""

    mode: FogMode = "off"
    # This counts only by sight.
    dark: bool = False
    lights: Annotated[tuple[Light, ...], Meta(max_length=MAX_LIGHTS)] = ()
    # It opens with no turn order, and goes back to that after each fight.
    explores: bool = False
    # Rectangles, by opposite corners, that the players know from the start. The first look moves them into the `Fog`.
    uncovered: Annotated[tuple[tuple[Spot, Spot], ...], Meta(max_length=_MAX_UNCOVERED)] = ()


class UnseenEdit(Data, frozen=True):
    """What the GM changed at one place, on ground that a team remembers but does not see."""

    added: tuple[MapWall, ...] = ()
    removed: tuple[MapWall, ...] = ()
    lights_added: tuple[Light, ...] = ()
    lights_removed: tuple[Light, ...] = ()


class TeamMemory(Data, frozen=True):
    team: str
    ground: Mask = Mask()
    # By name: the doors that it last saw open, and those that it found locked.
    open_doors: tuple[str, ...] = ()
    locks: tuple[str, ...] = ()
    # The other teams' pieces that it saw at the last look.
    pieces: tuple[str, ...] = ()
    unseen_edits: tuple[UnseenEdit, ...] = ()


class Fog(Data, frozen=True):
    """A game's stored fog. It holds every team's secrets, so a view gets a `Share` in its place."""

    setting: FogSetting = FogSetting()
    teams: tuple[TeamMemory, ...] = ()
    # By the GM. By sight, uncovered ground counts as remembered, and covered ground cannot be seen.
    uncovered: Mask = Mask()
    covered: Mask = Mask()
    # Each piece that has attacked, with the team that therefore sees it.
    exposed: tuple[tuple[str, str], ...] = ()
    exploring: bool = False
    paused: bool = False
    # Groups that take no turns. Of those, the `sighted` halt exploring, and the GM has let the `passed` pass.
    waiting: tuple[str, ...] = ()
    sighted: tuple[str, ...] = ()
    passed: tuple[str, ...] = ()

    @property
    def on(self) -> bool:
        return self.setting.mode != "off"

    def memory(self, team: str) -> TeamMemory:
        return next((memory for memory in self.teams if memory.team == team), TeamMemory(team))


class MapTeam(Data, frozen=True):
    """Seats that share their sight. A `gm` team knows all the ground, but must still sight the other pieces."""

    id: str
    seats: tuple[str, ...]
    gm: bool = False


class MapPiece(Data, frozen=True):
    """A piece that is on the map and is not hidden. Distances are in the map's own units, from its centre."""

    id: str
    name: str
    team: str
    # On tiles, the centre of its tile.
    at: Place
    radius: float = 0.0
    dark_sight: float = 0.0
    # How far the light that it carries reaches.
    light: float = 0.0
    group: str = ""
    # A fallen piece, or scenery, can be seen, but sees nothing and halts nobody.
    active: bool = True


class MapState(Data, frozen=True):
    """All that fog depends on. A game builds one from its state."""

    fog: Fog
    layout: Layout
    # Indexes in the layout's walls.
    open_doors: frozenset[int]
    teams: tuple[MapTeam, ...]
    pieces: tuple[MapPiece, ...]

    @property
    def players(self) -> tuple[MapTeam, ...]:
        return tuple(team for team in self.teams if not team.gm)

    def team(self, team: str) -> MapTeam:
        return next(each for each in self.teams if each.id == team)

    def piece(self, piece: str) -> MapPiece:
        return next(each for each in self.pieces if each.id == piece)
