"""Making a battlefield from a floor plan, and keeping a scenario's zones and places on it."""

from functools import cache

import msgspec
from msgspec.structs import replace

from engine.api import Backdrop, FogSetting, Plan, Raw, Words, _, joined, n_, require
from engine.confrontation.editor.zones import Floor
from engine.confrontation.model.bases import ROUND_BASES
from engine.confrontation.model.content import (
    MAX_LENGTH,
    MIN_LENGTH,
    Ground,
    Position,
    Wall,
)
from engine.confrontation.rules import army_lists

# The limit counts for each fight, and the battle ends with a fight that reaches it.
_ROUNDS_TO_EXPLORE = 30


def summary(ground: Ground) -> Words:
    pieces, doors = len(ground.terrain), sum(wall.door for wall in ground.walls)
    walls = len(ground.walls) - doors
    parts = (
        _("{width} × {depth} cm", width=ground.width, depth=ground.depth),
        n_("{n} piece of terrain", "{n} pieces of terrain", pieces) if pieces else "",
        n_("{n} wall", "{n} walls", walls) if walls else "",
        n_("{n} door", "{n} doors", doors) if doors else "",
    )
    return joined(", ", parts)


def on_table(ground: Ground, place: Position) -> bool:
    return 0 <= place[0] <= ground.width and 0 <= place[1] <= ground.depth


def from_plan(plan: Plan, square: float) -> Ground:
    def scaled(point: tuple[float, float]) -> Position:
        return round(point[0] * square, 3), round(point[1] * square, 3)

    width, depth = scaled((plan.width, plan.height))
    require(
        min(width, depth) >= MIN_LENGTH and max(width, depth) <= MAX_LENGTH,
        _(
            "That makes a table of {width} × {depth} cm. Each side must be from {least} to {most} cm, "
            "so give a square another length.",
            width=width,
            depth=depth,
            least=MIN_LENGTH,
            most=f"{MAX_LENGTH:,}",
        ),
    )
    walls = tuple(
        Wall(scaled(s.a), scaled(s.b), s.kind.endswith("door"), s.kind == "open door", s.kind == "window")
        for s in plan.segments
    )
    backdrop = Backdrop(plan.picture, 0, 0, width, depth) if plan.picture else None
    lights = tuple(
        replace(light, at=scaled(light.at), range=min(round(light.range * square, 3), MAX_LENGTH))
        for light in plan.lights
    )
    fog = FogSetting("sight", plan.dark, explores=True) if walls else None
    return Ground(width, depth, (), walls, backdrop, plan.name, lights, fog)


def mend(scenario: Raw) -> None:
    if suggested := scenario["ground"].get("fog"):
        scenario["fog"], scenario["ground"]["fog"] = suggested, None
        scenario["rounds"] = _ROUNDS_TO_EXPLORE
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
    return (
        2
        * army_lists.ROOM_FOR_A_BASE
        * sum(troop["count"] * ROUND_BASES.get(troop["profile"]["size"], 0) ** 2 for troop in troops)
    )
