"""Setting a battle up, and putting cards on the table: at the start, and as reinforcements."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import cycle
from math import dist

import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry
from shapely.ops import nearest_points

from engine.confrontation import mapping, orders
from engine.confrontation.commands import Deploy, Place
from engine.confrontation.content import BASES, MOST_FIGURES, ArmyList, Ground, Outline, Scenario, Troop
from engine.confrontation.geometry import SLACK, Point, heading, onward, point_named, rounded
from engine.confrontation.ground import polygon
from engine.confrontation.options import Options
from engine.confrontation.paths import Field
from engine.confrontation.play import Play
from engine.confrontation.state import Army, Battle, Card, Figure
from engine.core.data import NAME_LIMIT
from engine.core.errors import Late, Refusal, require
from engine.core.viewer import inherited
from engine.core.words import numbered
from engine.core.workshop import Substitute

_ELBOW_ROOM = 0.5


def lay_out(scenario: Scenario, options: Options) -> Battle:
    require(scenario.armies[0].id != scenario.armies[1].id, "The two armies need different ids.")
    armies = tuple(Army(army.id, army.name, army.emblem, army.blurb, army.zone) for army in scenario.armies)
    battle = Battle(
        scenario.title, scenario.blurb, options, scenario.ground, armies, (), (), scenario.rounds, scenario.objectives,
        lead=armies[0].id, orders=tuple(orders.at_the_start(army.id) for army in armies),
        open_doors=tuple(n for n, wall in enumerate(scenario.ground.walls) if wall.door and wall.open),
    )  # fmt: skip
    for army in scenario.armies:
        battle = _muster(battle, army.id, army.troops)
    return battle


def _muster(battle: Battle, army_id: str, troops: Sequence[Troop]) -> Battle:
    for troop in troops:
        namesakes = sum(other.count for other in troops if other.profile.name == troop.profile.name)
        name = troop.name.strip() or troop.profile.name
        for count in troop.cards:
            taken = [card.name for card in battle.cards if card.army == army_id]
            own = numbered(name[: NAME_LIMIT - 3], taken, " ", first=2) if name in taken else name
            battle = enlist(battle, army_id, replace(troop, name=own, count=count), namesakes > 1)
    return battle


def troops_of(battle: Battle, army_id: str) -> tuple[Troop, ...]:
    """An army as it is now, made whole, but for scenery and hidden figures."""
    cards = [(c, [f for f in battle.figures if f.card == c.id and f.fate != "hidden"]) for c in battle.cards]
    return tuple(
        Troop(
            "" if card.name == on_it[0].name else card.name,
            replace(on_it[0].profile, name=on_it[0].name[:NAME_LIMIT]) if len(on_it) == 1 else on_it[0].profile,
            len(on_it),
            veiled=any(figure.veiled for figure in on_it),
        )
        for card, on_it in cards
        if on_it and card.army == army_id
    )


def recast(battle: Battle, scenario: Scenario) -> Scenario:
    def mustered(listed: ArmyList) -> ArmyList:
        places = cycle(troop.at for troop in listed.troops if not troop.profile.scenery)
        troops = [replace(troop, at=next(places)) for troop in troops_of(battle, listed.id)]
        return replace(listed, troops=(*troops, *(t for t in listed.troops if t.profile.scenery))) if troops else listed

    return replace(scenario, armies=tuple(map(mustered, scenario.armies)))


def reseated(battle: Battle, scenario: Scenario) -> Scenario:
    ids = inherited([army.id for army in scenario.armies], [army.id for army in battle.armies])
    return replace(scenario, armies=tuple(replace(army, id=ids[army.id]) for army in scenario.armies))


def substitute(play: Play, change: Substitute) -> None:
    """The scenario's scenery stays, and a card of the same name arrives as it would have."""
    battle, army, listed = play.state, play.state.army(change.seat), change.content
    going = [figure for figure in battle.figures if figure.army == army.id and figure.card and figure.fate != "hidden"]
    if battle.round or any(figure.fate not in ("placing", "coming") for figure in going):
        raise Late(f"{army.name} has begun to deploy.")
    old = {card.name: card for card in battle.cards if card.id in (figure.card for figure in going)}
    troops = tuple(
        replace(troop, arrives=old[name].arrives if (name := troop.name or troop.profile.name) in old else 0, at=None)
        for troop in listed.troops
    )
    listed = replace(listed, troops=troops, zone=army.zone)
    if why := mapping.why_unfit(listed) or mapping.why_no_room(battle.ground, listed):
        raise Refusal(why)
    require(listed.name != battle.other(army.id).name, f"{listed.name} is already in this battle.")
    figures = tuple(figure for figure in battle.figures if figure not in going)
    require(
        len(figures) + sum(t.count for t in troops) <= MOST_FIGURES, f"A battle holds at most {MOST_FIGURES} figures."
    )
    cards = tuple(card for card in battle.cards if any(figure.card == card.id for figure in figures))
    play.state = _muster(replace(battle, figures=figures, cards=cards), army.id, troops)
    play.update_army(army.id, name=listed.name, emblem=listed.emblem, blurb=listed.blurb)
    play.restamp()


