"""Making tables: one from a floor plan, zones to start with, and whether an army fits in its zone."""

from functools import cache

import msgspec
import shapely

from engine.confrontation.model.content import (
    BASES,
    MAX_CARDS,
    MAX_LENGTH,
    MIN_LENGTH,
    ArmyList,
    Ground,
    Place,
    Wall,
)
from engine.confrontation.model.geometry import SLACK
from engine.confrontation.rules.ground import polygon
from engine.confrontation.rules.zones import Floor
from engine.core.content.drafts import Raw
from engine.core.content.floor_plans import Backdrop, Plan
from engine.core.errors import require
from engine.core.long_calls import long_call
from engine.core.words import counted

# Bases need this many times the square that each stands on, to be set down with room between them.
_SPREAD = 1.5


def summary(ground: Ground) -> str:
    doors = sum(wall.door for wall in ground.walls)
    things = (
        (len(ground.terrain), "piece of terrain", "pieces of terrain"),
        (len(ground.walls) - doors, "wall", ""),
        (doors, "door", ""),
    )
    return f"{ground.width:g} × {ground.depth:g} cm" + "".join(f", {counted(*each)}" for each in things if each[0])


def on_table(ground: Ground, place: Place) -> bool:
    return 0 <= place[0] <= ground.width and 0 <= place[1] <= ground.depth


def why_unfit(army: ArmyList) -> str:
    troops = [troop for troop in army.troops if not troop.profile.scenery]
    if (cards := sum(len(troop.cards) for troop in troops)) > MAX_CARDS:
        return f"An army fields at most {MAX_CARDS} cards, not {cards}."
    return "" if any(troop.count and not troop.arrives for troop in troops) else "Add a card that deploys at the start."


@long_call
def why_no_room(ground: Ground, army: ArmyList) -> str:
    if len(army.zone) < 3:
        return f"Draw a zone for {army.name}."
    zone = polygon(army.zone).buffer(0).intersection(shapely.box(0, 0, ground.width, ground.depth))
    solid = (polygon(piece.outline) for piece in ground.terrain if piece.blocks_movement)
    clear = zone.difference(shapely.union_all([piece for piece in solid if piece.intersects(zone)]))
    bases = [BASES[t.profile.size] for t in army.troops if not (t.profile.scenery or t.arrives) for _ in range(t.count)]
    if clear.area < _SPREAD * sum(base**2 for base in bases) or clear.buffer(SLACK - max(bases) / 2).is_empty:
        return f"The zone of {army.name} has too little clear ground for its figures. Draw it larger."
    return ""


def from_plan(plan: Plan, square: float) -> Ground:
    def scaled(point: tuple[float, float]) -> Place:
        return round(point[0] * square, 3), round(point[1] * square, 3)

    width, depth = scaled((plan.width, plan.height))
    require(
        min(width, depth) >= MIN_LENGTH and max(width, depth) <= MAX_LENGTH,
        f"That makes a table of {width:g} × {depth:g} cm. Each side must be from {MIN_LENGTH} to {MAX_LENGTH:,} cm, "
        "so give a square another length.",
    )
    walls = tuple(
        Wall(scaled(s.a), scaled(s.b), s.kind.endswith("door"), s.kind == "open door", s.kind == "window")
        for s in plan.segments
    )
    return Ground(
        width, depth, (), walls, Backdrop(plan.picture, 0, 0, width, depth) if plan.picture else None, plan.name
    )


def mend(scenario: Raw) -> None:
    bare = Ground(scenario["ground"]["width"], scenario["ground"]["depth"])
    # Finding it takes a while, and most edits need none.
    floor = cache(lambda: _floor(scenario))
    for n, army in enumerate(scenario["armies"]):
        if not (army["zone"] and all(on_table(bare, corner) for corner in army["zone"])):
            army["zone"] = list(map(list, floor().zone(n, _area_to_suggest(army))))
        for troop in (troop for troop in army["troops"] if troop["at"] and not on_table(bare, troop["at"])):
            troop["at"] = None
    for objective in (objective for objective in scenario["objectives"] if not on_table(bare, objective["at"])):
        objective["at"] = list(floor().middle())


def keep_to_floor(scenario: Raw) -> None:
    floor = _floor(scenario)
    zones_fit = all(floor.holds_zone(army["zone"]) for army in scenario["armies"])
    for army in scenario["armies"]:
        if not zones_fit:
            army["zone"] = []
        for troop in (troop for troop in army["troops"] if troop["at"] and not floor.holds(troop["at"])):
            troop["at"] = None
    for objective in (objective for objective in scenario["objectives"] if not floor.holds(objective["at"])):
        objective["at"] = list(floor.middle())


def _floor(scenario: Raw) -> Floor:
    ground = scenario["ground"]
    return Floor(Ground(ground["width"], ground["depth"], walls=msgspec.convert(ground["walls"], tuple[Wall, ...])))


def _area_to_suggest(army: Raw) -> float:
    """Twice the least, since bases pack badly against walls. A draft's values may still be wrong."""
    troops = [troop for troop in army["troops"] if isinstance(troop["count"], int)]
    return 2 * _SPREAD * sum(troop["count"] * BASES.get(troop["profile"]["size"], 0) ** 2 for troop in troops)
