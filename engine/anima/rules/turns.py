"""Whose turn it is, what starts and ends one, and catching your breath."""

from msgspec.structs import replace

from engine.anima.messages.refusals import Refused
from engine.anima.messages.terms import SIDES_IF
from engine.anima.model import events
from engine.anima.model.commands import Achieve, Breathe, EndTurn, Maneuver, Move, Repeatable, Strike
from engine.anima.model.hooks import Moment, Value, Verb
from engine.anima.model.options import Options
from engine.anima.model.state import Conflict, Fighter, Outcome, TableRules, Turn, other_side
from engine.anima.rules import gates, moments, pools, tokens, vortex, wounds
from engine.anima.rules.play import Play
from engine.anima.rules.traits import HeldTraits, traits_of
from engine.api import Late, Refusal, require


def yet_to_act(conflict: Conflict) -> list[Fighter]:
    return [fighter for fighter in conflict.standing(conflict.side) if fighter.turn != "done"]


def due(conflict: Conflict) -> list[Fighter]:
    """The character whose turn it is, or else all who could take the next."""
    if conflict.phase != "play":
        return []
    return [conflict.fighter(conflict.turn.who)] if conflict.turn else yet_to_act(conflict)


def has_acted(conflict: Conflict, fighter: Fighter) -> bool:
    """Whether it is this character's turn, with its one free action used."""
    return conflict.turn is not None and conflict.turn.who == fighter.id and conflict.turn.acted


def check_turn(conflict: Conflict, fighter: Fighter) -> None:
    require(conflict.phase != "setup", Refused.not_begun)
    if conflict.phase == "over":
        raise Late(Refused.over)
    if fighter.place != "field":
        raise Refusal(Refused.absent(fighter.name))
    if fighter.defeated:
        raise Refusal(Refused.defeated(fighter.name))
    if fighter.side != conflict.side:
        raise Refusal(Refused.other_sides_turn(SIDES_IF[conflict.among_pcs][conflict.side]))
    if fighter.turn == "done":
        reason = Refused.no_turn_left if conflict.last_round else Refused.acts_next_round
        raise Refusal(reason(fighter.name))
    if conflict.turn and conflict.turn.who != fighter.id:
        raise Refusal(Refused.wait_for(conflict.fighter(conflict.turn.who).name))
    if conflict.action:
        raise Refusal(Refused.roll_unsettled(fighter.name))


def check_move(conflict: Conflict, command: Move) -> None:
    fighter = conflict.fighter(command.who)
    if command.stamp not in (None, fighter.stamp):
        raise Late(Refused.stale(fighter.name))
    check_turn(conflict, fighter)
    acted = has_acted(conflict, fighter)
    if isinstance(command, Maneuver | Breathe):
        require(not acted, Refused.not_repeatable)
    elif isinstance(command, Repeatable):
        if command.extra != acted:
            reason = Refused.has_acted if acted else Refused.needs_no_extra
            raise Refusal(reason(fighter.name))
        tokens.check_can_pay(fighter, extra_cost(command))
        if isinstance(command, Strike) and fighter.has_struck and not command.extra:
            raise Refusal(Refused.has_struck(fighter.name))
    elif isinstance(command, EndTurn):
        require(acted, Refused.must_act(fighter.name))


def extra_cost(command: Repeatable) -> int:
    return tokens.EXTRA_ACTION if command.extra else 0


def action_dice_on_turn(fighter: Fighter, traits: HeldTraits) -> int:
    """The Action Pool once this character's turn has started, and has cost any dice that it will."""
    if fighter.turn != "waiting":
        return fighter.action
    losses = (outcome for outcome in traits.on(Moment.TURN_START) if outcome.do in (Verb.POISON, Verb.LOSE_ACTION))
    return max(0, fighter.action - sum(loss.amount for loss in losses))


def start_turn(play: Play, who: str) -> bool:
    """A turn starts with its character's first move. This says whether any trait acted on that."""
    fighter = play[who]
    if fighter.turn != "waiting":
        return False
    traits_acted = moments.trigger(play, who, Moment.TURN_START)
    # A seat that starts another turn has moved on from describing its last strike.
    for other in play.state.fighters:
        if other.may_describe and other.seat == fighter.seat:
            play.update(other.id, may_describe=False)
    play.update(who, turn="begun")
    return traits_acted


