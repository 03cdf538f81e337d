"""By post, a player gives a character's next actions ahead. Each is played as an ordinary move when its turn comes."""

from typing import TypeVar

from msgspec.structs import asdict, replace

from engine.anima.messages.plans import Planning, Step
from engine.anima.messages.refusals import Refused
from engine.anima.model import commands
from engine.anima.model.commands import BEST_SKILL, Plan
from engine.anima.model.state import Conflict, Fighter
from engine.anima.rules import costs, moves, pools, rolls, skills, strike, turns
from engine.anima.rules.play import Play
from engine.anima.rules.traits import traits_of
from engine.anima.rules.view import view_of
from engine.api import (
    Command,
    Late,
    PlanStep,
    Refusal,
    Viewer,
    Words,
    check_room,
    joined,
    listed,
    plan_followed,
    plan_lapsed,
    plan_of,
    why_not,
    with_step,
    without_steps,
)

# For each character.
MAX_STEPS = 6
MOVES: dict[commands.Planned, type[commands.Move]] = {
    "maneuver": commands.Maneuver,
    "strike": commands.Strike,
    "achieve": commands.Achieve,
    "power": commands.UsePower,
    "breathe": commands.Breathe,
}
# More than any move costs.
_PLENTY = 12
C = TypeVar("C", bound=Command)


def recast(command: Command, kind: type[C], **more: object) -> C:
    """As a command of another kind, with the fields that the two share."""
    shared = {name: value for name, value in asdict(command).items() if name in kind.__struct_fields__}
    return kind(**shared | more)


def steps_of(conflict: Conflict, fighter: Fighter) -> list[PlanStep[Plan]]:
    return [step for step in plan_of(conflict.plans, fighter.seat).steps if step.move.who == fighter.id]


def may_plan(conflict: Conflict, fighter: Fighter) -> bool:
    return conflict.by_post and not why_not(_check_waiting, conflict, fighter)


def _check_waiting(conflict: Conflict, fighter: Fighter) -> None:
    """So no step is played by the command that gives it."""
    if conflict.phase == "over":
        raise Late(Refused.over)
    if not fighter.standing:
        raise Refusal(Refused.out_of_fight(fighter.name))
    if conflict.turn and (acting := conflict.fighter(conflict.turn.who)).seat == fighter.seat:
        raise Late(Planning.own_turn(acting.name))
    if not why_not(turns.check_turn, conflict, fighter):
        raise Late(Planning.own_turn(fighter.name))


def with_full_pools(conflict: Conflict, who: str) -> Conflict:
    """What a plan is checked against, since its character may gain the dice before it is played."""

    def filled(fighter: Fighter) -> Fighter:
        dice = {pool: pools.within_cap(conflict.table_rules, fighter, pool, _PLENTY) for pool in pools.POOLS}
        return replace(fighter, tokens=0, **dice)

    return replace(conflict, fighters=tuple(filled(each) if each.id == who else each for each in conflict.fighters))


def check(conflict: Conflict, plan: Plan) -> None:
    fighter = conflict.fighter(plan.who)
    check_room(len(steps_of(conflict, fighter)), MAX_STEPS, conflict.by_post)
    _check_waiting(conflict, fighter)
    moves.check_details(with_full_pools(conflict, plan.who), as_given(conflict, plan))


def as_given(conflict: Conflict, plan: Plan) -> commands.Move:
    """The move, with the skill and the target that were left open filled in."""
    fighter = conflict.fighter(plan.who)
    if plan.skill == BEST_SKILL:
        plan = replace(plan, skill=skills.best_skill(fighter))
    if plan.do == "strike" and not plan.target:
        plan = replace(plan, target=strike.easiest_target(conflict, fighter).id)
    return recast(plan, MOVES[plan.do])


def give(play: Play, viewer: Viewer, plan: Plan) -> None:
    conflict, fighter = play.state, play[plan.who]
    named = tuple(filter(None, (plan.who, plan.target, plan.recipient, plan.whose, *plan.more)))
    step = PlanStep(plan, _in_words(conflict, fighter, plan), named)
    play.set(plans=with_step(conflict.plans, viewer, fighter.seat, step))


