"""Firing a ranged weapon: whether a figure may, and how hard and how strong its shot is."""

from msgspec.structs import replace

from engine.api import FogRefused, Modifier, Refusal, RollSpec, require, total_of, why_not
from engine.confrontation.messages.refusals import RefusedShot
from engine.confrontation.messages.rolls import RANGES, Purpose, Reason
from engine.confrontation.messages.shooting import RefusedFire, ShotTerm
from engine.confrontation.model.basics import SIZES
from engine.confrontation.model.commands import Fire
from engine.confrontation.model.content import Weapon
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import cm, point_named
from engine.confrontation.model.hooks import Moment, Permission, Roll, Value
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import choices, crews, rolls, stats, targeting, traits
from engine.confrontation.rules.activation import actions, artillery
from engine.confrontation.rules.injury import damage
from engine.confrontation.rules.injury.damage import Damage
from engine.confrontation.rules.space import altitude, contact, sight
from engine.confrontation.rules.stats import Modifiers

BANDS = (Modifier(RANGES["short"], 4), Modifier(RANGES["medium"], 7), Modifier(RANGES["long"], 10))
STRAYS_UP_TO = 3
ASSAULT_DIFFICULTY = 7


def weapon_of(figure: Figure) -> Weapon:
    if figure.profile.weapon is None:
        raise Refusal(RefusedShot.no_weapon(figure.name))
    return figure.profile.weapon


def as_declared(battle: Battle, command: Fire) -> tuple[Battle, Figure, Figure]:
    """The battle and the shooter with the abilities that the command names, and its target."""
    shooter = choices.with_uses(battle, battle.figure(command.figure), Moment.FIRING, command.uses)
    return battle.with_figure(shooter) if command.uses else battle, shooter, aimed_at(battle, shooter, command.target)


def aimed_at(battle: Battle, shooter: Figure, name: str) -> Figure:
    """For zone artillery, `name` may be a place."""
    if "," not in name or not artillery.strikes_a_zone(shooter):
        return battle.figure(name)
    x, y = place = point_named(name)
    require(0 <= x <= battle.ground.width and 0 <= y <= battle.ground.depth, RefusedFire.off_table)
    require(not battle.share or battle.share.sees(place), FogRefused.unseen_ground)
    return artillery.spot(battle, shooter, place)


def band(shooter: Figure, target: Figure) -> Modifier | None:
    """The difficulty for the range, or None if the target is beyond it."""
    for difficulty, reach in zip(BANDS, weapon_of(shooter).ranges, strict=True):
        if contact.within(shooter, target, reach):
            return difficulty
    return None


def scatter(shooter: Figure, target: Figure) -> int:
    """How far off a miss by zone artillery lands."""
    return artillery.SCATTERS[BANDS.index(band(shooter, target) or BANDS[-1])]


def difficulty_terms(battle: Battle, shooter: Figure, target: Figure, for_range: Modifier) -> Modifiers:
    terms = [for_range, *altitude.difficulty_terms(shooter, target)]
    moved = not {"walk", "run", "turn"}.isdisjoint(shooter.deeds) or targeting.must_turn(battle, shooter, target)
    if moved:
        terms.append(Modifier(Reason.moved, 1))
    if cover := targeting.cover(battle, shooter, target):
        terms.append(Modifier(Reason.cover(cover), 1))
    terms += traits.of(battle, target).modifiers(Value.DIFFICULTY_AS_TARGET, total_of(terms))
    if target.profile.size == "large":
        terms.append(Modifier(Reason.large_target, -1))
    elif target.stature > SIZES.index("large"):
        terms.append(Modifier(Reason.very_large_target, -2))
    terms += traits.of(battle, shooter).modifiers(Value.SHOT_DIFFICULTY, total_of(terms), walking=moved)
    return tuple(terms)


def assault_difficulty(battle: Battle, shooter: Figure) -> Modifiers:
    changes = traits.of(battle, shooter).modifiers(Value.ASSAULT_SHOT_DIFFICULTY, ASSAULT_DIFFICULTY)
    return (Modifier(ShotTerm.assaulting, ASSAULT_DIFFICULTY), *changes)


