"""The GM changes a unit's numbers, its conditions, or whether it has had its turn."""

from msgspec.structs import replace

from engine.api import Late, Malformed, NumberSet, Words, event, require
from engine.tactics.data import house_rules
from engine.tactics.messages.refusals import BadChange, BadTarget, Refused
from engine.tactics.messages.terms import Term
from engine.tactics.model.changes import AdjustHp, AdjustStat, SetCondition, Skip, Stat
from engine.tactics.model.content import MAX_STAT
from engine.tactics.model.events import GmSkipped
from engine.tactics.model.hooks import Kind
from engine.tactics.model.state import Battle, Unit
from engine.tactics.rules import conditions, effects, turns
from engine.tactics.rules.play import Play
from engine.tactics.rules.unit_traits import full_hp

STAT_NAMES: dict[Stat, Words] = {
    "hp": Term.full_hp,
    "move": Term.move,
    "jump": Term.jump,
    "accuracy": Term.accuracy,
    "evade": Term.evade,
    "shield": Term.shield,
    "mitigation": Term.mitigation,
}


def stat_bounds(stat: Stat) -> tuple[int, int]:
    return 1 if stat == "hp" else 0, MAX_STAT


def adjust_stat(play: Play, change: AdjustStat) -> None:
    unit, name = play[change.unit], STAT_NAMES[change.stat]
    least, most = stat_bounds(change.stat)
    old = getattr(unit.sheet, change.stat)
    new = old + change.by
    require(least <= new <= most, BadChange.stat_bounds(name, least, most))
    play.update(unit.id, sheet=replace(unit.sheet, **{change.stat: new}))
    play.update(unit.id, hp=min(unit.hp, full_hp(play.state, play[unit.id])))
    play.log_numbers(unit, event(NumberSet(unit.name, name, old, new), rule="gm"))


def adjust_hp(play: Play, change: AdjustHp) -> None:
    battle, unit = play.state, play[change.unit]
    most = full_hp(battle, unit)
    new = max(0, min(most, unit.hp + change.by))
    require(new != unit.hp, BadChange.hp_bounds(unit.name, most))
    require(unit.standing or not battle.occupant(unit.tile), BadTarget.stood_on(unit.name))
    require(new or not battle.find_hidden(unit.id), BadChange.falls_hidden(unit.name))
    play.log_numbers(unit, event(NumberSet(unit.name, Term.hp, unit.hp, new), rule="gm"))
    if new < unit.hp:
        effects.hurt(play, unit.id, unit.hp - new)
    else:
        effects.heal(play, unit.id, new - unit.hp)


def set_condition(play: Play, change: SetCondition) -> None:
    if change.condition not in house_rules.of_kind(play.state.house_rules, Kind.BANE, Kind.BOON):
        raise Malformed(BadChange.no_such_condition)
    unit = play[change.unit]
    require(unit.standing, Refused.knocked_out(unit.name))
    if change.on:
        conditions.give(play, unit.id, change.condition, change.turns)
    else:
        conditions.lift(play, unit.id, change.condition)


def skippable(battle: Battle) -> list[Unit]:
    return [battle.unit(battle.turn.unit)] if battle.turn else turns.choosable(battle)


def skip_turn(play: Play, change: Skip) -> None:
    unit = play[change.unit]
    if unit not in skippable(play.state):
        raise Late(BadChange.not_its_turn(unit.name))
    play.log_about(unit.id, GmSkipped(unit.name))
    play.set(clash=None, triggers=())
    turns.open_turn(play, unit.id)
    turns.end_turn(play)
