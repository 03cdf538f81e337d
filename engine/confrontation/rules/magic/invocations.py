"""What spells and miracles share: their targets, difficulty, opponents and effects."""

from math import dist

from engine.api import HeldTrait, Modifier, Refusal, RollSpec, event, require, total_of, why_not
from engine.confrontation.messages import names
from engine.confrontation.messages.abilities import Did
from engine.confrontation.messages.descriptions import Does
from engine.confrontation.messages.refusals import RefusedMagic
from engine.confrontation.messages.rolls import Reason
from engine.confrontation.messages.status import Progress
from engine.confrontation.model import events
from engine.confrontation.model.figures import Deed, Figure
from engine.confrontation.model.geometry import Point, cm, heading, onward
from engine.confrontation.model.hooks import Permission, Value
from engine.confrontation.model.magic import Effect, Invocation, Miracle, Spell
from engine.confrontation.model.state import Battle, Lasting, Rite
from engine.confrontation.rules import plain_die, stats, targeting, traits
from engine.confrontation.rules.abilities import poison
from engine.confrontation.rules.activation import actions, movement
from engine.confrontation.rules.concealment import hiding
from engine.confrontation.rules.injury import damage, wounds
from engine.confrontation.rules.injury.damage import Damage
from engine.confrontation.rules.magic import gems, summoning
from engine.confrontation.rules.morale import rout
from engine.confrontation.rules.pathfinding import sighting
from engine.confrontation.rules.pathfinding.paths import Pathfinder
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.space import altitude, contact

_WRONG_TARGET = {
    "enemy": RefusedMagic.needs_enemy,
    "friend": RefusedMagic.needs_friend,
    "self": RefusedMagic.needs_user,
    "any": RefusedMagic.needs_figure,
}


def known_to(figure: Figure) -> tuple[Spell | Miracle, ...]:
    magic, faith = figure.profile.magic, figure.profile.faith
    return (*(magic.spells if magic else ()), *(faith.miracles if faith else ()))


def deed_of(invocation: Invocation) -> Deed:
    return "cast" if isinstance(invocation, Spell) else "call"


def is_spell(battle: Battle, rite: Rite) -> bool:
    return battle.figure(rite.figure).deeds[-1] == "cast"


def check_able(battle: Battle, figure: Figure, invocation: Invocation) -> None:
    deed, again = deed_of(invocation), figure.invoked == invocation.id
    actions.check_action(battle, figure, deed, again=again)
    if again and figure.deeds.count(deed) >= invocation.frequency:
        raise Refusal(RefusedMagic.too_often(invocation.name, invocation.frequency))
    summoning.check_limit(battle, figure, invocation)


def can_pay(user: Figure, known: Spell | Miracle) -> bool:
    return gems.covers(user.gems, known.cost) if isinstance(known, Spell) else user.faith >= known.fervour


def suits(invocation: Invocation, user: Figure, other: Figure) -> bool:
    """In an area, the friends of one that targets only its user are reached too."""
    return invocation.target == "any" or (invocation.target == "enemy") == (other.army != user.army)


def may_target(invocation: Invocation, user: Figure, target: Figure) -> bool:
    return target.id == user.id if invocation.target == "self" else suits(invocation, user, target)


def check_target(battle: Battle, user: Figure, invocation: Invocation, target: Figure) -> None:
    fitting = may_target(invocation, user, target)
    require(target.standing and fitting, _WRONG_TARGET[invocation.target](invocation.name))
    altitude.check_reach(user, target)
    targeting.check_open(battle, user, target)
    targeting.check_perceived(battle, user, target, may_turn=not why_not(actions.check_turning, battle, user))


def in_range(user: Figure, invocation: Invocation, target: Figure) -> bool:
    return contact.within(user, target, invocation.range)


def difficulty(battle: Battle, user: Figure, invocation: Invocation, target: Figure) -> int:
    stated = invocation.difficulty
    on_the_level = stated if isinstance(stated, int) else stats.value(battle, target, stated)
    return on_the_level + total_of(altitude.difficulty_terms(user, target))


def set_by(invocation: Invocation, target: Figure) -> list[Figure]:
    """Whose number the difficulty is, if anybody's."""
    return [] if isinstance(invocation.difficulty, int) else [target]


def reached(battle: Battle, user: Figure, invocation: Invocation, target: Figure) -> list[Figure]:
    level = (figure for figure in battle.standing() if figure.altitude == target.altitude)
    others = [figure for figure in level if figure.id != target.id and suits(invocation, user, figure)]
    return [
        target,
        *(figure for figure in others if invocation.area and contact.within(target, figure, invocation.area)),
    ]


def begin(play: Play, user: Figure, invocation: Invocation, target: Figure) -> None:
    if targeting.must_turn(play.state, user, target):
        movement.turn_toward(play, user, target.at)
    play.clear_dice(Progress.invoking(user.name, invocation.name))
    play.did(user.id, deed_of(invocation))
    play.update(user.id, invoked=invocation.id)


def may_oppose(battle: Battle, user: Figure, invocation: Invocation) -> list[Figure]:
    """Enemy magicians and priests that see its user, and are within its range of them."""
    mystics = (enemy for enemy in battle.enemies(user) if enemy.profile.magic or enemy.profile.faith)
    able = (enemy for enemy in mystics if traits.may(battle, enemy, Permission.OPPOSE))
    return [enemy for enemy in able if in_range(user, invocation, enemy) and _is_aware_of(battle, enemy, user)]


def sole_element(invocation: Invocation) -> str:
    """That of a spell which is paid for in one element alone."""
    return invocation.cost[0] if isinstance(invocation, Spell) and len(set(invocation.cost)) == 1 else ""


