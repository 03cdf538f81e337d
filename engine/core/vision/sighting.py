"""Without tiles: where on its path a moving piece first sights an enemy.

Shadows give the places at which an enemy may come into view, and a real look from each decides.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from math import atan2, ceil, cos, inf, pi, sin, tau
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.game.ui import Place
from engine.core.vision.shadows import Stretch, Way, ways_along
from engine.core.vision.sight import dark_reach, lit_ground, sight_of
from engine.core.vision.state import MapPiece, MapState
from engine.core.vision.viewpoints import field_at

# In cells: how far into a stretch the piece looks, so as to be clear of its edge.
_MARGIN = 0.1
# In radians. The sides of a base turn with the viewer, and are taken to stand still over this much.
_SWEEP = 0.15
_MAX_LOOKS = 48


class FirstSighting(NamedTuple):
    # Along the path.
    distance: float
    pieces: frozenset[str]


def first_sighting(state: MapState, piece: str, path: Sequence[Place]) -> FirstSighting | None:
    """The path begins where the piece stands."""
    if state.fog.setting.mode != "sight":
        return None
    mover = state.piece(piece)
    team = state.team(mover.team)
    seen = sight_of(state, team).pieces
    enemies = [other for other in state.pieces if other.active and other.id not in seen]
    if not team.gm:
        enemies = [each for each in enemies if state.layout.lattice.cell_at(each.at) not in state.fog.covered]
    others = tuple(other for other in state.pieces if other is not mover)
    for distance, place in islice(_places_to_look_from(state, mover, enemies, path), _MAX_LOOKS):
        in_sight = sight_of(replace(state, pieces=(*others, replace(mover, at=place))), team).pieces
        if sighted := in_sight.intersection(enemy.id for enemy in enemies):
            return FirstSighting(distance, sighted)
    return None


def _places_to_look_from(
    state: MapState, mover: MapPiece, enemies: list[MapPiece], path: Sequence[Place]
) -> Iterator[tuple[float, Place]]:
    """In order, each after its distance along the path."""
    if not enemies:
        return
    lattice, gone = state.layout.lattice, 0.0
    lit = lit_ground(state) if state.fog.setting.dark else lattice.everything()
    for way in (way for a, b in pairwise(path) for way in ways_along(state.layout, state.open_doors, a, b)):
        stretches: list[Stretch] = []
        for enemy in enemies:
            cell = lattice.cell_at(enemy.at)
            is_lit = bool(enemy.light) or cell in lit
            reach = inf if is_lit else dark_reach(mover, lattice) + enemy.radius
            stretches += _in_line_with_base(state, way, enemy, reach)
            # The mover's own light shows an enemy, perhaps to an ally, once it reaches that enemy's cell.
            if not is_lit and (part := way.within(lattice.centre(cell), mover.light)):
                stretches += (stretch for _, stretch in way.in_line_with([lattice.centre(cell)], part))
        for share in _shares(stretches, _MARGIN * lattice.cell / way.length):
            yield gone + share * way.length, way.place(share)
        gone += way.length


def _in_line_with_base(state: MapState, way: Way, enemy: MapPiece, reach: float) -> Iterator[Stretch]:
    """A base is seen by its middle or either side, but not by a side that pokes through a wall."""
    whole = way.within(enemy.at, reach)
    if whole is None:
        return
    (x, y), (first, last) = enemy.at, whole

    def bearing(share: float) -> float:
        from_x, from_y = way.place(share)
        return atan2(y - from_y, x - from_x)

    parts = max(1, ceil(abs((bearing(last) - bearing(first) + pi) % tau - pi) / _SWEEP))
    for start, end in pairwise(first + (last - first) * n / parts for n in range(parts + 1)):
        across = bearing((start + end) / 2) + pi / 2
        sides = [(x + r * cos(across), y + r * sin(across)) for r in (enemy.radius, -enemy.radius) if r]
        for point, stretch in way.in_line_with([enemy.at, *sides], (start, end)):
            if point == enemy.at or field_at(state.layout, state.open_doors, enemy.at).sees(point):
                yield stretch


def _shares(stretches: list[Stretch], margin: float) -> list[float]:
    """Just inside each stretch. A look that only grazes a corner may fail, so there is another further in."""
    shares: set[float] = set()
    for start, end in stretches:
        middle = (start + end) / 2
        shares.update((min(start + margin, middle), min(start + 5 * margin, middle), middle))
    return sorted(shares)
