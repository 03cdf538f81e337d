"""Whose turn it is, what starts and ends one, and catching your breath."""

from msgspec.structs import replace

from engine.anima.model.commands import Breathe, EndTurn, Maneuver, Move, Repeatable
from engine.anima.model.content import SIDE_NAMES
from engine.anima.model.state import Conflict, Fighter, Outcome, Play, Turn, other_side
from engine.anima.rules import tokens
from engine.anima.rules.pools import gain, spend
from engine.anima.rules.wounds import wound
from engine.core.errors import Late, require
from engine.core.game.events import note


def yet_to_act(conflict: Conflict) -> list[Fighter]:
    return [fighter for fighter in conflict.standing(conflict.side) if fighter.turn != "done"]


def has_acted(conflict: Conflict, fighter: Fighter) -> bool:
    """Whether it is this character's turn, with its one free action used."""
    return conflict.turn is not None and conflict.turn.who == fighter.id and conflict.turn.acted


def check_turn(conflict: Conflict, fighter: Fighter) -> None:
    require(conflict.phase != "setup", "The GM has not begun the conflict yet.")
    if conflict.phase == "over":
        raise Late("The conflict is over.")
    require(fighter.place == "field", f"{fighter.name} is not in the conflict.")
    require(not fighter.defeated, f"{fighter.name} is defeated.")
    require(fighter.side == conflict.side, f"It is the turn of {SIDE_NAMES[conflict.side]}.")
    done = "has no turn left, and this is the last round" if conflict.last_round else "acts again next round"
    require(fighter.turn != "done", f"{fighter.name} {done}.")
    if conflict.turn and conflict.turn.who != fighter.id:
        require(False, f"Wait for {conflict.fighter(conflict.turn.who).name} to finish their turn.")
    require(conflict.action is None, f"{fighter.name}’s roll must be settled first.")


def check_move(conflict: Conflict, command: Move) -> None:
    fighter = conflict.fighter(command.who)
    if command.stamp not in (None, fighter.stamp):
        raise Late(f"Too late: {fighter.name} has moved since that was chosen.")
    check_turn(conflict, fighter)
    acted = has_acted(conflict, fighter)
    if isinstance(command, Maneuver | Breathe):
        require(not acted, "An extra action can only be a strike, an achievement or a power.")
    elif isinstance(command, Repeatable):
        require(command.extra or not acted, f"{fighter.name} has acted. One more action costs an Awesome Token.")
        require(acted or not command.extra, f"{fighter.name} has not acted yet, and needs no extra action.")
        tokens.check_can_pay(fighter, extra_cost(command))
    elif isinstance(command, EndTurn):
        require(acted, f"{fighter.name} has not acted yet. Catching your breath is always open.")


def extra_cost(command: Repeatable) -> int:
    return tokens.EXTRA_ACTION if command.extra else 0


def open_move(play: Play, command: Move) -> None:
    """Starts the character's turn if this is its first move, and pays for an extra action."""
    who = command.who
    if play[who].turn == "waiting" and "poisoned" in play[who].conditions:
        play.tell("poison", "poisoned", who)
        spend(play, who, "action", 1)
    # A seat that starts another turn has moved on from describing its last strike.
    for other in play.state.fighters:
        if other.may_describe and other.seat == play[who].seat and play[who].turn == "waiting":
            play.update(other.id, may_describe=False)
    play.update(who, turn="begun", stamp=play[who].stamp + 1, may_pick=False)
    turn = play.state.turn or Turn(who)
    if not isinstance(command, Maneuver):
        turn = replace(turn, committed=True)
    if isinstance(command, Repeatable):
        turn = replace(turn, strained=play.state.options.exhaustion and play[who].action == 0)
        if command.extra:
            tokens.pay(play, who, tokens.EXTRA_ACTION)
            play.tell("extra_action", "extra-action", who)
    play.set(turn=turn)


def close_action(play: Play) -> None:
    turn = play.state.turn
    assert turn is not None
    play.set(turn=replace(turn, acted=True, committed=True, strained=False))
    if turn.strained and play[turn.who].standing:
        play.tell("exhausted", "options", turn.who)
        wound(play, turn.who, 1)


def release_turn(play: Play) -> None:
    """After a withdrawn maneuver, lets an ally go first unless something else was done this turn."""
    if play.state.turn and not play.state.turn.committed:
        play.set(turn=None)


def end_turn(play: Play) -> None:
    assert play.state.turn is not None
    play.update(play.state.turn.who, turn="done")
    play.set(turn=None)


def pass_to_next_side(play: Play) -> None:
    conflict = play.state
    if conflict.side == conflict.opener:
        play.set(side=other_side(conflict.side))
    elif conflict.round >= conflict.round_limit:
        play.set(outcome=Outcome(None, "rounds"))
    else:
        start_round(play)


def start_round(play: Play) -> None:
    play.set(
        round=play.state.round + 1,
        side=play.state.opener,
        fighters=tuple(replace(fighter, turn="waiting") for fighter in play.state.fighters),
    )
    play.log(note("round", "turns", round=play.state.round, last=play.state.round >= play.state.round_limit))


def breathe(play: Play, command: Breathe) -> None:
    regained = gain(play, command.who, "action", play.state.options.breath_dice)
    cover = note("breathed", "breath", who=play[command.who].name)
    play.confide("breathed", "breath", command.who, cover, dice=regained)
    close_action(play)
