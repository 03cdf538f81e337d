"""Giving turns ahead: which card to play, and what its figures do."""

from msgspec.structs import replace

from engine.api import Choice, Late, NotYours, Viewer, require
from engine.confrontation.messages.post import RefusedAhead
from engine.confrontation.messages.refusals import Refused
from engine.confrontation.model import commands
from engine.confrontation.model.figures import Deed
from engine.confrontation.model.plans import Plannable, PlannedAction, PlannedTurn
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import dispatch
from engine.confrontation.rules.activation import assault, cards, movement
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.post import rehearsal
from engine.confrontation.rules.view import is_planner

MAX_ACTIONS_A_FIGURE = 8
_DEEDS: dict[type[Plannable], Deed] = {
    commands.Disengage: "free", commands.Fire: "fire", commands.Cast: "cast", commands.Call: "call",
}  # fmt: skip


def choices(battle: Battle, army_id: str) -> list[Choice]:
    """For the turn after those that it has planned."""
    ahead = rehearsal.of(battle, army_id)
    army = ahead.army(army_id)
    open_to_it = cards.choices(ahead, army, named=True) if cards.has_cards(army) else ()
    return [choice for choice in open_to_it if choice.id != "pass"]


def check(battle: Battle, viewer: Viewer, command: commands.Stamped) -> None:
    army = battle.army(rehearsal.planner_of(battle, command))
    require(battle.by_post, RefusedAhead.not_by_post)
    if not is_planner(viewer, army):
        raise NotYours(RefusedAhead.players_own)
    if command.stamp not in (None, battle.stamp):
        raise Late(Refused.moved_on)
    turns = rehearsal.turns_of(battle, army.id)
    if isinstance(command, commands.TakeBackPlan):
        require(turns, RefusedAhead.nothing_planned)
    elif isinstance(command, commands.PlanTurn):
        require(rehearsal.may_plan(battle, army.id), RefusedAhead.not_now)
        require(not rehearsal.draft(battle, army.id), RefusedAhead.unfinished)
        require(command.choice in (choice.id for choice in choices(battle, army.id)), RefusedAhead.no_such_turn)
    elif isinstance(command, commands.EndTurn):
        require(not command.keep_lead, RefusedAhead.no_authority)
    elif isinstance(command, Plannable):
        check_action(battle, army.id, command)


def check_action(battle: Battle, army_id: str, command: Plannable) -> None:
    dispatch.check(rehearsal.of(battle, army_id), command)
    given = sum(action.command.figure == command.figure for action in rehearsal.turns_of(battle, army_id)[-1].actions)
    name = battle.figure(command.figure).name
    require(given < MAX_ACTIONS_A_FIGURE, RefusedAhead.too_many(name, MAX_ACTIONS_A_FIGURE))


def carry_out(play: Play, viewer: Viewer, known: Battle, command: commands.Stamped) -> None:
    """`known` is the battle in its player's view."""
    army_id = rehearsal.planner_of(known, command)
    ahead, turns = rehearsal.of(known, army_id), rehearsal.turns_of(known, army_id)
    if isinstance(command, commands.PlanTurn):
        turns.append(_turn(ahead, command))
    elif isinstance(command, commands.TakeBackPlan):
        last = turns.pop()
        if last.actions:
            turns.append(replace(last, actions=last.actions[:-1], ended=False))
    elif isinstance(command, Plannable):
        turns[-1] = replace(turns[-1], actions=(*turns[-1].actions, _action(ahead, replace(command, stamp=None))))
    else:
        turns[-1] = replace(turns[-1], ended=True)
    others = (turn for turn in play.state.plans if turn.army != army_id or turn.begun)
    play.set(plans=(*others, *turns))
    play.update_army(army_id, plan_edits=play.state.army(army_id).plan_edits + 1)
    if not viewer.gm:
        play.update_army(army_id, sealed=True)


def after_undo(then: Battle, now: Battle) -> tuple[PlannedTurn, ...]:
    """The turns that were played come back. A plan that was changed since was for another position, and goes."""
    edits = {army.id: army.plan_edits for army in now.armies}
    return tuple(turn for turn in then.plans if edits.get(turn.army) == then.army(turn.army).plan_edits)


def _turn(ahead: Battle, command: commands.PlanTurn) -> PlannedTurn:
    army = ahead.army(command.army)
    if command.choice == "refuse":
        return PlannedTurn(army.id, "refuse", ended=True)
    if command.choice == "reserve":
        return PlannedTurn(army.id, "reserve", army.pile[:1], ended=True)
    at_hand = cards.at_hand(army)
    return PlannedTurn(army.id, "play", tuple(at_hand[place] for place in command.choice.split("+")))


def _action(ahead: Battle, command: Plannable) -> PlannedAction:
    """It is taken to go as its player hopes."""
    figure = ahead.figure(command.figure)
    if isinstance(command, commands.Move):
        finder, path = movement.finder_for(ahead, command), movement.plan(ahead, command)
        facing = movement.wanted_facing(ahead, command, path[-1])
        length = finder.cost(path) if ahead.measured else 0
        return PlannedAction(command, command.pace, path[-1], facing, finder.altitude, path, length)
    if isinstance(command, commands.Assault):
        target, path = ahead.figure(command.target), assault.plan(assault.as_declared(ahead, command), command)
        there = assault.arrived(ahead, figure, target, path)
        return PlannedAction(command, command.how, there.at, there.facing, target.altitude, path)
    if isinstance(command, commands.Face):
        facing = movement.facing_toward(ahead, figure, movement.looked_at(ahead, command.toward))
        return PlannedAction(command, "turn", figure.at, facing, figure.altitude)
    return PlannedAction(command, _DEEDS[type(command)], figure.at, figure.facing, figure.altitude)
