"""Firing a ranged weapon."""

from engine.api import Modifier, Refusal, RollSpec, event, require, total_of, why_not
from engine.confrontation.messages.refusals import RefusedShot
from engine.confrontation.messages.rolls import RANGES, Purpose, Reason
from engine.confrontation.model import events
from engine.confrontation.model.basics import SIZES
from engine.confrontation.model.commands import Fire
from engine.confrontation.model.content import Weapon
from engine.confrontation.model.geometry import cm
from engine.confrontation.model.hooks import Roll, Value
from engine.confrontation.model.state import Battle, Figure
from engine.confrontation.rules import choices, rolls, stats, traits
from engine.confrontation.rules.abilities import triggers
from engine.confrontation.rules.activation import actions, movement
from engine.confrontation.rules.injury import damage
from engine.confrontation.rules.injury.damage import Damage
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.space import contact, sight
from engine.confrontation.rules.stats import Modifiers

BANDS = (Modifier(RANGES["short"], 4), Modifier(RANGES["medium"], 7), Modifier(RANGES["long"], 10))
STRAYS_UP_TO = 3


def weapon_of(figure: Figure) -> Weapon:
    if figure.profile.weapon is None:
        raise Refusal(RefusedShot.no_weapon(figure.name))
    return figure.profile.weapon


def band(shooter: Figure, target: Figure) -> Modifier | None:
    """The difficulty for the range, or None if the target is beyond it."""
    for difficulty, reach in zip(BANDS, weapon_of(shooter).ranges, strict=True):
        if contact.within(shooter, target, reach):
            return difficulty
    return None


def difficulty_terms(battle: Battle, shooter: Figure, target: Figure, for_range: Modifier) -> Modifiers:
    terms = [for_range]
    moved = "walk" in shooter.deeds or "turn" in shooter.deeds or not sight.in_arc(shooter, target)
    if moved:
        terms.append(Modifier(Reason.moved, 1))
    if cover := sight.cover(battle, shooter, target):
        terms.append(Modifier(Reason.cover(cover), 1))
    terms += traits.of(battle, target).modifiers(Value.DIFFICULTY_AS_TARGET, total_of(terms))
    if target.profile.size == "large":
        terms.append(Modifier(Reason.large_target, -1))
    elif target.stature > SIZES.index("large"):
        terms.append(Modifier(Reason.very_large_target, -2))
    terms += traits.of(battle, shooter).modifiers(Value.SHOT_DIFFICULTY, total_of(terms), walking=moved)
    return tuple(terms)


def aim_test(battle: Battle, shooter: Figure, difficulty: Modifiers) -> RollSpec:
    terms = stats.terms(battle, shooter, "aim")
    return rolls.describe_test(battle, shooter, Purpose.aim, (Roll.AIM,), terms, difficulty=total_of(difficulty))


def damage_roll(battle: Battle, shooter: Figure, target: Figure) -> Damage:
    weapon = weapon_of(shooter)
    return damage.describe(battle, (Modifier(Reason.weapon(weapon.name), weapon.strength),), target, "shot", shooter)


def into_fray_roll(battle: Battle, shooter: Figure) -> RollSpec:
    """A hit on a figure in a fray strikes a friend instead, unless this passes."""
    strays_up_to = traits.of(battle, shooter).value(Value.STRAYS_UP_TO, STRAYS_UP_TO)
    return RollSpec(Purpose.into_fray, target=strays_up_to + 1)


def check_able(battle: Battle, shooter: Figure) -> None:
    weapon_of(shooter)
    actions.check_action(battle, shooter, "fire")
    require(not contact.opponents(battle, shooter), RefusedShot.in_contact(shooter.name))


def check_target(battle: Battle, shooter: Figure, target: Figure) -> None:
    require(target in battle.enemies(shooter), RefusedShot.not_an_enemy)
    if battle.measured and band(shooter, target) is None:
        raise Refusal(RefusedShot.out_of_range(cm(shooter.gap(target)), weapon_of(shooter).ranges[-1]))
    sight.check_sight(battle, shooter, target, may_turn=not why_not(actions.check_turning, battle, shooter))


def check(battle: Battle, command: Fire) -> None:
    check_able(battle, battle.figure(command.figure))
    check_target(battle, battle.figure(command.figure), battle.figure(command.target))


def fire(play: Play, command: Fire) -> None:
    target = play[command.target]
    if not sight.in_arc(play[command.figure], target):
        movement.turn_toward(play, play[command.figure], target.at)
    battle, shooter = play.state, play[command.figure]
    play.did(shooter.id, "fire")
    for_range = band(shooter, target)
    if for_range is None:
        play.log(events.ShotOutOfRange(shooter.name, target.name, cm(shooter.gap(target))))
        return
    difficulty = difficulty_terms(battle, shooter, target, for_range)
    # The log names the target's abilities, which may be hidden.
    about = [target] if traits.of(battle, target).ability_changes(Value.DIFFICULTY_AS_TARGET) else []
    trial = rolls.attempt(play, shooter, aim_test(battle, shooter, difficulty), about)
    rolls.report(play, trial, events.ShotRolled, second_sum=difficulty, target=target.name)
    if trial.passed:
        struck = _struck(play, shooter, target)
        triggers.strike(play, shooter, struck.id, damage_roll(play.state, play[shooter.id], struck), "shot")
    choices.spend_on_attack(play, shooter.id)


def _struck(play: Play, shooter: Figure, target: Figure) -> Figure:
    friends = contact.opponents(play.state, target)
    if not friends:
        return target
    rolled = play.roll(into_fray_roll(play.state, shooter), shooter.army)
    if rolled.passed:
        struck = target
    elif len(friends) == 1:
        struck = friends[0]
    else:
        struck = friends[play.roll(RollSpec(Purpose.which_friend, sides=len(friends)), shooter.army).score - 1]
    play.log(event(events.ShotIntoFray(struck.name, friend=struck is not target), rolled.faces))
    return struck
