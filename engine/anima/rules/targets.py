"""Whom an action power may be used on, and for whom it would change nothing."""

from engine.anima.data.traits import CONDITIONS
from engine.anima.messages.refusals import TARGETS, Refused
from engine.anima.messages.terms import KINDS, Count
from engine.anima.model.commands import UsePower
from engine.anima.model.content import Effect, Power
from engine.anima.model.state import Conflict, Fighter
from engine.anima.rules import conditions, eidolons, pools, wounds
from engine.api import Refusal, require


def candidates(conflict: Conflict, user: Fighter, power: Power) -> list[Fighter]:
    match power.targets:
        case "enemy" | "every_enemy":
            return conflict.enemies(user)
        case "ally" | "allies":
            # A defeated ally can still be cured, which is the only way to revive one who cannot heal.
            curing = bool(power.effects) and all(effect.do == "lift" for effect in power.effects)
            return conflict.on_field(user.side) if curing else conflict.standing(user.side)
        case "fallen":
            return [ally for ally in conflict.on_field(user.side) if ally.defeated]
        case "own_eidolon":
            return conflict.eidolons(user)
        case "enemy_eidolon":
            return [enemy for enemy in conflict.enemies(user) if enemy.summoner]
        case "none":
            return []


def are_picked(power: Power) -> bool:
    return power.targets not in ("none", "every_enemy")


def chosen(conflict: Conflict, power: Power, command: UsePower, allowed: int) -> tuple[Fighter, ...]:
    """The targets of a command that has paid for `allowed` of them."""
    possible = candidates(conflict, conflict.fighter(command.who), power)
    if not are_picked(power):
        require(not command.target and not command.more, Refused.takes_no_target(power.name))
        return tuple(possible)
    whom = TARGETS[power.targets]
    if not possible:
        raise Refusal(Refused.nobody_to_target(power.name, whom))
    if not command.target:
        raise Refusal(Refused.target_missing(power.name, whom))
    distinct = dict.fromkeys((command.target, *command.more))
    targets = tuple(map(conflict.fighter, distinct))
    for target in targets:
        if target not in possible:
            raise Refusal(Refused.wrong_target(power.name, whom, target.name))
    if power.targets != "allies":
        if len(targets) > allowed:
            raise Refusal(Refused.too_many_targets(power.name, Count.targets(allowed), len(targets)))
        require(len(targets) == allowed, Refused.too_few_targets)
    return targets


def check_reach(conflict: Conflict, user: Fighter, power: Power, target: Fighter, reaches_groups: bool) -> None:
    kind = target.sheet.kind
    if kind != "individual" and not reaches_groups:
        raise Refusal(Refused.individuals_only(target.name, KINDS[kind], power.name))
    if power.only_if and power.only_if not in target.conditions:
        needed = CONDITIONS.names[power.only_if]
        raise Refusal(Refused.needs_condition(power.name, needed))
    if power.targets == "own_eidolon":
        eidolons.check_call(conflict, user, target)
    if power.targets == "fallen" and (bar := wounds.bar_to_healing(conflict, target)):
        raise Refusal(Refused.cannot_heal(target.name, bar.name))


def is_affected(conflict: Conflict, power: Power, target: Fighter) -> bool:
    return not power.effects or any(would_change(conflict, effect, target) for effect in power.effects)


def would_change(conflict: Conflict, effect: Effect, subject: Fighter) -> bool:
    match effect.do:
        case "inflict":
            new = [condition for condition in effect.conditions if condition not in subject.conditions]
            return any(not conditions.immunity(conflict, subject, condition) for condition in new)
        case "lift":
            return any(each in subject.conditions and each not in conflict.overarching for each in effect.conditions)
        case "darken":
            return not conflict.darkness
        case "brighten":
            return conflict.darkness
        case "clear":
            return any(condition in conflict.overarching for condition in effect.conditions)
        case "gate":
            return conflict.gate_until < conflict.round + effect.amount - 1
        case "heal":
            return subject.wounds > 0 and not wounds.bar_to_healing(conflict, subject)
        case "refresh":
            return pools.fitting(conflict.table_rules, subject, "action", 1) > 0
        case _:
            return True
