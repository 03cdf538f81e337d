"""Keeps a draft's zones, starts and tiles to hold on its map, and suggests a zone for a clan that has none."""

from heapq import nsmallest
from math import dist

from engine.api import CellStep, FloorLayout, Raw, find_floor
from engine.tactics.model.content import UNPLACED
from engine.tactics.model.grid import IMPASSABLE, Edge, Tile

_USUAL_SIZE = 12
_SPARE_TILES = 2
# Where the zones of the first to the fourth clan are suggested, as shares of the floor, and how they face.
_PLACES = (((0.1, 0.5), "east"), ((0.9, 0.5), "west"), ((0.5, 0.1), "south"), ((0.5, 0.9), "north"))


def mend(scenario: Raw) -> None:
    _keep_to(scenario, _passable(scenario["grid"]))
    clans = scenario["clans"]
    if all(clan["zone"] for clan in clans):
        return
    floor = _floor(scenario["grid"])
    if not floor:
        return
    largest = len(floor) // (len(clans) + 1)
    for clan, (shares, facing) in zip(clans, _PLACES, strict=False):
        if not clan["zone"]:
            free = floor - {tuple(tile) for other in clans for tile in other["zone"]}
            size = min(largest, max(_USUAL_SIZE, max(len(clan["units"]), clan["places"]) + _SPARE_TILES))
            ally = next((other for other in clans if other["zone"] and other["team"] == clan["team"]), None)
            zone = _nearest(free, ally["zone"][0] if ally else _point_in(floor, shares), size)
            clan |= {"zone": list(map(list, zone)), "facing": ally["facing"] if ally else facing}


def keep_to_floor(scenario: Raw) -> None:
    """If any zone lies outside the walls, all are dropped, so that `mend` spreads them out afresh."""
    floor = _floor(scenario["grid"])
    if not all(tuple(tile) in floor for clan in scenario["clans"] for tile in clan["zone"]):
        for clan in scenario["clans"]:
            clan["zone"] = []
    _keep_to(scenario, floor)


def _keep_to(scenario: Raw, tiles: set[Tile]) -> None:
    for clan in scenario["clans"]:
        clan["zone"] = [tile for tile in clan["zone"] if tuple(tile) in tiles]
        for unit in clan["units"]:
            if tuple(unit["start"]) not in tiles:
                unit["start"] = list(UNPLACED)
    if hold := scenario["hold"]:
        hold["tiles"] = [tile for tile in hold["tiles"] if tuple(tile) in tiles]


def _passable(grid: Raw) -> set[Tile]:
    return {(x, y) for y, row in enumerate(grid["kinds"]) for x, kind in enumerate(row) if kind != IMPASSABLE}


def _floor(grid: Raw) -> set[Tile]:
    def steps(edges: list[Raw]) -> set[CellStep]:
        return {Edge(edge["x"], edge["y"], edge["side"]).tiles for edge in edges}

    return find_floor(FloorLayout(_passable(grid), steps(grid["walls"] + grid["windows"]), steps(grid["doors"])))


def _point_in(floor: set[Tile], shares: tuple[float, float]) -> tuple[float, float]:
    columns, rows = {x for x, _y in floor}, {y for _x, y in floor}
    west, north = min(columns), min(rows)
    return west + shares[0] * (max(columns) - west), north + shares[1] * (max(rows) - north)


def _nearest(tiles: set[Tile], point: tuple[float, float], count: int) -> list[Tile]:
    return nsmallest(count, tiles, key=lambda tile: (dist(tile, point), tile))
