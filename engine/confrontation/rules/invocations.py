"""What spells and miracles share: their targets, difficulty, opponents and effects."""

from math import dist

from engine.confrontation.model.geometry import cm, heading, onward
from engine.confrontation.model.magic import Effect, Invocation, Miracle, Spell
from engine.confrontation.model.state import Battle, Button, Figure, Lasting
from engine.confrontation.rules import activation, contact, hiding, movement, rout, sight, stats, wounds
from engine.confrontation.rules.paths import Field
from engine.confrontation.rules.play import Play
from engine.core.dice.modifiers import Modifier
from engine.core.errors import Refusal, require
from engine.core.game.events import note
from engine.core.game.offers import why_not
from engine.core.words import counted

_TARGETS = {"enemy": "an enemy", "friend": "a friend", "self": "only its own user", "any": "a figure"}


def known_to(figure: Figure) -> tuple[Spell | Miracle, ...]:
    magic, faith = figure.profile.magic, figure.profile.faith
    return (*(magic.spells if magic else ()), *(faith.miracles if faith else ()))


def deed_of(invocation: Invocation) -> Button:
    return "cast" if isinstance(invocation, Spell) else "call"


def check_able(battle: Battle, figure: Figure, invocation: Invocation) -> None:
    deed, again = deed_of(invocation), figure.invoked == invocation.id
    activation.check_action(battle, figure, deed, again=again)
    if again and figure.deeds.count(deed) >= invocation.frequency:
        raise Refusal(f"{invocation.name} may be tried {counted(invocation.frequency, 'time')} a round.")


def suits(invocation: Invocation, user: Figure, other: Figure) -> bool:
    """In an area, the friends of one that targets only its user are reached too."""
    return invocation.target == "any" or (invocation.target == "enemy") == (other.army != user.army)


def may_target(invocation: Invocation, user: Figure, target: Figure) -> bool:
    return target.id == user.id if invocation.target == "self" else suits(invocation, user, target)


def check_target(battle: Battle, user: Figure, invocation: Invocation, target: Figure) -> None:
    fitting = may_target(invocation, user, target)
    require(target.standing and fitting, f"{invocation.name} targets {_TARGETS[invocation.target]} on the table.")
    sight.check_sight(battle, user, target, may_turn=not why_not(activation.check_turning, battle, user))


def in_range(user: Figure, invocation: Invocation, target: Figure) -> bool:
    return contact.within(user, target, invocation.range)


def difficulty(battle: Battle, invocation: Invocation, target: Figure) -> int:
    stated = invocation.difficulty
    return stated if isinstance(stated, int) else stats.value(battle, target, stated)


def set_by(invocation: Invocation, target: Figure) -> list[Figure]:
    """Whose number the difficulty is, if anybody's."""
    return [] if isinstance(invocation.difficulty, int) else [target]


def reached(battle: Battle, user: Figure, invocation: Invocation, target: Figure) -> list[Figure]:
    others = [f for f in battle.standing() if f.id != target.id and suits(invocation, user, f)]
    return [target, *(f for f in others if invocation.area and contact.within(target, f, invocation.area))]


def begin(play: Play, user: Figure, invocation: Invocation, target: Figure) -> None:
    if not sight.in_arc(user, target):
        movement.turn_toward(play, user, target.at)
    play.clear_stage(f"{user.name}: {invocation.name}.")
    play.did(user.id, deed_of(invocation))
    play.update(user.id, invoked=invocation.id)


def may_oppose(battle: Battle, user: Figure, invocation: Invocation) -> list[Figure]:
    """Enemies that see its user, and are within its range of them."""
    near = (f for f in battle.enemies(user) if not f.routed and in_range(user, invocation, f))
    return [f for f in near if (f.profile.magic or f.profile.faith) and sight.sees(battle, f, user)]


def take_effect(play: Play, user: Figure, invocation: Invocation, target: Figure) -> None:
    """The range is measured only now."""
    rule = "spells" if isinstance(invocation, Spell) else "miracles"
    if not in_range(user, invocation, target):
        told = {"name": invocation.name, "cm": cm(user.gap(target)), "range": f"{invocation.range:g}"}
        play.tell("wasted", rule, target.id, **told)
        return
    figures = reached(play.state, user, invocation, target)
    by_hand = "" if invocation.effects else invocation.text or "It has no effect that the table knows."
    play.log(note("landed", rule, name=invocation.name, on=[figure.name for figure in figures], by_hand=by_hand))
    for figure in figures:
        for effect in invocation.effects:
            if play[figure.id].standing:
                _apply(play, user, invocation, effect, play[figure.id])
    _linger(play, user, invocation, tuple(figure.id for figure in figures if play[figure.id].standing))


def _apply(play: Play, user: Figure, invocation: Invocation, effect: Effect, figure: Figure) -> None:
    alive = not figure.profile.structure
    if effect.does == "damage":
        strength = (Modifier(f"STR of {invocation.name}", effect.amount),)
        wounds.roll(play, figure.id, wounds.terms(play.state, strength, figure), cause=invocation.name)
    elif effect.does == "heal":
        wounds.heal(play, figure.id, effect.amount)
    elif effect.does == "poison":
        wounds.poison(play, figure.id, effect.amount)
    elif effect.does == "move" and not figure.profile.scenery:
        _shove(play, user, figure, effect.amount)
    elif effect.does == "stun" and alive:
        play.update(figure.id, stunned=True)
        play.tell("state", "wounds", figure.id, state="Stunned")
    elif effect.does == "rout" and not figure.profile.scenery:
        play.update(figure.id, routed=True)
        play.tell("state", "rout", figure.id, state="routed")
    elif effect.does == "rally" and figure.routed:
        rout.recover(play, figure.id)
        play.tell("state", "rally", figure.id, state="rallied")


def _shove(play: Play, user: Figure, figure: Figure, length: int) -> None:
    """Straight away from its user, or toward them if negative. A user moves along its own facing."""
    away = user.facing if user.id == figure.id else heading(user.at, figure.at)
    path = Field(play.state, figure).follow((figure.at, onward(figure.at, away, length)), abs(length))
    path = hiding.carry(play, figure, path, figure.facing)
    play.tell("shoved", "effects", figure.id, cm=cm(dist(path[0], path[-1])))


def _linger(play: Play, user: Figure, invocation: Invocation, figures: tuple[str, ...]) -> None:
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
