"""What a team sees at this moment."""

from collections.abc import Iterator
from functools import lru_cache
from math import dist
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.content.floor_plans import Light
from engine.core.game.viewer import Audience
from engine.core.vision.fields import Field
from engine.core.vision.layout import Layout
from engine.core.vision.masks import Lattice, Mask
from engine.core.vision.state import MapPiece, MapState, MapTeam
from engine.core.vision.viewpoints import field_at

# In cells beyond its base: what a piece touches, and so sees in the dark. On tiles, that is the eight around it.
_TOUCH = 1.5


class Sight(NamedTuple):
    ground: Mask
    # Its own among them.
    pieces: frozenset[str]


def carried_lights(state: MapState) -> Iterator[tuple[str, Light]]:
    return ((piece.id, Light(piece.at, piece.light)) for piece in state.pieces if piece.light)


def dark_reach(piece: MapPiece, lattice: Lattice) -> float:
    """How far from its centre it sees with no light."""
    return max(piece.dark_sight, piece.radius + _TOUCH * lattice.cell)


def lit_ground(state: MapState) -> Mask:
    standing = _lit(state.layout, state.open_doors, state.fog.setting.lights)
    return standing | _lit(state.layout, state.open_doors, tuple(light for _, light in carried_lights(state)))


@lru_cache(maxsize=64)
def _lit(layout: Layout, open_doors: frozenset[int], lights: tuple[Light, ...]) -> Mask:
    return Mask.union(field_at(layout, open_doors, light.at).within(light.range) for light in lights)


def sight_of(state: MapState, team: MapTeam) -> Sight:
    """The ground and the pieces that a team sees now."""
    # What the teams remember changes with each look, and makes no difference to what they see.
    return _sight(replace(state, fog=replace(state.fog, teams=())), team)


@lru_cache(maxsize=128)
def _sight(state: MapState, team: MapTeam) -> Sight:
    fog, lattice = state.fog, state.layout.lattice
    if not fog.on or (team.gm and fog.setting.mode == "revealed"):
        return Sight(lattice.everything(), frozenset(piece.id for piece in state.pieces))
    own = [piece for piece in state.pieces if piece.team == team.id]
    others = tuple(piece for piece in state.pieces if piece.team != team.id)
    if fog.setting.mode == "revealed":
        ground, seen = fog.uncovered, [piece for piece in others if lattice.cell_at(piece.at) in fog.uncovered]
    else:
        ground, seen = _by_sight(state, [piece for piece in own if piece.active], others)
        if fog.covered and not team.gm:
            ground -= fog.covered
            seen = [piece for piece in seen if lattice.cell_at(piece.at) not in fog.covered]
    underfoot = [cell for piece in own if piece.active and (cell := lattice.cell_at(piece.at)) not in ground]
    if underfoot:
        ground |= lattice.mask(underfoot)
    exposed = [piece for piece in others if (piece.id, team.id) in fog.exposed]
    return Sight(ground, frozenset(piece.id for piece in (*own, *seen, *exposed)))


def _by_sight(state: MapState, lookers: list[MapPiece], others: tuple[MapPiece, ...]) -> tuple[Mask, list[MapPiece]]:
    lattice = state.layout.lattice
    eyes: list[tuple[Field, float]] = []
    for piece in lookers:
        eyes.append((field_at(state.layout, state.open_doors, piece.at), dark_reach(piece, lattice)))
    in_line = Mask.union(field.mask for field, _ in eyes)
    if not state.fog.setting.dark:
        return in_line, [other for field, _ in eyes for other in field.among(others)]
    lit = lit_ground(state)
    seen = [
        other
        for field, reach in eyes
        for other in field.among(others)
        if other.light or dist(field.at, other.at) - other.radius <= reach or lattice.cell_at(other.at) in lit
    ]
    unlit = (field.within(reach) for (field, reach), piece in zip(eyes, lookers, strict=True) if reach > piece.light)
    return Mask.union([in_line & lit, *unlit]), seen


def witnesses(state: MapState, *pieces: str) -> Audience | None:
    """Who sees all of these pieces, for `Event.kept_for`. It is None if all the players' teams do."""
    if not state.fog.on:
        return None
    return audience_of(state, [team for team in state.teams if sight_of(state, team).pieces.issuperset(pieces)])


def audience_of(state: MapState, teams: list[MapTeam]) -> Audience | None:
    """The seats of these teams, or None if all the players' teams are among them."""
    if all(team in teams for team in state.players):
        return None
    return Audience(tuple(seat for team in teams for seat in team.seats))
