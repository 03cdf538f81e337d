"""Carrying a shot out: its AIM test, and whom it strikes."""

from engine.api import RollSpec, event
from engine.confrontation.messages.rolls import Purpose
from engine.confrontation.messages.shooting import SCATTER_WAYS, ShotTerm
from engine.confrontation.model import events
from engine.confrontation.model.commands import Fire
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import Point, cm
from engine.confrontation.model.hooks import Moment, Value
from engine.confrontation.model.trials import DamageResult, Trial
from engine.confrontation.rules import choices, crews, rolls, targeting, traits
from engine.confrontation.rules.abilities import triggers
from engine.confrontation.rules.activation import artillery, movement, shooting
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.space import contact
from engine.confrontation.rules.stats import Modifiers


def fire(play: Play, command: Fire) -> None:
    choices.take_uses(play, command.figure, Moment.FIRING, command.uses)
    target = shooting.aimed_at(play.state, play[command.figure], command.target)
    if targeting.must_turn(play.state, play[command.figure], target):
        movement.turn_toward(play, play[command.figure], target.at)
    shooter = play[command.figure]
    if for_range := shooting.band(shooter, target):
        _shoot(play, shooter, target, shooting.difficulty_terms(play.state, shooter, target, for_range))
    else:
        play.did(shooter.id, "fire")
        play.log(events.ShotOutOfRange(shooter.name, target.name, cm(shooter.gap(target))))
    choices.end(play, [shooter.id], "action")


def fire_assaulting(play: Play, shooter: Figure, target: Figure) -> None:
    _shoot(play, shooter, target, shooting.assault_difficulty(play.state, shooter))


def _shoot(play: Play, shooter: Figure, target: Figure, difficulty: Modifiers) -> None:
    trial = _take_aim(play, shooter, target, difficulty)
    strength = shooting.strength(play.state, shooter, max(0, (trial.total or 0) - (trial.difficulty or 0)))
    if artillery.strikes_a_zone(shooter):
        impact = target.at if trial.passed else _scatter(play, shooter, target)
        _strike_zone(play, shooter, impact, target.altitude, strength)
    elif trial.passed:
        _hit(play, shooter, target, strength)
    choices.spend_on_attack(play, shooter.id)


def _take_aim(play: Play, shooter: Figure, target: Figure, difficulty: Modifiers) -> Trial:
    battle = play.state
    gunner, spec = crews.gunner(battle, shooter) or shooter, shooting.aim_test(battle, shooter, difficulty)
    for figure_id in {shooter.id, gunner.id}:
        play.did(figure_id, "fire")
    # The log names the target's abilities and the machine's damage, which may be hidden.
    about = [target] if traits.of(battle, target).ability_changes(Value.DIFFICULTY_AS_TARGET) else []
    trial = rolls.attempt(play, gunner, spec, about if gunner.id == shooter.id else [*about, shooter], (target.id,))
    rolls.report(play, trial, events.ShotRolled, second_sum=difficulty, target=target.name)
    return trial


def _hit(play: Play, shooter: Figure, target: Figure, strength: Modifiers) -> None:
    weapon, struck = shooting.weapon_of(shooter), _struck(play, shooter, target)
    pierces = artillery.pierces(shooter) and struck.id == target.id
    behind = artillery.in_line(play.state, shooter, weapon, target) if pierces else []
    before, result = play.state, _strike(play, shooter, struck, strength)
    for figure, lost in behind:
        if not artillery.runs_on(before, weapon, struck, result):
            break
        play.log(events.ShotRanOn(figure.name))
        struck, result = figure, _strike(play, shooter, figure, (*strength, *lost))


def _scatter(play: Play, shooter: Figure, target: Figure) -> Point:
    length = shooting.scatter(shooter, target)
    rolled = play.roll(RollSpec(ShotTerm.scatter, sides=artillery.SCATTER_WAYS), shooter.army)
    play.log(event(events.ShotScattered(length, SCATTER_WAYS[rolled.score]), rolled.faces))
    return artillery.scattered(shooter, target, length, rolled.score)


def _strike_zone(play: Play, shooter: Figure, impact: Point, altitude: int, strength: Modifiers) -> None:
    struck = artillery.in_zone(play.state, shooting.weapon_of(shooter), impact, altitude)
    play.log(events.ZoneStruck(tuple(figure.name for figure, _lost in struck)))
    for figure, lost in struck:
        _strike(play, shooter, figure, (*strength, *lost))


def _strike(play: Play, shooter: Figure, struck: Figure, strength: Modifiers) -> DamageResult:
    roll = shooting.damage_roll(play.state, play[shooter.id], struck, strength)
    return triggers.strike(play, shooter, struck.id, roll, "shot")


def _struck(play: Play, shooter: Figure, target: Figure) -> Figure:
    friends = contact.opponents(play.state, target)
    if not friends:
        return target
    rolled = play.roll(shooting.into_fray_roll(play.state, shooter), shooter.army, piece=shooter.id)
    if rolled.passed:
        struck = target
    elif len(friends) == 1:
        struck = friends[0]
    else:
        struck = friends[play.roll(RollSpec(Purpose.which_friend, sides=len(friends)), shooter.army).score - 1]
    play.log(event(events.ShotIntoFray(struck.name, friend=struck is not target), rolled.faces))
    return struck
