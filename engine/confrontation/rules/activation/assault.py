"""Charging, engaging and pursuing into contact, and the Force of a charge."""

from functools import lru_cache
from itertools import islice
from math import dist, inf

from msgspec.structs import replace

from engine.api import OMITTED, Refusal, Words, event, require
from engine.confrontation.messages.refusals import RefusedMove
from engine.confrontation.messages.shooting import RefusedFire
from engine.confrontation.model import events
from engine.confrontation.model.commands import Approach, Assault, Pace
from engine.confrontation.model.content import FORCE
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import SLACK, cm, heading, point_named, turn_between
from engine.confrontation.model.hooks import Moment, Permission, Value
from engine.confrontation.model.state import Battle
from engine.confrontation.model.usage import Condition
from engine.confrontation.rules import choices, targeting, traits
from engine.confrontation.rules.abilities import triggers
from engine.confrontation.rules.activation import impact, movement, shooting, shots
from engine.confrontation.rules.combat import pursuit
from engine.confrontation.rules.concealment import hiding
from engine.confrontation.rules.morale import fear, rout
from engine.confrontation.rules.pathfinding import mobility, steering, turning
from engine.confrontation.rules.pathfinding.paths import Path, Pathfinder
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.space import contact, slots, spots

_MAX_SPOTS_TRIED = 4
_DIVE = Condition("diving")


def charging_force(battle: Battle, figure: Figure) -> int:
    return traits.of(battle, figure).value(Value.CHARGING_FORCE, FORCE[figure.profile.size])


def standing_force(battle: Battle, figure: Figure) -> int:
    return traits.of(battle, figure).value(Value.STANDING_FORCE, FORCE[figure.profile.size])


def force_so_far(battle: Battle, target: Figure) -> int:
    return sum(force for charged, force in (battle.turn.charges if battle.turn else ()) if charged == target.id)


def compares_forces(battle: Battle, target: Figure) -> bool:
    """Whether a charge at it has its Force weighed at all."""
    return not target.profile.scenery and traits.may(battle, target, Permission.COMPARE_FORCES)


def staggers(battle: Battle, charger: Figure, target: Figure) -> bool:
    """This charge would give its target the charge penalty."""
    if spared_by(battle, charger, target):
        return False
    if forced_by(battle, charger, target):
        return True
    return force_so_far(battle, target) + charging_force(battle, charger) >= standing_force(battle, target)


def forced_by(battle: Battle, charger: Figure, target: Figure) -> Words:
    """The name of the trait that gives the charge penalty whatever the Forces, if one does."""
    held = traits.against(battle, charger, target).grants(Permission.CHARGE_RUTHLESSLY)
    return held.name if held else ""


def spared_by(battle: Battle, charger: Figure, target: Figure) -> Words:
    """The name of the trait that rules out the charge penalty, if one does."""
    held = traits.against(battle, target, charger).forbids(Permission.TAKE_CHARGE_PENALTY)
    held = held or traits.of(battle, charger).forbids(Permission.GIVE_CHARGE_PENALTY)
    return held.name if held else ""


def needs_sight(battle: Battle, figure: Figure, how: Approach) -> bool:
    return how == "charge" and not traits.of(battle, figure).grants(Permission.CHARGE_UNSEEN)


def having_assaulted(figure: Figure, how: Approach, target: Figure) -> Figure:
    """For looking ahead, since a trait may depend on its having moved or charged."""
    record = replace(figure.record, charged=target.id) if how == "charge" else figure.record
    dive = (_DIVE,) if dives(figure, how, target) else ()
    return replace(figure, deeds=(*figure.deeds, how), record=record, conditions=(*figure.conditions, *dive))


def dives(figure: Figure, how: Approach, target: Figure) -> bool:
    return how == "charge" and figure.altitude > target.altitude