def aim_test(battle: Battle, shooter: Figure, difficulty: Modifiers) -> RollSpec:
    """A machine's is its gunner's, less the penalty for the Structure that it has lost."""
    gunner = crews.gunner(battle, shooter) or shooter
    terms = stats.terms(battle, gunner, "aim")
    if gunner.id != shooter.id:
        terms = (replace(terms[0], reason=ShotTerm.gunner(gunner.name)), *terms[1:])
        if penalty := traits.wound_penalty(battle, shooter):
            terms += (Modifier(ShotTerm.damaged, -penalty),)
    return rolls.describe_test(battle, gunner, Purpose.aim, (Roll.AIM,), terms, difficulty=total_of(difficulty))


def strength(battle: Battle, shooter: Figure, margin: int = 0) -> Modifiers:
    """`margin` is by how much the AIM test was passed."""
    weapon = weapon_of(shooter)
    changes = traits.of(battle, shooter).modifiers(Value.SHOT_STRENGTH, weapon.strength, margin=margin)
    return (Modifier(Reason.weapon(weapon.name), weapon.strength), *changes)


def damage_roll(battle: Battle, shooter: Figure, target: Figure, terms: Modifiers = ()) -> Damage:
    """`terms` are its STR, where that is more than the weapon's own."""
    return damage.describe(battle, terms or strength(battle, shooter), target, "shot", shooter)


def shots_left(battle: Battle, shooter: Figure) -> int:
    return max(1, traits.of(battle, shooter).value(Value.SHOTS, 1)) - shooter.deeds.count("fire")


def into_fray_roll(battle: Battle, shooter: Figure) -> RollSpec:
    """A hit on a figure in a fray strikes a friend instead, unless this passes."""
    strays_up_to = traits.of(battle, shooter).value(Value.STRAYS_UP_TO, STRAYS_UP_TO)
    return RollSpec(Purpose.into_fray, keep="highest", target=strays_up_to + 1)


def check_able(battle: Battle, shooter: Figure) -> None:
    weapon_of(shooter)
    again = "fire" in shooter.deeds and shots_left(battle, shooter) > 0
    actions.check_action(battle, shooter, "fire", again=again)
    require(not contact.opponents(battle, shooter), RefusedShot.in_contact(shooter.name))
    require(not (actions.is_heavy(shooter) and shooter.has_moved), RefusedFire.heavy)
    require(crews.gunner(battle, shooter), RefusedFire.no_crew(shooter.name, crews.REACH))


def check_target(battle: Battle, shooter: Figure, target: Figure) -> None:
    if target.id:
        require(target in battle.enemies(shooter), RefusedShot.not_an_enemy)
        targeting.check_open(battle, shooter, target)
    if battle.measured and band(shooter, target) is None:
        raise Refusal(RefusedShot.out_of_range(cm(shooter.gap(target)), weapon_of(shooter).ranges[-1]))
    altitude.check_reach(shooter, target)
    may_turn = targeting.senses(battle, shooter, target) or not why_not(actions.check_turning, battle, shooter)
    sight.check_sight(battle, shooter, target, may_turn=may_turn)


def check(battle: Battle, command: Fire) -> None:
    check_able(battle, battle.figure(command.figure))
    check_target(*as_declared(battle, command))


def fires_assaulting(battle: Battle, assailant: Figure) -> bool:
    has_a_shot = assailant.profile.weapon and "fire" not in assailant.deeds
    return bool(has_a_shot and traits.of(battle, assailant).grants(Permission.FIRE_ASSAULTING))


def check_assault_shot(battle: Battle, shooter: Figure, target: Figure) -> None:
    traits.check_may(battle, shooter, Permission.SHOOT)
    require(not contact.opponents(battle, shooter), RefusedShot.in_contact(shooter.name))
    altitude.check_reach(shooter, target)
    sight.check_sight(battle, shooter, target, may_turn=targeting.senses(battle, shooter, target))
