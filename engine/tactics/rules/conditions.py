"""Banes and boons: gaining one, how long it lasts, and losing it. What each one does is in data/traits.json."""

from msgspec.structs import replace

from engine.api import Modifier, RollSpec
from engine.tactics.data import house_rules
from engine.tactics.messages.terms import Purpose, Term
from engine.tactics.model.events import ChannelBroken, ConditionEnded, ConditionGained
from engine.tactics.model.hooks import Kind, Permission, Roll, Value
from engine.tactics.model.state import Battle, TimedCondition, Unit
from engine.tactics.rules import dice
from engine.tactics.rules.play import Play
from engine.tactics.rules.unit_traits import Use, full_hp, traits_of

RATE_PER_SWAGGER = 10


def affliction_roll(battle: Battle, use: Use, target: Unit, *, boost: int = 0) -> RollSpec:
    """For a technique's bane to take hold. `boost` is the Swagger spent on it."""
    use = use.at(target)
    terms = [Modifier(Term.affliction_rate, use.technique.rate)]
    if boost:
        terms.append(Modifier(Term.swagger, RATE_PER_SWAGGER * boost))
    resistance = traits_of(battle, target, use).modifiers(Value.RESISTANCE, 0)
    terms += [Modifier(term.reason, -term.amount) for term in resistance]
    return traits_of(battle, use.user, use).shape(Roll.AFFLICTION, dice.percentile_roll(Purpose.affliction, terms))


def give(play: Play, unit_id: str, condition: str, turns: int) -> None:
    """A condition given twice lasts for the longer of the two times."""
    unit = play[unit_id]
    old = next((timed for timed in unit.conditions if timed.condition == condition), None)
    longest = max(turns, old.turns) if old else turns
    if turns == longest:
        others = (timed for timed in unit.conditions if timed is not old)
        play.update(unit_id, conditions=(*others, _renewed(play.state, unit, TimedCondition(condition, turns), old)))
    play.log_about(unit_id, ConditionGained(unit.name, condition, longest), rule=condition)
    enforce(play, play[unit_id])


def _renewed(battle: Battle, unit: Unit, new: TimedCondition, old: TimedCondition | None) -> TimedCondition:
    """The unit's own turn does not count if it is under way."""
    if battle.turn is None or battle.turn.unit != unit.id:
        return new
    # One that was already running still has this turn's effect, so it is lengthened rather than made fresh.
    if old and not old.fresh:
        return replace(new, turns=new.turns + 1)
    return replace(new, fresh=True)


def lift(play: Play, unit_id: str, condition: str) -> None:
    unit = play[unit_id]
    if unit.has(condition):
        play.update(unit_id, conditions=tuple(timed for timed in unit.conditions if timed.condition != condition))
        play.log_about(unit_id, ConditionEnded(unit.name, condition), rule=condition)
        enforce(play, play[unit_id])


def cure(play: Play, unit_id: str) -> None:
    for bane in house_rules.of_kind(play.state.house_rules, Kind.BANE):
        lift(play, unit_id, bane)


def count_turn(play: Play, unit_id: str) -> None:
    """As a unit's turn ends, each of its conditions is a turn older."""
    for timed in play[unit_id].conditions:
        if timed.turns == 1 and not timed.fresh:
            lift(play, unit_id, timed.condition)
    play.update(unit_id, conditions=tuple(map(_older, play[unit_id].conditions)))


def _older(timed: TimedCondition) -> TimedCondition:
    return replace(timed, fresh=False) if timed.fresh else replace(timed, turns=timed.turns - 1)


def enforce(play: Play, unit: Unit) -> None:
    """Takes from a unit what its conditions no longer allow: Channeling, and HP beyond its full HP."""
    if unit.channel and not may_channel(play.state, unit):
        break_channel(play, unit.id)
    if unit.hp > (most := full_hp(play.state, unit)):
        play.update(unit.id, hp=most)


def follow_house_rules(play: Play) -> None:
    """An ability whose rule has gone stays as a reminder, and a condition goes with its rule."""
    book = house_rules.conditions(play.state.house_rules)
    for unit in (*play.state.units, *play.state.lurkers):
        play.update(unit.id, conditions=tuple(timed for timed in unit.conditions if timed.condition in book))
        enforce(play, play[unit.id])


def may_channel(battle: Battle, unit: Unit) -> bool:
    use = Use(unit, unit.channel.ability, charged=True) if unit.channel else None
    return not traits_of(battle, unit, use).forbids(Permission.CHANNEL)


def break_channel(play: Play, unit_id: str) -> None:
    unit = play[unit_id]
    if unit.channel:
        play.update(unit_id, channel=None)
        play.log_about(unit_id, ChannelBroken(unit.name, unit.channel.ability.name))