def plan(battle: Battle, command: Assault) -> Path:
    """The way into contact, to the free spot nearest the one wanted. It may be too long."""
    figure, target = battle.figure(command.figure), battle.figure(command.target)
    require(target in battle.enemies(figure), RefusedMove.not_an_enemy)
    if command.how == "pursue" and contact.touch(battle, figure, target):
        return (figure.at,)
    movement.check_altitude(battle, figure, command.how, target.altitude)
    _check_room_round(battle, figure, target)
    # A side that was pointed at is kept to, even when another would be in reach.
    most = movement.limit(battle, figure, command.how, target.altitude)
    near = None if command.to else way_in(battle, figure, target, most, "", command.via)
    if path := near or way_in(battle, figure, target, inf, command.to, command.via):
        return path
    if mobility.of(battle, figure).forward_only:
        raise Refusal(RefusedMove.way_ahead_blocked(figure.name))
    raise Refusal(RefusedMove.no_way_in(target.name))


# A charge and an engagement go the same way, and each is offered, checked, forecast and drawn.
@lru_cache(maxsize=256)
def way_in(battle: Battle, figure: Figure, target: Figure, most: float, side: str, via: tuple[str, ...]) -> Path | None:
    finder = Pathfinder(battle, figure, altitude=target.altitude)
    wanted = point_named(side or via[-1]) if side or via else figure.at
    near = (spot for spot in spots.around(battle, figure, target, wanted) if dist(spot, figure.at) <= most + SLACK)
    arrivals = (spots.arrived(figure, target, spot) for spot in near)
    free = (there for there in arrivals if finder.fits(there.at, there.facing) and contact.has_slots(battle, there))
    paths = (_way_to_spot(finder, via, there, most) for there in islice(free, _MAX_SPOTS_TRIED))
    return next((path for path in paths if path and finder.cost(path) <= most + SLACK), None)


def _way_to_spot(finder: Pathfinder, via: tuple[str, ...], there: Figure, most: float) -> Path | None:
    """One that moves only forward lines up with a target that its base would have run into."""
    if via or not finder.mobility.forward_only:
        return movement.way_through(finder, via, there.at, most)
    steered = finder.direct(there.at)
    is_head_on = abs(turn_between(finder.heading_along(steered), there.facing)) <= steering.MAX_TURN + 1
    if not is_head_on or dist(steered[-1], there.at) > there.radius + slots.SLOT / 2:
        return None
    path = (*(steered[:-1] or steered), there.at)
    return path if finder.is_clear(path) else None


def as_declared(battle: Battle, command: Assault) -> Battle:
    """With the abilities that the command names."""
    if not command.uses:
        return battle
    require(command.how != "pursue", RefusedFire.not_in_a_pursuit)
    return battle.with_figure(choices.with_uses(battle, battle.figure(command.figure), Moment.ASSAULTING, command.uses))


def check(battle: Battle, command: Assault) -> None:
    battle = as_declared(battle, command)
    figure, target = battle.figure(command.figure), battle.figure(command.target)
    movement.check_able(battle, figure, command.how)
    if command.how == "pursue" and not contact.touch(battle, figure, target):
        pursuit.check_free_to_move(battle, figure)
    path = plan(battle, command)
    targeting.check_open(battle, figure, target)
    if needs_sight(battle, figure, command.how):
        targeting.check_perceived(battle, figure, target)
    if command.how != "pursue" and shooting.fires_assaulting(battle, figure):
        shooting.check_assault_shot(battle, figure, target)
    movement.check_length(battle, movement.finder_for(battle, command), path, command.how)


def arrived(battle: Battle, figure: Figure, target: Figure, path: Path) -> Figure:
    """As it stands at the end of its way in."""
    if path[-1] == figure.at and contact.touch(battle, figure, target):
        return replace(figure, facing=turning.keeping_contact(battle, figure, heading(figure.at, target.at)))
    return spots.arrived(figure, target, path[-1])


def met(battle: Battle, figure: Figure, there: Figure) -> list[Figure]:
    """The enemies that it comes against, by going there."""
    return [enemy for enemy in contact.touching(battle, there) if not contact.touch(battle, figure, enemy)]


def assault(play: Play, command: Assault) -> None:
    choices.take_uses(play, command.figure, Moment.ASSAULTING, command.uses)
    _go_in(play, command)
    choices.end(play, [command.figure], "action")


