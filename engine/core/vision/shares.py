"""A viewer's share of a map under fog."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import and_, or_
from typing import Any

from msgspec.structs import replace

from engine.core.content.floor_plans import Backdrop, Light
from engine.core.data import Data
from engine.core.game.ui import Place
from engine.core.game.viewer import Viewer
from engine.core.vision.known_walls import doors_beside, walls_beside
from engine.core.vision.layout import MapWall
from engine.core.vision.masks import Lattice, Mask
from engine.core.vision.sight import carried_lights, lit_ground, sight_of
from engine.core.vision.state import FogMode, MapState, MapTeam
from engine.core.vision.unseen_edits import layout_before, lights_before, still_unseen

WITHHELD_PICTURE = "0" * 64
"""Stands for the hash of a backdrop that a viewer gets only in cut pieces."""


class Share(Data, frozen=True):
    """All that one viewer may know of the map and the fog. It goes into the view."""

    lattice: Lattice
    mode: FogMode
    dark: bool
    # The GM's. It has every wall, light and piece, and its masks are what the players have between them.
    whole: bool
    # Now; now or before; and the part of `seen` that a light reaches, on a dark map.
    seen: Mask
    known: Mask
    lit: Mask
    # A player's are the doors, then the walls, then the windows. `open_doors` are indexes in these.
    walls: tuple[MapWall, ...]
    open_doors: tuple[int, ...]
    lights: tuple[Light, ...]
    carried_lights: tuple[Light, ...]
    pieces: tuple[str, ...]
    exploring: bool
    paused: bool
    # An enemy is sighted, and the GM has yet to start the fight or let it pass.
    halted: bool
    # Groups, for the GM alone.
    waiting: tuple[str, ...] = ()
    sighted: tuple[str, ...] = ()

    @property
    def hides(self) -> bool:
        """Whether fog keeps anything from this viewer."""
        return self.mode != "off" and not self.whole

    def sees(self, place: Place) -> bool:
        return not self.hides or self.lattice.cell_at(place) in self.seen

    def knows(self, place: Place) -> bool:
        return not self.hides or self.lattice.cell_at(place) in self.known

    def backdrop(self, backdrop: Backdrop | None) -> Backdrop | None:
        """Its hash is the address of the whole picture, so a player gets only its place."""
        return replace(backdrop, picture=WITHHELD_PICTURE) if backdrop and self.hides else backdrop

    def rows(self, rows: Sequence[str], unknown: str) -> tuple[str, ...]:
        """A map with a character for each cell, with `unknown` in place of each that the viewer does not know."""
        return _known_rows(self.known, tuple(rows), unknown) if self.hides else tuple(rows)

    def trail(self, places: Sequence[Place]) -> tuple[Place, ...]:
        """The end of a piece's path, from where it last came into sight."""
        unseen = [index for index, place in enumerate(places) if not self.sees(place)]
        return tuple(places[unseen[-1] + 1 :] if unseen else places)


@lru_cache(maxsize=64)
def _known_rows(known: Mask, rows: tuple[str, ...], unknown: str) -> tuple[str, ...]:
    shown = [unknown * len(row) for row in rows]
    for y, first, after in known.runs():
        shown[y] = shown[y][:first] + rows[y][first:after] + shown[y][after:]
    return tuple(shown)


def share_of(state: MapState, viewer: Viewer) -> Share:
    """Seats on several teams have what any of them has. A viewer with no seat has what all the players' teams have."""
    if viewer.gm:
        return _whole_share(state)
    own = tuple(team for team in state.teams if not set(team.seats).isdisjoint(viewer.seats))
    teams = own or state.players
    return _share(state, teams, in_common=not own and len(teams) > 1)


def _known(state: MapState, team: MapTeam) -> Mask:
    if team.gm or not state.fog.on:
        return state.layout.lattice.everything()
    seen = sight_of(state, team).ground
    if state.fog.setting.mode == "revealed":
        return seen
    return state.fog.memory(team.id).ground | state.fog.uncovered | seen


@lru_cache(maxsize=64)
def _share(state: MapState, teams: tuple[MapTeam, ...], in_common: bool) -> Share:
    fog, layout = state.fog, state.layout

    def combined(parts: list[Any], nothing: Any) -> Any:
        return reduce(and_ if in_common else or_, parts) if parts else nothing

    sights, memories = [sight_of(state, team) for team in teams], [fog.memory(team.id) for team in teams]
    seen: Mask = combined([sight.ground for sight in sights], Mask())
    known: Mask = combined([_known(state, team) for team in teams], Mask())
    pieces = combined([sight.pieces for sight in sights], ())
    were_open = combined([set(memory.open_doors) for memory in memories], ())
    locks = combined([set(memory.locks) for memory in memories], ())
    edits = still_unseen((edit for memory in memories for edit in memory.unseen_edits), layout.lattice, seen)
    open_now = {layout.doors[door] for door in state.open_doors}
    layout = layout_before(layout, edits) if edits else layout
    in_sight = set(doors_beside(layout, seen))
    doors, open_doors = [], []
    for index, door in enumerate(doors_beside(layout, known)):
        wall, name = layout.walls[door], layout.doors[door]
        doors.append(MapWall(wall.a, wall.b, "door", locked=name in locks))
        if name in (open_now if door in in_sight else were_open):
            open_doors.append(index)
    dark = fog.setting.dark and fog.setting.mode == "sight"
    lights = (light for light in lights_before(fog.setting.lights, edits) if layout.lattice.cell_at(light.at) in known)
    return Share(
        layout.lattice,
        fog.setting.mode,
        dark,
        whole=False,
        seen=seen,
        known=known,
        lit=seen & lit_ground(state) if dark else Mask(),
        walls=(*doors, *walls_beside(layout, known)),
        open_doors=tuple(open_doors),
        lights=tuple(sorted(lights, key=lambda light: (light.at, light.range, light.colour))),
        carried_lights=tuple(light for piece, light in carried_lights(state) if piece in pieces),
        pieces=tuple(sorted(pieces)),
        exploring=fog.exploring,
        paused=fog.paused,
        halted=bool(fog.sighted),
    )


@lru_cache(maxsize=32)
def _whole_share(state: MapState) -> Share:
    fog = state.fog
    dark = fog.setting.dark and fog.setting.mode == "sight"
    return replace(
        _share(state, state.players, in_common=False),
        whole=True,
        dark=fog.setting.dark,
        lit=lit_ground(state) if dark else Mask(),
        walls=state.layout.walls,
        open_doors=tuple(sorted(state.open_doors)),
        lights=fog.setting.lights,
        carried_lights=tuple(light for _, light in carried_lights(state)),
        pieces=tuple(sorted(piece.id for piece in state.pieces)),
        waiting=fog.waiting,
        sighted=fog.sighted,
    )
