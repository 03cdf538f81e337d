"""Achievements: rolling strike dice and a skill against a goal's difficulty."""

from fractions import Fraction

from msgspec.structs import replace

from engine.anima.messages.goals import GoalRefused
from engine.anima.messages.refusals import Refused
from engine.anima.messages.terms import SIDES_IF, Reason
from engine.anima.model import events
from engine.anima.model.commands import Achieve
from engine.anima.model.content import Power
from engine.anima.model.hooks import Permission
from engine.anima.model.state import Action, Conflict, GoalInPlay, Part
from engine.anima.rules import costs, goal_effects, goals, moments, parts, pools, rolls, skills
from engine.anima.rules.play import Play
from engine.anima.rules.traits import check_allowed, traits_of
from engine.api import OMITTED, Modifier, RollSpec, chance_to_pass, require


def _powers(conflict: Conflict, part: Part) -> list[Power]:
    return costs.chosen_powers(conflict.fighter(part.who), "achievement", part.powers)


def charge_cost(conflict: Conflict, part: Part) -> int:
    return costs.price(traits_of(conflict, conflict.fighter(part.who)), _powers(conflict, part))


def check(conflict: Conflict, command: Achieve) -> None:
    actor = conflict.fighter(command.who)
    check_allowed(traits_of(conflict, actor), actor, Permission.ACHIEVE)
    require(
        command.goal or goals.open_to(conflict, actor.side),
        Refused.no_open_goal(SIDES_IF[conflict.among_pcs][actor.side]),
    )
    goal = conflict.goal(command.goal)
    goals.check_open(conflict, goal, actor.side)
    goals.copy_meant(conflict, goal, actor.id, command.whose)
    require(not command.deny or goals.can_be_denied(goal), GoalRefused.undeniable(goal.name))
    check_part(conflict, Part(actor.id, command.skill, command.dice, command.powers))


def check_part(conflict: Conflict, part: Part) -> None:
    fighter = conflict.fighter(part.who)
    check_allowed(traits_of(conflict, fighter), fighter, Permission.ACHIEVE)
    rolls.check_strike_dice(fighter, part.dice)
    skills.check_skill(fighter, part.skill)
    costs.check_can_use(conflict, fighter, _powers(conflict, part))


def check_still_possible(conflict: Conflict, action: Action) -> None:
    """For one that waits for allies, while the GM may change anything."""
    goal = conflict.goal(action.goal)
    goals.check_open(conflict, goal, conflict.fighter(action.who).side)
    goals.copy_meant(conflict, goal, action.who, action.whose)
    check_part(conflict, action.parts[0])


def declared(conflict: Conflict, command: Achieve, action_id: int = 0) -> Action:
    return Action(
        action_id,
        "achievement",
        command.who,
        "gifts",
        command.dice,
        command.skill,
        command.text.strip(),
        goal=command.goal,
        powers=command.powers,
        whose=goals.copy_meant(conflict, conflict.goal(command.goal), command.who, command.whose),
        deny=command.deny,
        combined=command.combined,
    )


def roll_spec(conflict: Conflict, action: Action) -> RollSpec:
    leader = conflict.fighter(action.who)
    pool = [Modifier(Reason.strike_dice, action.dice), *skills.skill_dice(conflict, leader, action.skill)]
    pool += parts.helpers_dice(conflict, action)
    for part in action.helpers:
        helper = conflict.fighter(part.who)
        for power in _powers(conflict, part):
            added = traits_of(conflict, helper).of_power(power).shape("achievement", rolls.plain_spec("achievement"))
            pool += parts.credited(added.pool or [Modifier(power.name, 0)], helper.name)
    powers = _powers(conflict, action.parts[0])
    return rolls.spec_with_traits("achievement", pool, traits_of(conflict, leader), powers)


def chance(spec: RollSpec, goal: GoalInPlay) -> Fraction:
    return chance_to_pass(replace(spec, target=goal.difficulty))


def declare(play: Play, command: Achieve) -> None:
    """Nothing is paid until the roll, so that a combined achievement can be withdrawn."""
    play.set(action=declared(play.state, command, play.next_id()))
    if command.combined:
        play.log_about(command.who, events.CombinedDeclared(play[command.who].name, play.state.goal(command.goal).name))


def roll(play: Play) -> None:
    conflict, action, leader = play.state, play.action, play[play.action.who]
    spec = roll_spec(conflict, action)
    paid = [replace(part, charge_paid=charge_cost(conflict, part)) for part in action.parts]
    play.update_action(charge_paid=paid[0].charge_paid, helpers=tuple(paid[1:]))
    for part in paid:
        pools.spend(play, part.who, "strike", part.dice)
        pools.spend(play, part.who, "charge", part.charge_paid)
        skills.mark(play, part.who, part.skill)

    facts = events.Rolled(
        leader.name,
        "achievement",
        goal=conflict.goal(action.goal).name,
        skill=leader.sheet.skills[action.skill].name,
        by_hand=costs.by_hand(conflict.house_rules, [power for part in paid for power in _powers(conflict, part)]),
        helpers=parts.helpers_names(conflict, action),
    )
    rolls.roll(play, spec, facts, play.state.goal(action.goal).difficulty)


def could_still_succeed(conflict: Conflict, action: Action) -> bool:
    """Whether a reroll could matter."""
    return rolls.successes(action) < conflict.goal(action.goal).difficulty <= rolls.most_successes(conflict, action)


def resolve(play: Play) -> None:
    action, leader = play.action, play[play.action.who]
    goal, made = play.state.goal(action.goal), rolls.successes(action)
    achieved = made >= goal.difficulty
    play.update_action(stage="reward", achieved=achieved)
    if not achieved:
        play.log_about(leader.id, events.NotAchieved(leader.name, goal.name, made, goal.difficulty))
        for part in action.parts:
            pools.gain(play, part.who, "strike", part.dice)
            play.log_numbers(part.who, events.DiceReturned(play[part.who].name, part.dice), "achievement")
            moments.on_failure(play, part.who, part.charge_paid)
    elif action.deny:
        play.log_about(leader.id, events.Denied(leader.name, goal.name, made, goal.difficulty, action.text))
        goal_effects.deny(play, goal)
    else:
        whose = play[action.whose].name if action.whose and not play[action.whose].out_of_sight else OMITTED
        facts = events.Achieved(
            leader.name, goal.name, made, goal.difficulty, goal.story, whose, action.text or OMITTED
        )
        play.log_about(leader.id, facts)
        goal_effects.achieve(play, goal, leader, action.whose)
