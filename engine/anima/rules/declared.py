"""A maneuver or an achievement between being declared and being rolled, while allies give dice or join."""

from engine.anima.model import events
from engine.anima.rules import achievement, combined, maneuver, turns
from engine.anima.rules.play import Play
from engine.api import why_not


def repair(play: Play) -> None:
    """A GM's edit may have taken away what was promised to the roll."""
    action, leader = play.action, play[play.action.who]
    if action.kind == "maneuver":
        is_void = leader.action < action.dice
    else:
        is_void = bool(why_not(achievement.check_still_possible, play.state, action))
    if is_void or not leader.standing:
        withdraw(play)
        return
    givers = (play[giver] for giver in action.givers)
    play.update_action(givers=tuple(giver.id for giver in givers if giver.standing and giver.action))
    combined.drop_void_parts(play)


def withdraw(play: Play) -> None:
    action, name = play.action, play[play.action.who].name
    play.log_about(action.who, events.CombinedWithdrawn(name) if action.combined else events.ManeuverWithdrawn(name))
    play.set(action=None)
    turns.release_turn(play)


def roll(play: Play) -> None:
    combined.start_helpers_turns(play)
    if play.action.kind == "maneuver":
        maneuver.roll(play)
    else:
        achievement.roll(play)
