"""Achievements, and the goals that they reach."""

from engine.anima.model.commands import Achieve
from engine.anima.model.content import SIDE_NAMES, Goal, GoalEffect, Side
from engine.anima.model.state import Action, Conflict, Fighter, Outcome, Play
from engine.anima.rules import conditions, costs, passions, rolls, skills
from engine.anima.rules.pools import gain, spend
from engine.core.dice.modifiers import Modifier
from engine.core.errors import require
from engine.core.game.offers import why_not


def reached(successes: int, goal: Goal) -> bool:
    return successes >= goal.difficulty


def locked(conflict: Conflict, goal: Goal) -> bool:
    return bool(goal.after) and goal.after not in conflict.achieved


def check_goal(conflict: Conflict, goal: Goal, side: Side) -> None:
    require(goal.id not in conflict.achieved, f"“{goal.name}” has already been achieved.")
    require(goal.side in (None, side), f"“{goal.name}” is not open to {SIDE_NAMES[side]}.")
    if locked(conflict, goal):
        require(False, f"“{goal.name}” is locked until “{conflict.goal(goal.after).name}” is achieved.")


def open_goals(conflict: Conflict, side: Side) -> list[Goal]:
    return [goal for goal in conflict.goals if not why_not(check_goal, conflict, goal, side)]


def charge_cost(actor: Fighter, command: Achieve) -> int:
    return costs.price(actor, costs.chosen_powers(actor, "achievement", command.powers))


def check(conflict: Conflict, command: Achieve) -> None:
    actor = conflict.fighter(command.who)
    require(open_goals(conflict, actor.side) or command.goal, f"No goal is open to {SIDE_NAMES[actor.side]}.")
    check_goal(conflict, conflict.goal(command.goal), actor.side)
    rolls.check_strike_dice(actor, command.dice)
    skills.check_skill(actor, command.skill)
    costs.check_can_pay(actor, charge_cost(actor, command))


def pool(conflict: Conflict, command: Achieve) -> tuple[Modifier, ...]:
    actor = conflict.fighter(command.who)
    return (
        Modifier("strike dice", command.dice),
        *skills.skill_dice(actor, command.skill),
        *rolls.bonus_dice(conflict, actor, "achievement", costs.chosen_powers(actor, "achievement", command.powers)),
    )


def begin(play: Play, command: Achieve) -> None:
    who, actor = command.who, play[command.who]
    paid = charge_cost(actor, command)
    play.set(
        action=Action(
            play.next_id(), "achievement", who, "reroll", command.dice, command.skill,
            goal=command.goal, charge_paid=paid, pool=pool(play.state, command),
        )
    )  # fmt: skip
    spend(play, who, "strike", command.dice)
    spend(play, who, "charge", paid)
    skills.mark(play, who, command.skill)
    powers = costs.chosen_powers(actor, "achievement", command.powers)
    rolls.roll(
        play,
        goal=play.state.goal(command.goal).name,
        skill=actor.sheet.skills[command.skill].name,
        by_hand=costs.by_hand(powers),
    )


def resolve(play: Play) -> None:
    action = play.action
    goal, made = play.state.goal(action.goal), rolls.successes(action.faces)
    achieved = reached(made, goal)
    play.update_action(stage="reward", achieved=achieved)
    facts = {"goal": goal.name, "successes": made, "difficulty": goal.difficulty}
    if achieved:
        play.tell("achieved", "achievement", action.who, story=goal.story, **facts)
        play.set(achieved=(*play.state.achieved, goal.id))
        for effect in goal.effects:
            _take_effect(play, effect, play[action.who].side)
    else:
        play.tell("not_achieved", "achievement", action.who, **facts)
        gain(play, action.who, "strike", action.dice)
        play.confide("dice_returned", "achievement", action.who, dice=action.dice)
        passions.on_failure(play, action.who, action.charge_paid)


def _take_effect(play: Play, effect: GoalEffect, achiever: Side) -> None:
    if effect.do == "end":
        play.set(outcome=Outcome(achiever, "goal"))
    elif effect.do in ("darken", "brighten"):
        conditions.set_darkness(play, effect.do == "darken")
    elif effect.do == "rearm":
        play.update(effect.whom, disarmed=False)
        play.tell("rearmed", "disarm", effect.whom)
    else:
        for fighter in play.state.fighters:
            if fighter.place == "field" and effect.whom in (fighter.id, fighter.side):
                _affect(play, fighter, effect)


def _affect(play: Play, fighter: Fighter, effect: GoalEffect) -> None:
    if effect.do == "defense":
        play.update(fighter.id, defense_shift=fighter.defense_shift + effect.amount)
        play.tell("defense_changed", "goals", fighter.id, amount=effect.amount)
    elif effect.condition:
        (conditions.inflict if effect.do == "inflict" else conditions.lift)(play, fighter.id, effect.condition)
