"""How the bot uses Scouts and Infiltration before the first round, and what it makes of mines after."""

from collections.abc import Sequence
from math import dist

import shapely
from msgspec.structs import replace

from engine.api import Command, Offer, why_not
from engine.confrontation.bot import valuation
from engine.confrontation.model import commands
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import Point, between, heading, name_of, onward, point_named
from engine.confrontation.model.state import Battle, Mine
from engine.confrontation.rules import deployment, dispatch, mines
from engine.confrontation.rules.abilities import scout
from engine.confrontation.rules.activation import assault, movement
from engine.confrontation.rules.preparation import infiltration
from engine.confrontation.rules.space.ground import polygon

# With no objective to hold, a Scout deploys this far from the enemy's zone: past an ordinary charge.
_STANDOFF = 24
_SHARES = (1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3)
_SWERVES = (35, -35, 70, -70)


def before_the_battle(battle: Battle, offers: Sequence[Offer]) -> Command | None:
    for offer in offers if not battle.round else ():
        tries: list[commands.Stamped] = []
        if isinstance(command := offer.command, commands.Place | commands.Infiltrate):
            places = _scouting if isinstance(command, commands.Place) else _infiltrating
            tries = [replace(command, to=name_of(place)) for place in places(battle, battle.figure(command.figure))]
        if found := next((each for each in tries if not why_not(dispatch.check, battle, each)), None):
            return found
    return None


def springs_own_trap(battle: Battle, command: Command) -> bool:
    mine = _mine_met(battle, command) if isinstance(command, commands.Move | commands.Assault) else None
    return bool(mine and mine.kind == "trap")


def round_mines(battle: Battle, move: commands.Move) -> commands.Move | None:
    """The same move turned aside, if it would meet a counter that may be a trap. It risks only the enemy's."""
    if not _is_risky(battle, move):
        return move
    start, goal = battle.figure(move.figure).at, point_named(move.to)
    places = (onward(start, heading(start, goal) + swerve, dist(start, goal)) for swerve in _SWERVES)
    moves = (replace(move, to=name_of(place)) for place in places)
    safe = (each for each in moves if not (why_not(movement.check_move, battle, each) or _is_risky(battle, each)))
    return next(safe, None if springs_own_trap(battle, move) else move)


def _is_risky(battle: Battle, move: commands.Move) -> bool:
    mine = _mine_met(battle, move)
    return bool(mine and mine.kind != "decoy")


def _mine_met(battle: Battle, command: commands.Move | commands.Assault) -> Mine | None:
    if not battle.mines:
        return None
    path = movement.plan(battle, command) if isinstance(command, commands.Move) else assault.plan(battle, command)
    met = mines.first_met(battle, battle.figure(command.figure), path, movement.finder_for(battle, command).altitude)
    return met[0] if met else None


def _goal(battle: Battle, me: Figure) -> Point:
    objective = valuation.best_objective(battle, me)
    return objective.at if objective else deployment.middle(battle.other(me.army).zone)


def _scouting(battle: Battle, me: Figure) -> list[Point]:
    """Toward its goal, where it will be in hiding wherever the enemy deploys. Once out of its zone it stays."""
    if me.record.serves or not (deployment.deploys_anywhere(battle, me) and deployment.is_in_its_zone(battle, me)):
        return []
    zone = polygon(battle.other(me.army).zone)
    standoff = me.radius + (scout.GAP + 1 if battle.objectives else _STANDOFF)
    places = (between(me.at, _goal(battle, me), share) for share in _SHARES)
    far = (place for place in places if zone.distance(shapely.Point(place)) > standoff)
    return [place for place in far if not deployment.is_in_its_zone(battle, replace(me, at=place))]


def _infiltrating(battle: Battle, me: Figure) -> list[Point]:
    """Toward its goal. With no objective to reach, it keeps out of the reach of a charge."""
    if me.record.serves:
        return []
    most, goal = infiltration.allowance(me), _goal(battle, me)
    places = [onward(me.at, heading(me.at, goal), min(most * share, dist(me.at, goal))) for share in _SHARES]
    places = [place for place in places if not mines.first_met(battle, me, (me.at, place))]
    enemies = [] if battle.objectives else battle.fighters(battle.other(me.army).id)
    reaches = [(enemy, movement.limit(battle, enemy, "charge")) for enemy in enemies]
    return [place for place in places if all(replace(me, at=place).gap(enemy) > reach for enemy, reach in reaches)]
