"""Putting cards on the table: at the start, and as reinforcements."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from math import dist
from typing import Any

import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry
from shapely.ops import nearest_points

from engine.api import FogRefused, Late, Refusal, long_call, require, why_not
from engine.confrontation.messages.abilities import RefusedUse
from engine.confrontation.messages.preparation import RefusedPreparing
from engine.confrontation.messages.refusals import RefusedPlace
from engine.confrontation.model import events
from engine.confrontation.model.armies import Card
from engine.confrontation.model.commands import Deploy, PassDeployment, Place
from engine.confrontation.model.content import Ground, Outline
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import SLACK, Point, onward, point_named, rounded
from engine.confrontation.model.hooks import Permission
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import crews, traits
from engine.confrontation.rules.abilities import authority, scout
from engine.confrontation.rules.pathfinding.paths import Pathfinder
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.space import contact
from engine.confrontation.rules.space.ground import polygon

# Centimetres left between bases that are set down side by side.
BASE_GAP = 0.5
# A figure that comes back is placed this near to a friend.
RETURNING_REACH = 10
# How far ahead of cavalry the ground is left clear, where nobody has said where it stands.
_WAY_OUT = 15


def suggested_place(battle: Battle, figure: Figure) -> Point:
    """The nearest free place in its zone, or out of it if the zone is full."""
    zone, finder = battle.army(figure.army).zone, Pathfinder(battle, figure)
    place = None
    if figure.record.set_by or not figure.profile.scenery:
        place = _in_its_zone(finder, _open_part(battle.ground, zone, figure.shape.reach))
        place = place or _in_its_zone(finder, _inset(zone, figure.shape.half_length))
    place = place or next(finder.nearest_free(figure.at), None)
    if place is None:
        raise Refusal(RefusedPlace.table_full(figure.name))
    return place


def with_mounts_in_front(battle: Battle, figure_ids: Sequence[str]) -> Battle:
    """Of these figures, each on a long base that has no way out ahead is moved to the nearest place that has one."""
    figures = (figure for figure in map(battle.figure, figure_ids) if figure.fate == "placing")
    settled: list[Figure] = []
    for mount in [figure for figure in figures if figure.shape.half_length > figure.shape.half_width]:
        finder = Pathfinder(battle, mount, pushed=True)
        area = _open_part(battle.ground, battle.army(mount.army).zone, mount.shape.reach)
        place = _in_its_zone(finder, area, partial(_has_a_way_out, finder, settled))
        settled.append(replace(mount, at=place or mount.at))
        battle = battle.with_figure(settled[-1])
    return battle


def _has_a_way_out(finder: Pathfinder, others: list[Figure], place: Point) -> bool:
    """Nor would it stand in the way of these others."""
    there = replace(finder.mover, at=place)
    if any(there.footprint.passes_within(*_way_out(other), other.radius) for other in others):
        return False
    return not finder.obstacles.blocking(*_way_out(there))


def _way_out(figure: Figure) -> tuple[Point, Point]:
    return figure.at, onward(figure.at, figure.facing, _WAY_OUT)


def with_crew_beside(battle: Battle, machine: Figure) -> Battle:
    """Those of its crew that are being deployed follow it, as far as there is room."""
    for crewman in crews.crew_of(battle, machine):
        is_following = crewman.fate == machine.fate == "placing" and crews.machine_of(battle, crewman) == machine
        if is_following and not crews.is_beside(crewman, machine, crewman.at):
            finder, fits = Pathfinder(battle, crewman), partial(_is_crew_place, battle, crewman, machine)
            places = finder.nearest_free(
                crews.behind(crewman, machine), fits, 3 * (machine.shape.reach + crewman.radius)
            )
            battle = battle.with_figure(replace(crewman, at=next(places, crewman.at)))
    return battle


def _is_crew_place(battle: Battle, crewman: Figure, machine: Figure, place: Point) -> bool:
    return crews.is_beside(crewman, machine, place) and is_in_its_zone(battle, replace(crewman, at=place))


def place_beside_friends(battle: Battle, figure: Figure) -> Point | None:
    finder = Pathfinder(battle, figure)
    for friend in battle.fighters(figure.army):
        places = finder.nearest_free(friend.at, partial(_is_near_a_friend, battle, figure), RETURNING_REACH)
        if found := next(places, None):
            return found
    return None


def _is_near_a_friend(battle: Battle, figure: Figure, place: Point) -> bool:
    there = replace(figure, at=place)
    return any(contact.within(there, friend, RETURNING_REACH) for friend in battle.fighters(figure.army))


def _in_its_zone(
    finder: Pathfinder, area: BaseGeometry, allowed: Callable[[Point], bool] = lambda _: True
) -> Point | None:
    if area.is_empty:
        return None
    nearest = nearest_points(area, shapely.Point(finder.mover.at))[0]
    left, top, right, bottom = area.bounds
    places = finder.nearest_free(
        rounded((nearest.x, nearest.y)),
        lambda place: bool(shapely.intersects_xy(area, *place)) and allowed(place),
        dist((left, top), (right, bottom)),
    )
    return next(places, None)


@lru_cache(maxsize=64)
@long_call
def _open_part(ground: Ground, zone: Outline, radius: float) -> BaseGeometry:
    """Where in a zone a base can stand without being walled off from most of the table."""
    return _inset(zone, radius).intersection(_largest_room(ground))


@lru_cache(maxsize=16)
def _largest_room(ground: Ground) -> BaseGeometry:
    lines = [(wall.a, wall.b) for wall in ground.walls if not wall.door]
    walls: Any = shapely.buffer(shapely.linestrings(lines), BASE_GAP, quad_segs=1) if lines else []
    rooms = shapely.get_parts(shapely.box(0, 0, ground.width, ground.depth).difference(shapely.union_all(walls)))
    largest: BaseGeometry = max(rooms, key=lambda room: room.area, default=shapely.Polygon())
    return largest


def waiting_cards(battle: Battle, army_id: str) -> list[Card]:
    placing = {figure.card for figure in battle.figures if figure.fate == "placing"}
    return [card for card in battle.cards if card.army == army_id and card.id in placing]


def due(battle: Battle) -> str:
    """The army that is to put a card down, if there is one."""
    armies = sorted(battle.armies, key=lambda army: army.id != battle.lead)
    return next((army.id for army in armies if waiting_cards(battle, army.id)), "")


def check_place(battle: Battle, command: Place) -> None:
    figure, place = battle.figure(command.figure), point_named(command.to)
    if figure.fate != "placing":
        raise Late(RefusedPlace.not_deploying(figure.name))
    there = replace(figure, at=place, facing=figure.facing if command.facing is None else command.facing % 360)
    if there == figure:
        return
    if battle.share and (battle.defender or not is_in_its_zone(battle, there)):
        require(battle.share.knows(place), FogRefused.unseen_ground)
    if figure.record.returning:
        require(_is_near_a_friend(battle, figure, place), RefusedUse.far_from_friends(RETURNING_REACH))
    else:
        _check_area(battle, there, place)
    check_room(Pathfinder(battle, there), place)


def deploys_anywhere(battle: Battle, figure: Figure) -> bool:
    return not battle.round and bool(traits.of(battle, figure).grants(Permission.DEPLOY_ANYWHERE))


def is_in_its_zone(battle: Battle, figure: Figure) -> bool:
    return _in_zone(battle.army(figure.army).zone, figure)


def _check_area(battle: Battle, figure: Figure, place: Point) -> None:
    there = replace(figure, at=place)
    if not is_in_its_zone(battle, there):
        require(deploys_anywhere(battle, figure), RefusedPlace.outside_zone)
        for enemy in battle.fighters(battle.other(figure.army).id):
            require(there.gap(enemy) >= scout.GAP - SLACK, RefusedPreparing.too_near(scout.GAP, enemy.name))


def _final_place(battle: Battle, figure: Figure) -> Point:
    """The enemy may meanwhile have deployed on the same spot, where the zones meet, or too near to a Scout."""
    places = Pathfinder(battle, figure).nearest_free(figure.at)
    if deploys_anywhere(battle, figure):
        places = (place for place in places if not why_not(_check_area, battle, figure, place))
    return next(places, figure.at)


def check_room(finder: Pathfinder, place: Point) -> None:
    require(finder.on_table(place), RefusedPlace.off_table)
    if obstacle := finder.under(place):
        raise Refusal(RefusedPlace.in_the_way(obstacle.name))
    if touched := finder.enemies_touching(place):
        raise Refusal(RefusedPlace.touches(touched[0].name))


def place(play: Play, command: Place) -> None:
    facing = play[command.figure].facing if command.facing is None else command.facing % 360
    play.update(command.figure, at=point_named(command.to), facing=facing)
    play.state = with_crew_beside(play.state, play[command.figure])


def check_deploy(battle: Battle, command: Deploy) -> None:
    waiting = [card.id for card in waiting_cards(battle, command.army)]
    if not waiting or (command.card and command.card not in waiting):
        raise Late(RefusedPlace.already_deployed)
    # Showing all of them early gives away only one's own plan, so it need not wait.
    turn = not command.card or due(battle) == command.army
    require(turn, RefusedPlace.out_of_turn(battle.other(command.army).name))
    require(not battle.contested, RefusedUse.awaiting_authority)
    if command.keep_lead:
        require(command.card and len(waiting) > 1 and may_use_authority(battle, command.army), RefusedUse.no_authority)


def may_use_authority(battle: Battle, army_id: str) -> bool:
    enemy_waits = waiting_cards(battle, battle.other(army_id).id)
    is_due = battle.stage == "deploy" and due(battle) == army_id and not battle.contested
    return bool(is_due and enemy_waits and authority.holder(battle, army_id))


def check_pass(battle: Battle, command: PassDeployment) -> None:
    require(may_use_authority(battle, command.army), RefusedUse.no_authority)


def pass_turn(play: Play, command: PassDeployment) -> None:
    authority.use(play, command.army, "pass")


def deploy(play: Play, command: Deploy) -> None:
    cards = [card for card in waiting_cards(play.state, command.army) if command.card in ("", card.id)]
    for figure in play.state.figures:
        if figure.fate == "placing" and figure.card in (card.id for card in cards):
            at = _final_place(play.state, figure)
            play.update(figure.id, fate="standing", at=at, record=replace(figure.record, returning=False))
    play.log(events.Deployed(play.state.army(command.army).name, tuple(card.name for card in cards)))
    if command.keep_lead:
        authority.use(play, command.army, "keep")
    else:
        play.set(lead=play.state.other(command.army).id, spent_authority=())


_shape = lru_cache(maxsize=64)(polygon)


def middle(zone: Outline) -> Point:
    centre = _shape(zone).centroid
    return rounded((centre.x, centre.y))


def _in_zone(zone: Outline, figure: Figure) -> bool:
    if figure.square:
        return bool(_shape(zone).covers(shapely.Polygon(figure.footprint.outline(2 * SLACK))))
    return bool(shapely.intersects_xy(_inset(zone, figure.radius), *figure.at))


@lru_cache(maxsize=256)
def _inset(zone: Outline, radius: float) -> BaseGeometry:
    return _shape(zone).buffer(SLACK - radius)
