"""What an Action, or an answer at a Break, may bring."""

from collections.abc import Iterator
from fractions import Fraction

from engine.api import (
    Answer,
    Chart,
    Command,
    Forecast,
    Refusal,
    RollSpec,
    Words,
    as_adjusted,
    at_least,
    chance_to_pass,
    chart,
    listed,
    regroup,
    totals,
)
from engine.tactics.data import traits
from engine.tactics.messages.odds import Odds, Remark
from engine.tactics.messages.plans import Planning
from engine.tactics.model.commands import Act, Plan
from engine.tactics.model.state import Battle, Clash, Unit
from engine.tactics.rules import actions, breaks, channeling, clash_rolls, dice, reactions
from engine.tactics.rules.offers import aiming
from engine.tactics.rules.post import planned_turns, plans


def forecast(battle: Battle, command: Command) -> Forecast | None:
    if isinstance(command, Answer):
        return _of_break(battle, command)
    if isinstance(command, Plan):
        return _of_plan(plans.as_on_its_turn(battle), command)
    if not isinstance(command, Act):
        return None
    actions.check(battle, command)
    clash = actions.preview(battle, command)
    return _of_clash(battle, clash, tuple(_remarks(battle, clash)))


def _of_plan(battle: Battle, plan: Plan) -> Forecast | None:
    if plan.do in ("move", "wait") or not plan.target:
        return None
    try:
        moved = planned_turns.from_best_tile(battle, plan)
    except Refusal as refusal:
        return Forecast("", remarks=(refusal.reason,))
    return _of_clash(moved, actions.preview(moved, planned_turns.action_of(moved, plan)), (Planning.as_things_stand,))


def _of_break(battle: Battle, answer: Answer) -> Forecast | None:
    clash = battle.clash
    decision = next((decision for decision in battle.decisions if decision.id == answer.decision), None)
    if clash is None or decision is None or clash.stage in ("venom", "done"):
        return None
    if all(choice.id != answer.choice for choice in decision.choices):
        return None
    answered = clash_rolls.with_spend(clash, clash.stage, decision.seat, int(answer.choice))
    return _of_clash(battle, breaks.projected(battle, answered), ())


def _of_clash(battle: Battle, clash: Clash, remarks: tuple[Words, ...]) -> Forecast:
    parts = tuple(_for_target(battle, clash, target) for target in clash_rolls.targets(battle, clash))
    return Forecast("" if parts else Odds.nobody_yet, remarks=remarks, parts=parts)


def _for_target(battle: Battle, clash: Clash, target: Unit) -> Forecast:
    technique, user = clash.technique, battle.unit(clash.user)
    unknown = target.blank or (technique.harmful and user.blank)
    heading = target.name if unknown else Odds.target(target.name, target.hp)
    if technique.harmful and not battle.hostile(user, target):
        heading = Odds.ally(heading)
    if unknown:
        return Forecast(heading, remarks=(Remark.unknown,))
    if technique.harmful:
        return _harm(battle, clash, target, heading)
    if technique.does == "healing":
        return Forecast(heading, charts=(_healing(battle, clash, target),))
    return Forecast(heading)


def _harm(battle: Battle, clash: Clash, target: Unit, heading: Words) -> Forecast:
    technique = clash.technique
    chances: list[tuple[Words, Fraction]] = []
    charts: list[Chart] = []
    hit_roll = None
    if clash_rolls.before_to_hit(clash):
        hit_roll = _adjusted_for(battle, clash, target, clash_rolls.hit_roll(battle, clash, target))
    hit = chance_to_pass(hit_roll) if hit_roll else Fraction(1)
    if hit_roll:
        chances.append((Odds.hit, hit))
    knock_out = Fraction(0)
    if technique.does == "damage":
        damage, knock_out = _damage(battle, clash, target)
        charts.append(damage)
        chances.append((Odds.knock_out, hit * knock_out))
    if technique.bane:
        affliction = clash_rolls.affliction_roll(battle, clash, target)
        takes_hold = chance_to_pass(_adjusted_for(battle, clash, target, affliction))
        chances.append((traits.name(technique.bane), hit * (1 - knock_out) * takes_hold))
    return Forecast(heading, hit_roll.modifiers if hit_roll else (), tuple(charts), tuple(chances))


def _damage(battle: Battle, clash: Clash, target: Unit) -> tuple[Chart, Fraction]:
    """Given a hit: the damage, and the chance of a knock-out."""
    spec = _adjusted(battle, clash, clash_rolls.amount_roll(battle, clash))
    protection = clash_rolls.protection(battle, clash, target)
    rolled = totals(spec)
    dealt = regroup(rolled.ways, protection.dealt)
    formula = dice.written(spec)
    if protection.mitigation:
        formula += f" {'−' if protection.mitigation > 0 else '+'} {abs(protection.mitigation)}"
    return chart(Odds.damage(formula), dealt, rolled.out_of), at_least(dealt, target.hp, rolled.out_of)


def _healing(battle: Battle, clash: Clash, target: Unit) -> Chart:
    spec = _adjusted(battle, clash, clash_rolls.amount_roll(battle, clash))
    rolled = totals(spec)
    healed = regroup(rolled.ways, clash_rolls.recovery(battle, clash, target).healed)
    return chart(Odds.healing(dice.written(spec)), healed, rolled.out_of)


def _adjusted(battle: Battle, clash: Clash, spec: RollSpec) -> RollSpec:
    return as_adjusted(spec, battle.unit(clash.user).clan, clash.user)


def _adjusted_for(battle: Battle, clash: Clash, target: Unit, spec: RollSpec) -> RollSpec:
    """Of a roll that is made for each target, the first uses up an adjustment by hand."""
    is_first = target.id == clash_rolls.targets(battle, clash)[0].id
    return _adjusted(battle, clash, spec) if is_first else spec


def _remarks(battle: Battle, clash: Clash) -> Iterator[Words]:
    user, technique, targets = battle.unit(clash.user), clash.technique, clash_rolls.targets(battle, clash)
    enemies = [target for target in targets if battle.hostile(user, target)]
    allies = [target for target in targets if not battle.hostile(user, target)]
    if clash.charged:
        delay = dice.written(_adjusted(battle, clash, channeling.roll(battle, clash_rolls.use_of(battle, clash))))
        yield Remark.after_own_turns(delay) if battle.options.channeling == "own" else Remark.after_any_turns(delay)
    if user.channel:
        yield Remark.cancels(user.channel.ability.name)
    if technique.harmful and allies:
        yield Remark.friendly_fire(listed(ally.name for ally in allies))
    if not technique.harmful and targets and not aiming.good_done(battle, user, technique, targets):
        yield Remark.not_needed
    for clan in map(battle.clan, dict.fromkeys(enemy.clan for enemy in enemies)):
        if clan.swagger:
            yield Remark.can_answer(clan.name, clan.swagger)
    for enemy in enemies:
        if response := reactions.possible_response(battle, clash, enemy):
            yield Remark.may_react(enemy.name, response.name)
