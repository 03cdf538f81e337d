"""Firing a ranged weapon."""

from engine.confrontation.model.commands import Fire
from engine.confrontation.model.content import Weapon
from engine.confrontation.model.geometry import cm
from engine.confrontation.model.state import Battle, Figure
from engine.confrontation.rules import activation, contact, movement, rolls, sight, stats, wounds
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.rolls import Terms
from engine.core.dice.modifiers import Modifier
from engine.core.errors import Refusal, require
from engine.core.game.events import Event
from engine.core.game.offers import why_not

BANDS = (("short range", 4), ("medium range", 7), ("long range", 10))
STRAYS_UP_TO = 3


def weapon_of(figure: Figure) -> Weapon:
    if figure.profile.weapon is None:
        raise Refusal(f"{figure.name} has no ranged weapon.")
    return figure.profile.weapon


def band(shooter: Figure, target: Figure) -> Modifier | None:
    reaches = zip(BANDS, weapon_of(shooter).ranges, strict=True)
    return next((Modifier(*band) for band, reach in reaches if contact.within(shooter, target, reach)), None)


def hindrances(battle: Battle, shooter: Figure, target: Figure) -> Terms:
    """All that is added to the difficulty of the range."""
    moved = {"walk", "turn"} & set(shooter.deeds) or not sight.in_arc(shooter, target)
    cover, size = sight.cover(battle, shooter, target), target.profile.size
    every = (
        (moved, Modifier("walked or turned", 1)),
        (cover, Modifier(f"cover ({cover})", 1)),
        ("cover" in target.deeds, Modifier("moving under cover", 2)),
        (size == "large", Modifier("large target", -1)),
        (size in ("enormous", "colossal", "gigantic"), Modifier("very large target", -2)),
    )
    return tuple(modifier for applies, modifier in every if applies)


def damage_terms(battle: Battle, shooter: Figure, target: Figure) -> Terms:
    weapon = weapon_of(shooter)
    return wounds.terms(battle, (Modifier(f"STR of the {weapon.name}", weapon.strength),), target)


def check_able(battle: Battle, shooter: Figure) -> None:
    weapon_of(shooter)
    activation.check_action(battle, shooter, "fire")
    require(not contact.opponents(battle, shooter), f"{shooter.name} cannot shoot with an enemy in contact.")


def check_target(battle: Battle, shooter: Figure, target: Figure) -> None:
    require(target in battle.enemies(shooter), "Only an enemy on the table can be shot at.")
    if battle.measured and band(shooter, target) is None:
        raise Refusal(f"{cm(shooter.gap(target))} cm; long range is {weapon_of(shooter).ranges[-1]:g}.")
    sight.check_sight(battle, shooter, target, may_turn=not why_not(activation.check_turning, battle, shooter))


def check(battle: Battle, command: Fire) -> None:
    check_able(battle, battle.figure(command.figure))
    check_target(battle, battle.figure(command.figure), battle.figure(command.target))


def fire(play: Play, command: Fire) -> None:
    target = play[command.target]
    if not sight.in_arc(play[command.figure], target):
        movement.turn_toward(play, play[command.figure], target.at)
    battle, shooter = play.state, play[command.figure]
    play.did(shooter.id, "fire")
    reach = band(shooter, target)
    if reach is None:
        play.tell("out_of_range", "shooting", shooter.id, target=target.name, cm=cm(shooter.gap(target)))
        return
    against = (reach, *hindrances(battle, shooter, target))
    trial = rolls.attempt(play, shooter, "Aim", stats.terms(battle, shooter, "aim"), rolls.bonus(against))
    rolls.report(
        "shot", "shooting", play, trial, target=target.name, second_sum=[[m.reason, m.amount] for m in against]
    )
    if trial.passed:
        struck = _struck(play, shooter, target)
        wounds.roll(play, struck.id, damage_terms(battle, shooter, struck), shooter)


def _struck(play: Play, shooter: Figure, target: Figure) -> Figure:
    friends = contact.opponents(play.state, target)
    if not friends:
        return target
    faces = play.dice.roll(1, 6, roller=shooter.army, purpose="A shot into a fray")
    if faces[0] > STRAYS_UP_TO:
        struck = target
    else:
        pick = play.dice.roll(1, len(friends), roller=shooter.army, purpose="Which friend") if friends[1:] else (1,)
        struck = friends[pick[0] - 1]
    play.log(Event("into_fray", "shooting", {"who": struck.name, "friend": struck is not target}, faces))
    return struck