def enlist(battle: Battle, army_id: str, troop: Troop, numbering: bool) -> Battle:
    """Adds a card and its figures, in a rank at the suggested place."""
    profile, army = troop.profile, battle.army(army_id)
    card = Card(numbered("card", [card.id for card in battle.cards]), troop.name, army_id, troop.arrives)
    facing = round(heading(_middle(army.zone), _middle(battle.other(army_id).zone)) / 45) * 45.0
    for n in range(troop.count):
        figure = Figure(
            id=numbered(profile.id, [figure.id for figure in battle.figures]),
            name=numbered(profile.name, [f.name for f in battle.figures], " ") if numbering else profile.name,
            army=army_id,
            card="" if profile.scenery else card.id,
            profile=profile,
            at=onward(troop.at or _middle(army.zone), facing % 180 - 90, n * (BASES[profile.size] + _ELBOW_ROOM)),
            facing=facing,
            fate="standing" if profile.scenery else "coming" if troop.arrives else "placing",
            structure=profile.structure,
            veiled=troop.veiled,
        )
        if figure.fate != "coming":
            figure = replace(figure, at=suggested_place(battle, figure))
        battle = replace(battle, figures=(*battle.figures, figure))
    return battle if profile.scenery else replace(battle, cards=(*battle.cards, card))


def suggested_place(battle: Battle, figure: Figure) -> Point:
    """The nearest free place in its zone, or out of it if the zone is full."""
    zone, field = battle.army(figure.army).zone, Field(battle, figure)
    place = (
        None
        if figure.profile.scenery
        else _in_its_zone(field, _open_part(battle.ground, zone, figure.radius))
        or _in_its_zone(field, _inset(zone, figure.radius))
    )
    place = place or next(field.nearest_free(figure.at), None)
    if place is None:
        raise Refusal(f"There is no room on the table for {figure.name}.")
    return place


def _in_its_zone(field: Field, area: BaseGeometry) -> Point | None:
    if area.is_empty:
        return None
    nearest = nearest_points(area, shapely.Point(field.mover.at))[0]
    left, top, right, bottom = area.bounds
    places = field.nearest_free(
        rounded((nearest.x, nearest.y)),
        lambda place: bool(shapely.intersects_xy(area, *place)),
        dist((left, top), (right, bottom)),
    )
    return next(places, None)


@lru_cache(maxsize=64)
def _open_part(ground: Ground, zone: Outline, radius: float) -> BaseGeometry:
    """Where in a zone a base can stand without being walled off from most of the table."""
    return _inset(zone, radius).intersection(_largest_room(ground))


@lru_cache(maxsize=16)
def _largest_room(ground: Ground) -> BaseGeometry:
    walls = shapely.buffer(
        [shapely.LineString([w.a, w.b]) for w in ground.walls if not w.door], _ELBOW_ROOM, quad_segs=1
    )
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
        raise Late(f"{figure.name} is not being deployed.")
    if place != figure.at:
        zone = battle.army(figure.army).zone
        require(_in_zone(zone, place, figure.radius), "A base must be deployed wholly inside its army’s zone.")
        check_room(Field(battle, figure), place)


def check_room(field: Field, place: Point) -> None:
    require(field.on_table(place), "A base must stay wholly on the table.")
    if obstacle := field.obstacle(place, place):
        raise Refusal(f"There is no room there: {obstacle.name} is in the way.")
    if touched := field.enemies_touching(place):
        raise Refusal(f"That touches {touched[0].name}. Only a charge, an engagement or a pursuit may end in contact.")


def place(play: Play, command: Place) -> None:
    facing = play[command.figure].facing if command.facing is None else command.facing % 360
    play.update(command.figure, at=point_named(command.to), facing=facing)


def check_deploy(battle: Battle, command: Deploy) -> None:
    waiting = [card.id for card in waiting_cards(battle, command.army)]
    if not waiting or (command.card and command.card not in waiting):
        raise Late("That has already been deployed.")
    # Showing all of them early gives away only one's own plan, so it need not wait.
    turn = not command.card or due(battle) == command.army
    require(turn, f"Cards are deployed in turn, and {battle.other(command.army).name} is next.")


def deploy(play: Play, command: Deploy) -> None:
    cards = [card for card in waiting_cards(play.state, command.army) if command.card in ("", card.id)]
    for figure in play.state.figures:
        if figure.fate == "placing" and figure.card in (card.id for card in cards):
            # The enemy may have deployed on the same spot meanwhile, where the zones meet.
            at = next(Field(play.state, figure).nearest_free(figure.at), figure.at)
            play.update(figure.id, fate="standing", at=at)
    play.tell_army("deployed", "deployment", command.army, cards=[card.name for card in cards])
    play.set(lead=play.state.other(command.army).id)


_shape = lru_cache(maxsize=64)(polygon)


def _middle(zone: Outline) -> Point:
    centre = _shape(zone).centroid
    return rounded((centre.x, centre.y))


def _in_zone(zone: Outline, place: Point, radius: float) -> bool:
    return bool(shapely.intersects_xy(_inset(zone, radius), *place))


@lru_cache(maxsize=256)
def _inset(zone: Outline, radius: float) -> BaseGeometry:
    return _shape(zone).buffer(SLACK - radius)