def immunity(battle: Battle, user: Figure, invocation: Invocation, figure: Figure) -> HeldTrait | None:
    """A figure that is immune to an element accepts a friend's spell of it, unless that does harm."""
    is_harmful = any(effect.does in ("damage", "poison", "stun", "rout") for effect in invocation.effects)
    element = sole_element(invocation)
    return traits.ignores(battle, figure, element) if element and (is_harmful or figure.army != user.army) else None


def resistance(battle: Battle, user: Figure, figure: Figure) -> RollSpec | None:
    """The roll by which an enemy may be spared."""
    held = traits.against(battle, figure, user)
    lowered = held.modifiers(Value.SPARED_FROM, plain_die.NEVER) if figure.army != user.army else ()
    return plain_die.describe(lowered[-1].reason, held.value(Value.SPARED_FROM, plain_die.NEVER)) if lowered else None


def damage_roll(battle: Battle, user: Figure, invocation: Invocation, strength: int, figure: Figure) -> Damage:
    terms = (Modifier(Reason.invocation(invocation.name), strength),)
    if isinstance(invocation, Spell):
        return damage.describe(battle, terms, figure, "spell", user, tuple(dict.fromkeys(invocation.cost)))
    return damage.describe(battle, terms, figure, "miracle", user)


def take_effect(play: Play, user: Figure, invocation: Invocation, target: Figure, at: Point | None) -> None:
    """The range is measured only now."""
    rule = "spells" if isinstance(invocation, Spell) else "miracles"
    if not in_range(user, invocation, target):
        wasted = events.InvocationWasted(target.name, invocation.name, cm(user.gap(target)), f"{invocation.range:g}")
        play.log(event(wasted, rule=rule))
        return
    if invocation.summons:
        summoning.summon(play, user, invocation, at)
        if not invocation.effects:
            return
    figures = [each for each in reached(play.state, user, invocation, target) if _feels(play, user, invocation, each)]
    if not figures:
        return
    by_hand = "" if invocation.effects else invocation.text or Does.nothing_known
    landed = events.InvocationLanded(invocation.name, tuple(figure.name for figure in figures), by_hand)
    play.log(event(landed, rule=rule))
    for figure in figures:
        for effect in invocation.effects:
            if play[figure.id].standing:
                _apply(play, user, invocation, effect, play[figure.id])
    _make_lasting(play, user, invocation, tuple(figure.id for figure in figures if play[figure.id].standing))


def _is_aware_of(battle: Battle, enemy: Figure, user: Figure) -> bool:
    return bool(traits.of(battle, enemy).grants(Permission.OPPOSE_UNSEEN)) or targeting.perceives(battle, enemy, user)


def _feels(play: Play, user: Figure, invocation: Invocation, figure: Figure) -> bool:
    if held := immunity(play.state, user, invocation, figure):
        play.log(events.AbilityUsed(figure.name, held.name, Did.ignores(invocation.name)))
        return False
    roll = resistance(play.state, user, figure)
    return not (roll and plain_die.works(play, figure, roll.purpose, roll.target or 0, "insensitive", invocation.name))


def _apply(play: Play, user: Figure, invocation: Invocation, effect: Effect, figure: Figure) -> None:
    match effect.does:
        case "damage":
            roll = damage_roll(play.state, play[user.id], invocation, effect.amount, figure)
            wounds.roll(play, figure.id, roll, user, invocation.name)
        case "heal":
            wounds.heal(play, figure.id, effect.amount)
        case "poison":
            poison.inflict(play, figure, effect.amount)
        case "move" if not figure.profile.scenery:
            _shove(play, user, figure, effect.amount)
        case "stun" if wounds.may_be_stunned(play.state, figure):
            play.update(figure.id, stunned=True)
            play.log(events.StateCaused(figure.name, names.STATES["stunned"]))
        case "rout" if not figure.profile.scenery:
            play.update(figure.id, routed=True)
            play.log(event(events.StateCaused(figure.name, names.STATES["routed"]), rule="rout"))
        case "rally" if figure.routed:
            rout.recover(play, figure.id)
            play.log(event(events.StateCaused(figure.name, names.STATES["rallied"]), rule="rally"))


def _shove(play: Play, user: Figure, figure: Figure, length: int) -> None:
    """Straight away from its user, or toward them if negative. A user moves along its own facing."""
    away = user.facing if user.id == figure.id else heading(user.at, figure.at)
    finder = Pathfinder(play.state, figure, pushed=True)
    path = finder.follow((figure.at, onward(figure.at, away, length)), abs(length))
    path = sighting.cut_short(play, finder, path)
    path = hiding.carry(play, figure, path, figure.facing, finder, exactly=not path[1:])
    play.log(events.Shoved(figure.name, cm(dist(path[0], path[-1]))))


def _make_lasting(play: Play, user: Figure, invocation: Invocation, figures: tuple[str, ...]) -> None:
    modifiers = tuple(effect for effect in invocation.effects if effect.does == "modify")
    upkeep = invocation.upkeep if isinstance(invocation, Spell) else ()
    if figures and (modifiers or (not invocation.effects and (invocation.duration or upkeep))):
        # The same thing twice on one figure does not add up.
        for old in play.state.lasting:
            if old.name == invocation.name:
                play.lift(old.id, figures)
        rounds = invocation.duration or (0 if upkeep else 1)
        lasting = Lasting(play.next_id(), invocation.name, invocation.text, user.id, figures, modifiers, rounds, upkeep)
        play.set(lasting=(*play.state.lasting, lasting))