def _in_words(conflict: Conflict, fighter: Fighter, plan: Plan) -> Words:
    who, powers = fighter.name, {power.id: power.name for power in costs.powers_of(fighter, "action")}
    if plan.do == "breathe":
        return Step.breathe(who)
    if plan.do == "maneuver":
        return joined(" ", (Step.maneuver(who, plan.dice), Step.until(plan.until) if plan.until else ""))
    extras: list[Words] = []
    if plan.do == "power":
        targets = [each.name for each in conflict.fighters if each.id in (plan.target, *plan.more)]
        power = powers[plan.power]
        action = Step.power_on(who, power, listed(targets)) if targets else Step.power(who, power)
    else:
        if plan.do == "achieve":
            action = Step.achieve(who, conflict.goal(plan.goal).name, plan.dice)
        elif plan.target:
            action = Step.strike(who, conflict.fighter(plan.target).name, plan.dice)
        else:
            action = Step.strike_weakest(who, plan.dice)
        known = costs.powers_of(fighter, "strike" if plan.do == "strike" else "achievement")
        if paid := [power.name for power in known if power.id in plan.powers]:
            extras.append(Step.with_powers(listed(paid)))
    return joined(" ", (action, *extras, Step.for_a_token if plan.for_a_token else ""))


def repair(play: Play) -> None:
    """Plans end with the conflict, and with play by post."""
    conflict = play.state
    if conflict.plans and (conflict.phase == "over" or not conflict.by_post):
        play.set(plans=tuple(replace(plan, steps=()) for plan in conflict.plans))


def play_next(play: Play) -> bool:
    """Takes the next step of a character who is due, and says whether there was one."""
    if not play.state.plans:
        return False
    for fighter in turns.due(play.state):
        steps = steps_of(play.state, fighter)
        if steps and fighter.standing and _take(play, fighter, steps[0]):
            return True
    return False


def _take(play: Play, fighter: Fighter, step: PlanStep[Plan]) -> bool:
    plan, whole = step.move, plan_of(play.state.plans, fighter.seat)
    repeats = plan.do == "maneuver" and plan.until > 0
    if repeats and fighter.strike >= plan.until:
        play.set(plans=without_steps(play.state.plans, fighter.seat, step.__eq__))
        return True
    # It is judged by what its player knows, as a move by hand is.
    known = view_of(play.state, Viewer((fighter.seat,))).conflict
    move = _as_far_as_it_can_be_paid(known, plan)
    reason = why_not(moves.check, known, move)
    if turns.has_acted(known, fighter) and (reason or not plan.for_a_token):
        return False
    if reason:
        play.log(plan_lapsed(whole, step, reason))
        play.set(plans=without_steps(play.state.plans, fighter.seat, lambda each: each.move.who == fighter.id))
        return True
    play.log(plan_followed(whole, step))
    if not repeats:
        play.set(plans=without_steps(play.state.plans, fighter.seat, step.__eq__))
    moves.carry_out(play, move)
    return True


def _as_far_as_it_can_be_paid(conflict: Conflict, plan: Plan) -> commands.Move:
    """With the dice that there are, and without powers that cannot be used now."""
    fighter, move = conflict.fighter(plan.who), as_given(conflict, plan)
    if isinstance(move, commands.Repeatable):
        move = replace(move, extra=turns.has_acted(conflict, fighter))
    if isinstance(move, commands.Maneuver):
        held = turns.action_dice_on_turn(fighter, traits_of(conflict, fighter))
        return replace(move, dice=max(1, min(move.dice, held)), at_once=True)
    if isinstance(move, commands.Strike | commands.Achieve):
        move = replace(move, dice=max(1, min(move.dice, fighter.strike, rolls.MAX_STRIKE_DICE)))
        return replace(move, powers=()) if why_not(moves.check_details, conflict, move) else move
    return move
