"""Action powers: whom they may target, and what they cost with their options and boosts."""

from dataclasses import dataclass

from engine.anima.model.commands import UsePower
from engine.anima.model.content import Effect, Power, PowerOption
from engine.anima.model.state import Conflict, Fighter
from engine.anima.rules import costs, eidolons
from engine.anima.rules.conditions import hex_surcharge
from engine.anima.rules.pools import fitting
from engine.core.dice.modifiers import Modifier
from engine.core.errors import require
from engine.core.words import counted

TARGET_WORDS = {
    "enemy": "an enemy who is still in the fight",
    "ally": "someone on your side who is still in the fight",
    "allies": "those on your side who are still in the fight",
    "fallen": "a defeated ally",
    "own_eidolon": "an eidolon bonded to you",
    "enemy_eidolon": "an enemy’s eidolon",
}


@dataclass(frozen=True)
class Use:
    """A legal use of a power, worked out in full."""

    power: Power
    targets: tuple[Fighter, ...]
    effects: tuple[Effect, ...]
    bill: tuple[Modifier, ...]
    boosts: tuple[Power, ...]

    @property
    def cost(self) -> int:
        return sum(item.amount for item in self.bill)


def candidates(conflict: Conflict, user: Fighter, power: Power) -> list[Fighter]:
    match power.targets:
        case "enemy" | "every_enemy":
            return conflict.enemies(user)
        case "ally" | "allies":
            # A defeated ally can still be cured, which is the only way to revive one who is Diseased.
            curing = bool(power.effects) and all(effect.do == "lift" for effect in power.effects)
            present = (f for f in conflict.fighters if f.side == user.side and f.place == "field")
            return [f for f in present if curing or f.standing]
        case "fallen":
            return [f for f in conflict.fighters if f.side == user.side and f.place == "field" and f.defeated]
        case "own_eidolon":
            return conflict.eidolons(user)
        case "enemy_eidolon":
            return [enemy for enemy in conflict.enemies(user) if enemy.summoner]
        case "none":
            return []


def picks_target(power: Power) -> bool:
    return power.targets in TARGET_WORDS


def has_recipient(power: Power) -> bool:
    return any(effect.on == "recipient" for effect in power.effects)


def changes_something(conflict: Conflict, power: Power, target: Fighter) -> bool:
    return not power.effects or not all(_idle(conflict, effect, target) for effect in power.effects)


def wasted_on(conflict: Conflict, command: UsePower, use: Use) -> list[Fighter]:
    """Those for whom this use would change nothing."""
    subjects = use.targets or (conflict.fighter(command.who),)
    wasted = [subject for subject in subjects if not changes_something(conflict, use.power, subject)]
    for effect in use.effects:
        if effect.on != "target":
            other = conflict.fighter(command.who if effect.on == "user" else command.recipient)
            wasted += [other] if _idle(conflict, effect, other) else []
    return wasted


def _idle(conflict: Conflict, effect: Effect, subject: Fighter) -> bool:
    has = [condition in subject.conditions for condition in effect.conditions]
    idle = {
        "inflict": all(has),
        "lift": not any(has),
        "darken": conflict.darkness,
        "brighten": not conflict.darkness,
        "heal": not subject.wounds or "diseased" in subject.conditions,
        "refresh": not fitting(conflict.options, subject, "action", 1),
    }
    return idle.get(effect.do, False)


def plan(conflict: Conflict, command: UsePower) -> Use:
    user = conflict.fighter(command.who)
    [power] = costs.chosen_powers(user, "action", (command.power,))
    require(user.side == "foes" or not power.adversaries_only, f"{power.name} is for adversaries only.")
    boosts = costs.chosen_powers(user, "boost", command.boosts)
    options = [option for option in power.options if option.id in command.options]
    require(len(options) == len(command.options), f"{power.name} has no such option.")
    targets = _targets(conflict, power, options, command)
    for target in targets:
        _check_target(conflict, user, power, target, widened=any(boost.does("widen") for boost in boosts))
    if has_recipient(power):
        allies = [ally.id for ally in conflict.allies(user)]
        require(command.recipient in allies, f"{power.name} needs an ally in the fight to receive it.")
    effects = (*power.effects, *(effect for option in options for effect in option.effects))
    use = Use(power, targets, effects, _bill(user, power, targets, options, boosts, command.pay), tuple(boosts))
    costs.check_can_pay(user, use.cost)
    return use


def _targets(conflict: Conflict, power: Power, options: list[PowerOption], command: UsePower) -> tuple[Fighter, ...]:
    possible = candidates(conflict, conflict.fighter(command.who), power)
    if not picks_target(power):
        require(not command.target and not command.more, f"{power.name} takes no chosen target.")
        return tuple(possible)
    wanted = f"{power.name} is used on {TARGET_WORDS[power.targets]}"
    require(possible, f"{wanted}, and there is none.")
    require(command.target, f"{wanted}. Pick one.")
    targets = tuple(map(conflict.fighter, dict.fromkeys((command.target, *command.more))))
    for target in targets:
        require(target in possible, f"{wanted}, which {target.name} is not.")
    if power.targets != "allies":
        allowed = 1 + sum(option.extra_targets for option in options)
        require(len(targets) <= allowed, f"{power.name} reaches {counted(allowed, 'target')}, not {len(targets)}.")
        require(len(targets) == allowed, "Pick the further target that the option pays for.")
    return targets


def _check_target(conflict: Conflict, user: Fighter, power: Power, target: Fighter, widened: bool) -> None:
    require(
        widened or not power.individuals_only or target.sheet.kind == "individual",
        f"{target.name} is a {target.sheet.kind}, and {power.name} reaches only individuals without a boost.",
    )
    if power.targets == "own_eidolon":
        eidolons.check_call(conflict, user, target)
    if power.targets == "fallen":
        require(
            "diseased" not in target.conditions,
            f"{target.name} is Diseased, and cannot heal in this conflict.",
        )


def _bill(
    user: Fighter,
    power: Power,
    targets: tuple[Fighter, ...],
    options: list[PowerOption],
    boosts: list[Power],
    pay: int,
) -> tuple[Modifier, ...]:
    if power.does("combo"):
        require(
            pay >= power.cost,
            f"Put at least {counted(power.cost, 'charge die', 'charge dice')} into {power.name}.",
        )
    else:
        require(pay == 0, f"{power.name} has a fixed cost.")
    bill = [Modifier(power.name, max(power.cost, pay))]
    if power.targets in ("own_eidolon", "enemy_eidolon"):
        bill += [Modifier(f"level of {target.name}", target.sheet.level) for target in targets]
    bill += [Modifier(option.name, option.cost) for option in options]
    bill += [Modifier(boost.name, boost.cost) for boost in boosts]
    if surcharge := hex_surcharge(user) * (1 + len(boosts)):
        bill.append(Modifier("Hexed", surcharge))
    return tuple(bill)
