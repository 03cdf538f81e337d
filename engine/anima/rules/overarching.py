"""Conditions that a conflict brings: overarching ones, which cover everyone, and those that it starts with."""

from engine.anima.model import events
from engine.anima.rules import conditions, numbers
from engine.anima.rules.play import Play


def start(play: Play, condition: str) -> None:
    if condition not in play.state.overarching:
        play.set(overarching=(*play.state.overarching, condition))
        play.log(events.OverarchingChanged(condition, on=True))
        cover_everyone(play)


def end(play: Play, condition: str) -> None:
    """It ends for those who had it beforehand too."""
    if condition not in play.state.overarching:
        return
    play.set(overarching=tuple(other for other in play.state.overarching if other != condition))
    play.log(events.OverarchingChanged(condition, on=False))
    if play.state.phase != "play":
        return
    for fighter in play.state.fighters:
        if condition in fighter.conditions:
            play.update(fighter.id, conditions=tuple(other for other in fighter.conditions if other != condition))
            numbers.keep_in_bounds(play, fighter.id)


def cover_everyone(play: Play) -> None:
    """Whoever has entered the conflict since is covered as well."""
    if play.state.phase != "play":
        return
    for condition in play.state.overarching:
        for fighter in play.state.fighters:
            is_uncovered = fighter.place == "field" and condition not in fighter.conditions
            if is_uncovered and not conditions.immunity(play.state, fighter, condition):
                play.update(fighter.id, conditions=(*fighter.conditions, condition))
                numbers.keep_in_bounds(play, fighter.id)


def on_beginning(play: Play) -> None:
    for condition in play.state.overarching:
        play.log(events.OverarchingChanged(condition, on=True))
    cover_everyone(play)
    for starting in play.state.starting_conditions:
        for fighter in play.state.standing():
            if starting.whom in (fighter.id, fighter.side):
                conditions.inflict(play, fighter.id, starting.condition)
    play.set(starting_conditions=())
