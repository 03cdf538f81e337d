"""Achievements: rolling strike dice and a skill against a goal's difficulty."""

from fractions import Fraction

from msgspec.structs import replace

from engine.anima.messages.refusals import Refused
from engine.anima.messages.terms import SIDES, Reason
from engine.anima.model import events
from engine.anima.model.commands import Achieve
from engine.anima.model.hooks import Permission
from engine.anima.model.state import Action, Conflict, GoalInPlay
from engine.anima.rules import costs, goals, moments, pools, rolls, skills
from engine.anima.rules.play import Play
from engine.anima.rules.traits import check_allowed, traits_of
from engine.api import Modifier, RollSpec, chance_to_pass, require


def charge_cost(conflict: Conflict, command: Achieve) -> int:
    actor = conflict.fighter(command.who)
    return costs.price(traits_of(conflict, actor), costs.chosen_powers(actor, "achievement", command.powers))


def check(conflict: Conflict, command: Achieve) -> None:
    actor = conflict.fighter(command.who)
    check_allowed(traits_of(conflict, actor), actor, Permission.ACHIEVE)
    require(command.goal or goals.open_to(conflict, actor.side), Refused.no_open_goal(SIDES[actor.side]))
    goals.check_open(conflict, conflict.goal(command.goal), actor.side)
    rolls.check_strike_dice(actor, command.dice)
    skills.check_skill(actor, command.skill)
    costs.check_can_use(conflict, actor, costs.chosen_powers(actor, "achievement", command.powers))


def roll_spec(conflict: Conflict, command: Achieve) -> RollSpec:
    actor = conflict.fighter(command.who)
    pool = [Modifier(Reason.strike_dice, command.dice), *skills.skill_dice(conflict, actor, command.skill)]
    powers = costs.chosen_powers(actor, "achievement", command.powers)
    return rolls.spec_with_traits("achievement", pool, traits_of(conflict, actor), powers)


def chance(spec: RollSpec, goal: GoalInPlay) -> Fraction:
    return chance_to_pass(replace(spec, target=goal.difficulty))


def begin(play: Play, command: Achieve) -> None:
    actor, goal = play[command.who], play.state.goal(command.goal)
    paid, spec = charge_cost(play.state, command), roll_spec(play.state, command)
    action = Action(
        play.next_id(), "achievement", actor.id, "reroll", command.dice, command.skill, goal=goal.id, charge_paid=paid
    )
    play.set(action=action)

    pools.spend(play, actor.id, "strike", command.dice)
    pools.spend(play, actor.id, "charge", paid)
    skills.mark(play, actor.id, command.skill)

    skill = actor.sheet.skills[command.skill].name
    by_hand = costs.by_hand(play.state.house_rules, costs.chosen_powers(actor, "achievement", command.powers))
    rolls.roll(play, spec, events.Rolled(actor.name, "achievement", goal=goal.name, skill=skill, by_hand=by_hand))


def could_still_succeed(conflict: Conflict, action: Action) -> bool:
    """Whether a reroll could matter."""
    return rolls.successes(action) < conflict.goal(action.goal).difficulty <= rolls.most_successes(action)


def resolve(play: Play) -> None:
    action, actor = play.action, play[play.action.who]
    goal, made = play.state.goal(action.goal), rolls.successes(action)
    achieved = made >= goal.difficulty
    play.update_action(stage="reward", achieved=achieved)
    if achieved:
        play.log_about(actor.id, events.Achieved(actor.name, goal.name, made, goal.difficulty, goal.story))
        goals.achieve(play, goal, actor.side)
        return
    play.log_about(actor.id, events.NotAchieved(actor.name, goal.name, made, goal.difficulty))
    pools.gain(play, actor.id, "strike", action.dice)
    play.log_numbers(actor.id, events.DiceReturned(actor.name, action.dice), "achievement")
    moments.on_failure(play, actor.id, action.charge_paid)
