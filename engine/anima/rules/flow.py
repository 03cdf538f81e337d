"""The order of a conflict: what is asked next, and what happens by itself."""

from msgspec.structs import replace

from engine.anima.model.state import Action, Conflict
from engine.anima.rules import (
    achievement,
    combined,
    declared,
    eidolons,
    ending,
    gifts,
    goal_effects,
    maneuver,
    naming,
    orders,
    overarching,
    passions,
    plans,
    rerolls,
    sharing,
    skills,
    stepping_in,
    strike,
    turns,
    vortex,
)
from engine.anima.rules.offers import forms
from engine.anima.rules.party import benefits, places
from engine.anima.rules.play import Play
from engine.api import ASK, Decision, Flow


def settle(play: Play) -> None:
    eidolons.follow_summoners(play)
    FLOW.settle(play)
    naming.forget_removed(play)
    passions.suggest_focus(play)


def finish_by_defaults(play: Play) -> None:
    """Brings the action under way to an end without asking anyone."""
    if play.state.action and play.state.action.stage == "gifts":
        declared.withdraw(play)
    while play.state.action:
        if questions := _questions(play.state):
            FLOW.answer(play, questions[0], questions[0].default)
        else:
            _advance_action(play)


def _repair(play: Play) -> None:
    overarching.cover_everyone(play)
    plans.repair(play)
    if play.state.phase == "play" and not play.state.action:
        goal_effects.complete_settled(play)
    play.state = places.with_places(play.state)
    if play.state.action and play.state.action.stage == "gifts":
        declared.repair(play)


def _act_on(play: Play, decision: Decision, choice: str) -> None:
    match decision.kind:
        case "gifts" | "combined" if choice == gifts.ROLL:
            declared.roll(play)
        case "gifts" | "combined":
            declared.withdraw(play)
        case "reroll" if choice == rerolls.KEEP:
            _resolve(play)
        case "reroll":
            rerolls.reroll(play, choice)
        case "pick":
            maneuver.keep(play, int(choice))
        case "share":
            sharing.answer(play, choice)
        case "cover":
            stepping_in.answer(play, decision.piece, choice)
        case "reward":
            skills.take_reward(play, decision.piece, choice)
        case "scene":
            benefits.take(play, decision.piece, choice)


def _questions(conflict: Conflict) -> list[Decision]:
    action = conflict.action
    if action is None:
        return [] if conflict.phase == "play" else benefits.questions(conflict)
    match action.stage:
        case "gifts":
            return combined.question(conflict, action) if action.combined else gifts.question(conflict, action)
        case "reroll":
            return rerolls.question(conflict, action) if _could_improve(conflict, action) else []
        case "pick":
            return maneuver.pick_question(conflict, action)
        case "share":
            return sharing.question(conflict, action)
        case "cover":
            return stepping_in.questions(conflict, action)
        case _:
            participants = map(conflict.fighter, action.participants)
            return [asked for fighter in participants for asked in skills.reward_question(conflict, fighter)]


def _could_improve(conflict: Conflict, action: Action) -> bool:
    if action.kind == "achievement":
        return achievement.could_still_succeed(conflict, action)
    return action.kind == "maneuver" or strike.could_wound_more(conflict, action)


def _unasked_answer(conflict: Conflict, question: Decision) -> str | None:
    gone = conflict.phase == "play" and not conflict.fighter(question.piece).standing
    if gone or len(question.choices) == 1:
        return question.default
    return orders.ordered_answer(conflict, question)


def _advance(play: Play) -> bool:
    """Takes the next step that needs nobody, and says whether there was one."""
    conflict = play.state
    if conflict.phase != "play":
        return False
    if conflict.action:
        _advance_action(play)
    elif eidolon := eidolons.stranded(conflict):
        eidolons.send_away(play, eidolon.id)
    elif maker := vortex.unheld(conflict):
        vortex.switch(play, maker.id, on=False)
    elif result := ending.outcome(conflict):
        ending.conclude(play, result)
    elif plans.play_next(play):
        return True
    elif conflict.turn:
        if _turn_goes_on(conflict, conflict.turn.who):
            return False
        turns.end_turn(play)
    elif turns.yet_to_act(conflict):
        return False
    else:
        turns.pass_to_next_side(play)
    return True


def _turn_goes_on(conflict: Conflict, who: str) -> bool:
    fighter = conflict.fighter(who)
    if not fighter.standing:
        return False
    if not turns.has_acted(conflict, fighter):
        return True
    return orders.holding(conflict, fighter.seat, "extra") == ASK and forms.can_spend_token(conflict, fighter)


def _advance_action(play: Play) -> None:
    action = play.action
    if action.stage == "gifts":
        declared.roll(play)
    elif action.stage == "reroll":
        _resolve(play)
    elif action.stage == "share":
        maneuver.collect(play)
    elif action.blows:
        strike.land_blow(play, action.blows[0].target)
    else:
        play.set(action=None, last_action=replace(action, stage="done"))
        turns.close_action(play)
        combined.end_helpers_turns(play, action)


def _resolve(play: Play) -> None:
    match play.action.kind:
        case "maneuver":
            maneuver.resolve(play)
        case "strike":
            strike.resolve(play)
        case "achievement":
            achievement.resolve(play)


FLOW = Flow[Play](_repair, _questions, _unasked_answer, _act_on, _advance, orders.report)
