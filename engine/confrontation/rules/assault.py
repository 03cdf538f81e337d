"""Charging, engaging and pursuing into contact, and the Force of a charge."""

from functools import lru_cache
from itertools import islice
from math import dist, inf

from msgspec.structs import replace

from engine.confrontation.model.commands import Assault
from engine.confrontation.model.content import Size
from engine.confrontation.model.geometry import SLACK, Point, cm, crossings, heading, onward, point_named
from engine.confrontation.model.state import Battle, Figure
from engine.confrontation.rules import contact, fear, hiding, movement, pursuit, rout, sight
from engine.confrontation.rules.ground import survey
from engine.confrontation.rules.paths import Field, Path
from engine.confrontation.rules.play import Play
from engine.core.errors import Refusal, require

FORCE: dict[Size, int] = {"small": 1, "medium": 1, "large": 2, "enormous": 3, "colossal": 4, "gigantic": 5}
_STEP_ROUND_THE_TARGET = 20
_MAX_SPOTS_TRIED = 4


def charging_force(figure: Figure) -> int:
    return FORCE[figure.profile.size] + figure.has("brutal")


def standing_force(figure: Figure) -> int:
    return FORCE[figure.profile.size] + figure.has("hard-boiled")


def force_so_far(battle: Battle, target: Figure) -> int:
    return sum(force for charged, force in (battle.turn.charges if battle.turn else ()) if charged == target.id)


def staggers(battle: Battle, charger: Figure, target: Figure) -> bool:
    return charger.has("ruthless") or force_so_far(battle, target) + charging_force(charger) >= standing_force(target)


def plan(battle: Battle, command: Assault) -> Path:
    """The way into contact, to the free spot nearest the one wanted. It may be too long."""
    figure, target = battle.figure(command.figure), battle.figure(command.target)
    require(target in battle.enemies(figure), "Only an enemy on the table can be assaulted.")
    if command.how == "pursue" and contact.touch(battle, figure, target):
        return (figure.at,)
    _check_room_round(battle, figure, target)
    # A side that was pointed at is kept to, even when another would be in reach.
    near = (
        None
        if command.to
        else way_in(battle, figure, target, movement.limit(battle, figure, command.how), "", command.via)
    )
    if path := near or way_in(battle, figure, target, inf, command.to, command.via):
        return path
    raise Refusal(f"No way into contact with {target.name} was found. If there is one, add a waypoint.")


# A charge and an engagement go the same way, and each is offered, checked, forecast and drawn.
@lru_cache(maxsize=256)
def way_in(battle: Battle, figure: Figure, target: Figure, most: float, side: str, via: tuple[str, ...]) -> Path | None:
    field, wanted = Field(battle, figure), point_named(side or via[-1]) if side or via else figure.at
    near = (spot for spot in _spots(battle, figure, target, wanted) if dist(spot, figure.at) <= most + SLACK)
    spots = islice((spot for spot in near if field.fits(spot) and uncrowded(battle, field, spot)), _MAX_SPOTS_TRIED)
    paths = (movement.way_through(field, via, spot, most) for spot in spots)
    return next((path for path in paths if path and field.cost(path) <= most + SLACK), None)


def check(battle: Battle, command: Assault) -> None:
    figure, target = battle.figure(command.figure), battle.figure(command.target)
    movement.check_able(battle, figure, command.how)
    if command.how == "pursue" and not contact.touch(battle, figure, target):
        pursuit.check_free_to_move(battle, figure)
    path = plan(battle, command)
    if command.how == "charge":
        sight.check_sight(battle, figure, target)
    movement.check_length(battle, Field(battle, figure), path, command.how)


def met(battle: Battle, figure: Figure, path: Path) -> list[Figure]:
    """The enemies that this assault brings it against."""
    touched = Field(battle, figure).enemies_touching(path[-1])
    return [enemy for enemy in touched if not contact.touch(battle, figure, enemy)]


def assault(play: Play, command: Assault) -> None:
    battle, figure, target = play.state, play[command.figure], play[command.target]
    field, path, most = Field(battle, figure), plan(battle, command), movement.limit(battle, figure, command.how)
    play.did(figure.id, command.how)
    rule = "pursuit" if command.how == "pursue" else command.how
    told = {"how": command.how, "target": target.name}
    if field.cost(path) > most + SLACK:
        short = field.follow(path, most)
        hiding.carry(play, figure, short, heading(short[-1], target.at))
        play.tell("fell_short", rule, figure.id, cm=cm(field.cost(path)), most=f"{most:g}", **told)
        return
    play.tell("assault", rule, figure.id, cm=cm(field.cost(path)), **told)
    assaulted = met(battle, figure, path)
    if not fear.stands(play, figure.id, assaulted):
        return
    if hiding.carry(play, figure, path, heading(path[-1], target.at)) != path:
        return
    for enemy in assaulted:
        fear.stands(play, enemy.id, [figure])
        if play[enemy.id].routed and not contact.opponents(battle, enemy):
            rout.flee(play, enemy.id, play[figure.id])
    if play[target.id].standing and contact.touch(play.state, play[figure.id], play[target.id]):
        if command.how == "charge":
            _bear_down(play, figure, play[target.id])
        elif command.how == "pursue":
            pursuit.join_combat(play, figure, target)


def _bear_down(play: Play, charger: Figure, target: Figure) -> None:
    battle = play.state
    assert battle.turn is not None
    play.set(turn=replace(battle.turn, charges=(*battle.turn.charges, (target.id, charging_force(charger)))))
    if not (target.reeling or target.profile.scenery):
        play.update(target.id, reeling=staggers(battle, charger, target))
        forces = {"force": force_so_far(play.state, target), "against": standing_force(target)}
        play.tell("force", "force", target.id, reels=play[target.id].reeling, **forces)


def _check_room_round(battle: Battle, figure: Figure, target: Figure) -> None:
    most = contact.room_round(target)
    others = [other for other in contact.touching(battle, target) if other.id != figure.id]
    require(len(others) < most, f"{target.name} already touches {most} enemies, the most that its base allows.")


def uncrowded(battle: Battle, field: Field, spot: Point) -> bool:
    touched = field.enemies_touching(spot)
    return len(touched) <= contact.room_round(field.mover) and all(
        sum(other.id != field.mover.id for other in contact.touching(battle, enemy)) < contact.room_round(enemy)
        for enemy in touched
    )


def _spots(battle: Battle, figure: Figure, target: Figure, wanted: Point) -> list[Point]:
    """Places that touch the target, nearest to `wanted` first. Those that also touch a neighbour are among them."""
    reach, angle = figure.radius + target.radius, heading(target.at, wanted)
    spots = [onward(target.at, angle + turn, reach) for turn in range(0, 360, _STEP_ROUND_THE_TARGET)]
    for other in battle.standing():
        if other.id not in (figure.id, target.id):
            spots += crossings(target.at, reach, other.at, figure.radius + other.radius)
    walls = survey(battle).walls
    return sorted((spot for spot in spots if not walls.near(spot, target.at)), key=lambda spot: dist(spot, wanted))
