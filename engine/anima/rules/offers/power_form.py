"""The form of an action power: its targets, options and boosts, and a sensible way to use it."""

from msgspec.structs import replace

from engine.anima.messages.moves import Label
from engine.anima.model.commands import UsePower
from engine.anima.model.content import Power
from engine.anima.model.state import Conflict, Fighter
from engine.anima.rules import costs, powers, targets, wounds
from engine.anima.rules.offers import fields
from engine.anima.rules.traits import traits_of
from engine.api import Choice, Param, total_of, why_not


def form(conflict: Conflict, user: Fighter, command: UsePower) -> tuple[UsePower, list[Param]]:
    power = next(known for known in costs.powers_of(user, "action") if known.id == command.power)
    traits = traits_of(conflict, user)
    candidates = targets.candidates(conflict, user, power) if targets.are_picked(power) else []
    boosts = costs.powers_of(user, "boost")
    widening = [boost for boost in boosts if powers.widens(traits, boost)]
    if not power.individuals_only:
        boosts, widening = [boost for boost in boosts if boost not in widening], []

    params = _target_fields(power, candidates)
    if powers.has_recipient(power):
        params.append(fields.character("recipient", Label.recipient, conflict.allies(user)))
        command = replace(command, recipient=_neediest_ally(conflict, user))
    if powers.has_chosen_cost(power):
        most = user.charge - total_of(costs.surcharges(traits, [power]))
        params.append(Param("pay", Label.charge_dice, "number", low=power.cost, high=most))
        command = replace(command, pay=power.cost)
    params += fields.powers("boosts", Label.boosts, traits, boosts)
    return _aimed(conflict, command, _target_groups(conflict, power, candidates), widening), params


def _target_fields(power: Power, candidates: list[Fighter]) -> list[Param]:
    params = [fields.character("target", Label.target, candidates)] if candidates else []
    if power.options and len(candidates) != 1:
        options = tuple(Choice(option.id, Label.option_choice(option.name, option.cost)) for option in power.options)
        params.append(Param("options", Label.options, "many", options))
    more = replace(fields.character("more", Label.more_targets, candidates), kind="many", apart_from="target")
    if power.targets == "allies":
        params.append(more)
    if any(option.extra_targets for option in power.options):
        params.append(replace(more, needs="options"))
    return params


def _neediest_ally(conflict: Conflict, user: Fighter) -> str:
    """The most wounded of those who can heal."""

    def need(ally: Fighter) -> tuple[bool, int]:
        return not wounds.bar_to_healing(conflict, ally), ally.wounds

    neediest = max(conflict.allies(user), key=need, default=None)
    return neediest.id if neediest else ""


def _target_groups(conflict: Conflict, power: Power, candidates: list[Fighter]) -> list[list[str]]:
    """The sets of targets to try, the best first. An empty id is no target."""
    if not candidates:
        return [[""]]
    affected_first = sorted(candidates, key=lambda target: not targets.is_affected(conflict, power, target))
    groups = [[target.id] for target in affected_first]
    if power.targets == "allies":
        reached = [ally.id for ally in candidates if ally.sheet.kind == "individual" or not power.individuals_only]
        groups.insert(0, reached or [""])
    return groups


def _aimed(conflict: Conflict, command: UsePower, groups: list[list[str]], widening: list[Power]) -> UsePower:
    """The first legal use, which takes a boost only if it needs one. With none, the first, to show why not."""
    boost_sets = [(), *((boost.id,) for boost in widening)]
    uses = [
        replace(command, target=first, more=tuple(more), boosts=boosts)
        for first, *more in groups
        for boosts in boost_sets
    ]
    return next((use for use in uses if not why_not(powers.plan, conflict, use)), uses[0])