def _go_in(play: Play, command: Assault) -> None:
    battle, figure, target, how = play.state, play[command.figure], play[command.target], command.how
    known = as_declared(play.plans_on, command) if play.plans_on else battle
    finder, path = movement.finder_for(battle, command), plan(known, command)
    most = movement.limit(battle, figure, how, target.altitude)
    if play.plans_on and path[1:] and _is_stopped(play, finder, path, command, most):
        return
    movement.resume(play, figure.id)
    # It has not dived until it gets there.
    play.put(replace(having_assaulted(play[figure.id], how, target), conditions=figure.conditions))
    rule, length = "pursuit" if how == "pursue" else how, finder.cost(path)
    if length > most + SLACK:
        short = finder.follow(path, most)
        hiding.carry(play, figure, short, heading(short[-1], target.at), finder)
        play.log(event(events.FellShort(figure.name, how, target.name, cm(length), f"{most:g}"), rule=rule))
        return
    play.log(event(events.Assaulted(figure.name, how, target.name, cm(length)), rule=rule))
    there = arrived(battle, figure, target, path)
    assaulted = met(battle, figure, there)
    if not fear.stands(play, figure.id, assaulted):
        return
    if how != "pursue" and shooting.fires_assaulting(battle, figure):
        shots.fire_assaulting(play, play[figure.id], target)
        if not play[target.id].standing:
            # It has yet to move, and so may pick another.
            play.update(figure.id, deeds=(*figure.deeds, "fire"), record=figure.record)
            return
    if hiding.carry(play, figure, path, there.facing, finder, exactly=True) != path or not play[figure.id].standing:
        return
    if dives(figure, how, target):
        play.give_condition(figure.id, _DIVE)
    impact.strike(play, play[figure.id], path)
    for enemy in (enemy for enemy in assaulted if play[enemy.id].standing):
        fear.stands(play, enemy.id, [play[figure.id]])
        if rout.must_flee(battle, play[enemy.id]) and not contact.opponents(battle, enemy):
            rout.flee(play, enemy.id, play[figure.id])
    if play[target.id].standing and contact.touch(play.state, play[figure.id], play[target.id]):
        if how == "charge":
            _compare_forces(play, play[figure.id], play[target.id])
            triggers.after_charge(play, play[figure.id], play[target.id])
        elif how == "pursue":
            pursuit.join_combat(play, figure, target)


def _is_stopped(play: Play, finder: Pathfinder, path: Path, command: Assault, most: float) -> bool:
    """Under fog, it may get only part of the way. It then keeps the rest of its move."""
    figure, target, is_in_reach = finder.mover, play[command.target], finder.cost(path) <= most + SLACK
    facing = arrived(play.state, figure, target, path).facing
    wanted = path if is_in_reach else finder.follow(path, most)
    part = movement.until_stopped(play, finder, wanted, facing, assaulting=is_in_reach)
    if part == wanted:
        return False
    length = finder.cost(hiding.carry(play, figure, part, heading(part[-1], target.at), finder))
    pace: Pace = "pursue" if command.how == "pursue" else "run"
    movement.record_move(play, figure, pace, length, is_stopped=True)
    play.log(event(events.Moved(figure.name, pace, cm(length), short=True), rule="fog"))
    return True


def _compare_forces(play: Play, charger: Figure, target: Figure) -> None:
    battle = play.state
    assert battle.turn is not None
    # One that cannot give the penalty does not help its friends to give it either.
    if traits.may(battle, charger, Permission.GIVE_CHARGE_PENALTY):
        charge = (target.id, charging_force(battle, charger))
        play.set(turn=replace(battle.turn, charges=(*battle.turn.charges, charge)))
    if not compares_forces(battle, target):
        return
    reels = staggers(battle, charger, target)
    play.update(target.id, reeling=target.reeling or reels)
    force, against = force_so_far(battle, target) + charging_force(battle, charger), standing_force(battle, target)
    spared, forced = spared_by(battle, charger, target), forced_by(battle, charger, target)
    play.log(events.ForcesCompared(target.name, reels, force, against, spared or OMITTED, forced or OMITTED))


def _check_room_round(battle: Battle, figure: Figure, target: Figure) -> None:
    others = [other for other in contact.touching(battle, target) if other.id != figure.id]
    if slots.is_full(target, others):
        raise Refusal(
            RefusedMove.no_slot(target.name) if target.square else RefusedMove.surrounded(target.name, len(others))
        )
