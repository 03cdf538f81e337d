"""Losing and regaining HP, and what a unit's traits do when something happens to it: a function for each verb.

The two belong together because each sets off the other: a condition can hurt, and being hurt can end a condition.
"""

from collections.abc import Callable
from typing import NamedTuple

from engine.api import OMITTED, EventEffect, Faces, Modifier, RollSpec, event
from engine.tactics.data import house_rules, traits
from engine.tactics.messages.terms import Reason
from engine.tactics.model.events import HpFromCondition, KnockedOut, SecretHpChange, SwaggerFromCondition
from engine.tactics.model.hooks import ATTACKED, Occasion, Roll, Verb
from engine.tactics.model.state import Battle, PendingReaction, Unit
from engine.tactics.rules import conditions, damage, dice, swagger
from engine.tactics.rules.play import Play
from engine.tactics.rules.unit_traits import Terms, Use, traits_of

CONDITION_DIE = 6


class _Effect(NamedTuple):
    """One trait's response to an occasion."""

    holder: Unit
    trait: str
    amount: int
    # The attack that caused it, if any did.
    use: Use | None
    # The dice and the arithmetic, where the amount has been rolled.
    faces: Faces = ()
    terms: Terms = ()
    # For a verb that gives a condition.
    given: str = ""


def hurt(play: Play, unit_id: str, lost: int) -> None:
    if not lost:
        return
    play.update(unit_id, hp=max(0, play[unit_id].hp - lost))
    if play[unit_id].standing:
        happen(play, unit_id, Occasion.HURT)
    else:
        play.log_about(unit_id, KnockedOut(play[unit_id].name))
        conditions.break_channel(play, unit_id)
        play.update(unit_id, conditions=())


def heal(play: Play, unit_id: str, regained: int) -> None:
    play.update(unit_id, hp=play[unit_id].hp + regained)


def happen(play: Play, unit_id: str, occasion: Occasion, use: Use | None = None) -> None:
    """Carries out what each of a unit's traits does on this occasion, in the order of traits.json."""
    unit = play[unit_id]
    # A condition gained during the unit's own turn does not yet act as that turn ends.
    fresh = [timed.condition for timed in unit.conditions if timed.fresh and occasion == Occasion.TURN_ENDS]
    for outcome in traits_of(play.state, unit, use, with_trigger=occasion in ATTACKED).on(occasion):
        holder, trait = play[unit_id], outcome.held.trait.id
        if holder.standing and trait not in fresh:
            given = outcome.effect.trait if isinstance(outcome.effect, EventEffect) else ""
            _VERBS[Verb(outcome.do)](play, _Effect(holder, trait, outcome.amount, use, given=given))


def condition_roll(battle: Battle, unit: Unit, condition: str, count: int) -> RollSpec:
    """For the HP that a condition takes or gives."""
    purpose = traits.own_text(condition, traits.ROLL) or house_rules.name(battle.house_rules, condition)
    return traits_of(battle, unit).shape(Roll.CONDITION, RollSpec(purpose, count, CONDITION_DIE))


def _roll_damage(play: Play, effect: _Effect) -> None:
    _lose_hp(play, _rolled(play, effect))


def _roll_healing(play: Play, effect: _Effect) -> None:
    _regain_hp(play, _rolled(play, effect))


def _rolled(play: Play, effect: _Effect) -> _Effect:
    spec = condition_roll(play.state, effect.holder, effect.trait, effect.amount)
    secret = effect.holder.veiled or (play.state.fog.on and play.witnesses(effect.holder.id) is not None)
    rolled = play.roll(spec, effect.holder.clan, secret=secret, piece=effect.holder.id)
    terms = (Modifier(Reason.rolled, rolled.score), *rolled.spec.modifiers) if rolled.spec.modifiers else ()
    return effect._replace(amount=dice.amount_of(rolled), faces=rolled.faces, terms=terms)


def _lose_hp(play: Play, effect: _Effect) -> None:
    lost = max(0, min(effect.amount, effect.holder.hp))
    _log_hp(play, effect, lost, gains=False)
    hurt(play, effect.holder.id, lost)


def _regain_hp(play: Play, effect: _Effect) -> None:
    regained = damage.recovery(play.state, effect.holder).healed(effect.amount)
    heal(play, effect.holder.id, regained)
    _log_hp(play, effect, regained, gains=True)


def _log_hp(play: Play, effect: _Effect, amount: int, *, gains: bool) -> None:
    name, as_usual = effect.holder.name, gains == (effect.trait in traits.BOONS)
    facts = HpFromCondition(name, effect.trait, amount, OMITTED if as_usual else gains)
    happened = event(facts, effect.faces, effect.terms, rule=effect.trait)
    play.log_numbers(effect.holder, happened, SecretHpChange(name, gains, bool(amount)))


def _gain_swagger(play: Play, effect: _Effect) -> None:
    clan = play.state.clan(effect.holder.clan)
    swagger.gain(play, clan.id, effect.amount)
    if gained := play.state.clan(clan.id).swagger - clan.swagger:
        play.log_about(effect.holder.id, SwaggerFromCondition(clan.name, effect.trait, gained), rule=effect.trait)


def _gain(play: Play, effect: _Effect) -> None:
    conditions.give(play, effect.holder.id, effect.given, effect.amount)


def _inflict(play: Play, effect: _Effect) -> None:
    """On whoever the holder has hit, or else on the attacker."""
    use = effect.use
    other = use and (use.target if use.user.id == effect.holder.id else use.user)
    if other and play[other.id].standing and play.state.hostile(other, effect.holder):
        conditions.give(play, other.id, effect.given, effect.amount)


def _end(play: Play, effect: _Effect) -> None:
    conditions.lift(play, effect.holder.id, effect.trait)


def _react(play: Play, effect: _Effect) -> None:
    """Nobody reacts to an ally, or to a reaction."""
    use = effect.use
    if use is None or use.reaction or not play.state.hostile(use.user, effect.holder):
        return
    pending = PendingReaction(effect.holder.id, use.user.id)
    if pending not in play.state.triggers:
        play.set(triggers=(*play.state.triggers, pending))


_VERBS: dict[Verb, Callable[[Play, _Effect], None]] = {
    Verb.ROLL_DAMAGE: _roll_damage,
    Verb.ROLL_HEALING: _roll_healing,
    Verb.LOSE_HP: _lose_hp,
    Verb.REGAIN_HP: _regain_hp,
    Verb.GAIN_SWAGGER: _gain_swagger,
    Verb.GAIN: _gain,
    Verb.INFLICT: _inflict,
    Verb.END: _end,
    Verb.REACT: _react,
}