def open_move(play: Play, command: Move) -> None:
    """Claims the turn for this character, and pays for an extra action."""
    who = command.who
    play.update(who, stamp=play[who].stamp + 1, may_pick=False)
    if isinstance(command, Maneuver | Breathe | Repeatable):
        vortex.switch(play, who, on=False)
    if isinstance(command, Strike) and not command.extra and _has_another_action(play.state, play[who]):
        play.update(who, has_struck=True)
    turn = play.state.turn or Turn(who)
    can_be_withdrawn = isinstance(command, Maneuver) or (isinstance(command, Achieve) and command.combined)
    if not can_be_withdrawn:
        turn = replace(turn, committed=True)
    if isinstance(command, Repeatable):
        turn = replace(turn, strained=play.state.options.exhaustion and play[who].action == 0)
        if command.extra:
            tokens.pay(play, who, tokens.EXTRA_ACTION)
            play.log_about(who, events.ExtraAction(play[who].name))
    play.set(turn=turn)


def close_action(play: Play) -> None:
    turn = play.state.turn
    assert turn is not None
    play.set(turn=replace(turn, acted=True, committed=True, strained=False))
    if turn.strained:
        exhaust(play, turn.who)


def exhaust(play: Play, who: str) -> None:
    if play[who].standing:
        play.log_about(who, events.Exhausted(play[who].name))
        wounds.wound(play, who, 1)


def release_turn(play: Play) -> None:
    """After a withdrawn action, lets an ally go first unless something else was done this turn."""
    turn = play.state.turn
    play.set(turn=replace(turn, strained=False) if turn and turn.committed else None)


def _has_another_action(conflict: Conflict, fighter: Fighter) -> bool:
    return fighter.actions_used + 1 < traits_of(conflict, fighter).value(Value.ACTIONS, 1)


def end_turn(play: Play) -> None:
    assert play.state.turn is not None
    finish_turn(play, play.state.turn.who)
    play.set(turn=None)


def finish_turn(play: Play, who: str) -> None:
    """Their own, or the one that they spent in joining an ally's action."""
    if play[who].standing and _has_another_action(play.state, play[who]):
        # Its turn stays begun, and its allies may act before its next action.
        play.update(who, actions_used=play[who].actions_used + 1)
    else:
        if play[who].standing:
            moments.trigger(play, who, Moment.TURN_END)
        play.update(who, turn="done")


def pass_to_next_side(play: Play) -> None:
    conflict = play.state
    if conflict.side == conflict.opener:
        play.set(side=other_side(conflict.side))
    elif conflict.last_round:
        play.set(outcome=Outcome(None, "rounds"))
    else:
        start_round(play)


def start_round(play: Play) -> None:
    fighters = tuple(
        replace(fighter, turn="waiting", actions_used=0, has_struck=False) for fighter in play.state.fighters
    )
    play.set(round=play.state.round + 1, side=play.state.opener, fighters=fighters)
    play.log(events.RoundBegun(play.state.round, play.state.last_round))
    gates.close_if_due(play)


def breath_dice(options: Options, traits: HeldTraits) -> int:
    return max(0, traits.value(Value.BREATH_DICE, options.breath_dice))


def dice_regained(rules: TableRules, fighter: Fighter, traits: HeldTraits) -> int:
    """Those that catching their breath would find room for."""
    on_turn = replace(fighter, action=action_dice_on_turn(fighter, traits))
    return pools.fitting(rules, on_turn, "action", breath_dice(rules.options, traits))


def breathe(play: Play, command: Breathe) -> None:
    fighter = play[command.who]
    dice = breath_dice(play.state.options, traits_of(play.state, fighter))
    regained = pools.gain(play, fighter.id, "action", dice)
    play.log_numbers(fighter.id, events.Breathed(fighter.name, regained), cover=events.Breathed(fighter.name))
    close_action(play)
