"""Using an action power: its options and boosts, its cost, and its effects."""

from dataclasses import dataclass

from msgspec.structs import replace

from engine.anima.messages.refusals import Refused
from engine.anima.messages.terms import Reason
from engine.anima.model import events
from engine.anima.model.commands import UsePower
from engine.anima.model.content import ON_THE_CONFLICT, Effect, Power, PowerOption
from engine.anima.model.hooks import Fact, Moment, Permission
from engine.anima.model.state import Conflict, Fighter
from engine.anima.rules import content_traits, costs, pools, swarms, targets, turns
from engine.anima.rules.play import Play, Trigger
from engine.anima.rules.traits import HeldTraits, traits_of
from engine.api import Modifier, Refusal, event, require, total_of


@dataclass(frozen=True)
class Use:
    """A legal use of a power, worked out in full."""

    power: Power
    targets: tuple[Fighter, ...]
    effects: tuple[Effect, ...]
    cost_terms: tuple[Modifier, ...]
    boosts: tuple[Power, ...]

    @property
    def cost(self) -> int:
        return max(0, total_of(self.cost_terms))


def has_recipient(power: Power) -> bool:
    return any(effect.on == "recipient" for effect in power.effects)


def has_chosen_cost(power: Power) -> bool:
    return power.does("combo")


def adds_level(power: Power) -> bool:
    return power.targets in ("own_eidolon", "enemy_eidolon")


def widens(user: HeldTraits, boost: Power) -> bool:
    """Whether a boost lets a power for individuals reach a squad or a swarm."""
    return bool(user.of_power(boost).grants(Permission.REACH_GROUPS))


def _reaches_groups(user: HeldTraits, boosts: list[Power]) -> bool:
    return bool(user.grants(Permission.REACH_GROUPS)) or any(widens(user, boost) for boost in boosts)


def check_may_have(fighter: Fighter, power: Power) -> None:
    if power.adversaries_only and fighter.of_the_party:
        raise Refusal(Refused.adversaries_only(power.name))


def plan(conflict: Conflict, command: UsePower) -> Use:
    """Works a use out, or refuses it."""
    user = conflict.fighter(command.who)
    traits = traits_of(conflict, user)
    [power] = costs.chosen_powers(user, "action", (command.power,))
    check_may_have(user, power)
    boosts = costs.chosen_powers(user, "boost", command.boosts)
    options = [option for option in power.options if option.id in command.options]
    if len(options) != len(command.options):
        raise Refusal(Refused.no_option(power.name))

    chosen = targets.chosen(conflict, power, command, allowed=1 + sum(option.extra_targets for option in options))
    reaches_groups = not power.individuals_only or _reaches_groups(traits, boosts)
    for target in chosen:
        targets.check_reach(conflict, user, power, target, reaches_groups)
    if has_recipient(power):
        allies = [ally.id for ally in conflict.allies(user)]
        require(command.recipient in allies, Refused.no_recipient(power.name))

    for effect in power.effects:
        if effect.do == "spawn" and effect.on == "user":
            swarms.check_spawn(conflict, user, effect.amount)

    cost_terms = _cost_terms(power, command.pay, chosen, options, boosts)
    cost_terms += costs.surcharges(traits, [power, *boosts])
    from_options = [effect for option in options for effect in option.effects]
    use = Use(power, chosen, (*power.effects, *from_options), tuple(cost_terms), tuple(boosts))
    costs.check_can_use(conflict, user, [power, *boosts], use.cost)
    return use


def _cost_terms(
    power: Power, pay: int, chosen: tuple[Fighter, ...], options: list[PowerOption], boosts: list[Power]
) -> list[Modifier]:
    if has_chosen_cost(power):
        require(pay >= power.cost, Refused.pay_more(power.cost, power.name))
    elif pay:
        raise Refusal(Refused.fixed_cost(power.name))
    cost_terms = [Modifier(power.name, max(power.cost, pay))]
    if adds_level(power):
        cost_terms += [Modifier(Reason.level(eidolon.name), eidolon.sheet.level) for eidolon in chosen]
    cost_terms += [Modifier(option.name, option.cost) for option in options]
    cost_terms += [Modifier(boost.name, boost.cost) for boost in boosts]
    return cost_terms


def wasted_on(conflict: Conflict, command: UsePower, use: Use) -> list[Fighter]:
    """Those for whom this use would change nothing."""
    subjects = use.targets or (conflict.fighter(command.who),)
    wasted = [subject for subject in subjects if not targets.is_affected(conflict, use.power, subject)]
    for effect in use.effects:
        if effect.on != "target":
            other = conflict.fighter(command.who if effect.on == "user" else command.recipient)
            if not targets.would_change(conflict, effect, other):
                wasted.append(other)
    return wasted


def use_power(play: Play, command: UsePower) -> None:
    use, user = plan(play.state, command), play[command.who]
    pools.spend(play, user.id, "charge", use.cost)
    names = tuple(target.name for target in use.targets)
    cover = events.PowerUsed(
        user.name, use.power.name, names, costs.by_hand(play.state.house_rules, (use.power, *use.boosts))
    )
    full = event(replace(cover, cost=use.cost), modifiers=use.cost_terms)
    play.log(full.kept_for(user.insiders, event(cover)))

    traits = traits_of(play.state, user).given({Fact.CHARGE_PAID: command.pay})
    target_ids = [target.id for target in use.targets]
    subjects = {"target": target_ids, "user": [user.id], "recipient": [command.recipient]}
    for effect in use.effects:
        as_trait = HeldTraits(content_traits.of_action_effect(use.power, effect), traits.facts)
        on_conflict = effect.do in ON_THE_CONFLICT
        _act_on(play, as_trait, user.id, [user.id] if on_conflict else subjects[effect.on])
    for power in (use.power, *use.boosts):
        _act_on(play, traits.of_power(power), user.id, target_ids or [user.id])
    turns.close_action(play)


def _act_on(play: Play, power: HeldTraits, user: str, subjects: list[str]) -> None:
    for subject in subjects:
        for outcome in power.on(Moment.POWER_USED):
            play.perform(outcome, Trigger(Moment.POWER_USED, user, subject))
