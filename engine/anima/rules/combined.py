"""Combined actions: allies join a leader's maneuver or achievement, and spend their own action on it."""

from msgspec.structs import replace

from engine.anima.messages.combined import Combined, CombinedRefused
from engine.anima.messages.questions import Reply
from engine.anima.messages.refusals import Refused
from engine.anima.model import events
from engine.anima.model.commands import Achieve, JoinAction, LeaveAction, Maneuver, StayOut
from engine.anima.model.hooks import Permission
from engine.anima.model.state import Action, Conflict, Fighter, Part
from engine.anima.rules import achievement, gifts, maneuver, turns, vortex
from engine.anima.rules.play import Play
from engine.anima.rules.traits import traits_of
from engine.api import Choice, Decision, Late, require, why_not


def gathering(conflict: Conflict) -> Action | None:
    """The combined action that allies can still join."""
    action = conflict.action
    return action if action and action.combined and action.stage == "gifts" else None


def could_lead(conflict: Conflict, command: Maneuver | Achieve) -> bool:
    return not why_not(check_lead, conflict, command)


def check_lead(conflict: Conflict, command: Maneuver | Achieve) -> None:
    require(not (isinstance(command, Achieve) and command.extra), CombinedRefused.bought)
    action = Action(0, "maneuver" if isinstance(command, Maneuver) else "achievement", command.who, "gifts")
    allies = conflict.allies(conflict.fighter(command.who))
    require(any(_could_join(conflict, action, ally) for ally in allies), CombinedRefused.nobody)


def possible_helpers(conflict: Conflict, action: Action) -> list[Fighter]:
    """Those who could join, and have neither done so nor stayed out."""
    allies = conflict.allies(conflict.fighter(action.who))
    undecided = (ally for ally in allies if ally.id not in (*action.participants, *action.declined))
    return [ally for ally in undecided if _could_join(conflict, action, ally)]


def _could_join(conflict: Conflict, action: Action, ally: Fighter) -> bool:
    return ally.turn != "done" and not why_not(_check_part, conflict, action, Part(ally.id, dice=1))


def may_use_powers(conflict: Conflict, action: Action) -> bool:
    """Whether its helpers may."""
    leader = traits_of(conflict, conflict.fighter(action.who))
    return action.kind == "achievement" and bool(leader.grants(Permission.POOL_POWERS))


def _part_of(command: JoinAction) -> Part:
    return Part(command.who, command.skill, command.dice, command.powers)


def with_helper(action: Action, command: JoinAction) -> Action:
    """Joining takes back any gift."""
    givers = tuple(giver for giver in action.givers if giver != command.who)
    return replace(action, helpers=(*action.helpers, _part_of(command)), givers=givers)


def action_meant(conflict: Conflict, command: JoinAction | LeaveAction | StayOut) -> Action:
    action = gathering(conflict)
    if action is None or action.id != command.action:
        raise Late(CombinedRefused.closed)
    return action


def check_join(conflict: Conflict, command: JoinAction) -> None:
    action = action_meant(conflict, command)
    require(command.who not in action.participants, CombinedRefused.already_in(conflict.fighter(command.who).name))
    _check_part(conflict, action, _part_of(command))


def _check_part(conflict: Conflict, action: Action, part: Part) -> None:
    helper, leader = conflict.fighter(part.who), conflict.fighter(action.who)
    require(helper.side == leader.side, CombinedRefused.not_an_ally)
    require(helper.standing, Refused.out_of_fight(helper.name))
    require(helper.turn != "done", CombinedRefused.has_acted(helper.name))
    # Everyone in it sees the whole roll.
    together = [helper, *map(conflict.fighter, action.participants)]
    if any(each.hidden for each in together):
        require(all(each.seat == leader.seat for each in together), CombinedRefused.hidden)
    require(not part.powers or may_use_powers(conflict, action), CombinedRefused.powers(leader.name))
    if action.kind == "maneuver":
        maneuver.check(conflict, part)
    else:
        achievement.check_part(conflict, part)


def join(play: Play, command: JoinAction) -> None:
    """Nothing leaves a pool until the roll."""
    play.set(action=with_helper(play.action, command))
    play.log_about(command.who, events.ActionJoined(play[command.who].name, play[play.action.who].name))


def check_leave(conflict: Conflict, command: LeaveAction) -> None:
    helpers = action_meant(conflict, command).participants[1:]
    require(command.who in helpers, CombinedRefused.not_in(conflict.fighter(command.who).name))


def leave(play: Play, who: str) -> None:
    action = play.action
    play.update_action(helpers=tuple(part for part in action.helpers if part.who != who))
    play.log_about(who, events.ActionLeft(play[who].name, play[action.who].name))


def check_stay_out(conflict: Conflict, command: StayOut) -> None:
    if conflict.fighter(command.who) not in possible_helpers(conflict, action_meant(conflict, command)):
        raise Late(CombinedRefused.closed)


def stay_out(play: Play, command: StayOut) -> None:
    play.update_action(declined=(*play.action.declined, command.who))


def question(conflict: Conflict, action: Action) -> list[Decision]:
    leader = conflict.fighter(action.who)
    choices = (Choice(gifts.ROLL, Reply.roll), Choice(gifts.WITHDRAW, Reply.withdraw))
    return [Decision("combined", leader.seat, leader.id, Combined.roll_now(leader.name), choices, gifts.ROLL)]


def drop_void_parts(play: Play) -> None:
    """Of the helpers who could no longer join as they did."""
    for part in play.action.helpers:
        if why_not(_check_part, play.state, play.action, part):
            leave(play, part.who)


def start_helpers_turns(play: Play) -> None:
    """Only at the roll, so that withdrawing costs nothing, not even a die to poison."""
    for part in play.action.helpers:
        turns.start_turn(play, part.who)
    drop_void_parts(play)
    for part in play.action.helpers:
        play.update(part.who, stamp=play[part.who].stamp + 1, may_pick=False)
        vortex.switch(play, part.who, on=False)


def end_helpers_turns(play: Play, action: Action) -> None:
    for part in action.helpers:
        if action.kind == "achievement" and play.state.options.exhaustion and not play[part.who].action:
            turns.exhaust(play, part.who)
        turns.finish_turn(play, part.who)
