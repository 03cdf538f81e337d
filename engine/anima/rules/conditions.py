"""Setting and lifting conditions. What each one does is in data/conditions.json."""

from engine.anima.model import events
from engine.anima.model.hooks import Fact, Permission, about
from engine.anima.model.state import Conflict, Fighter
from engine.anima.rules import moments, numbers
from engine.anima.rules.play import Play
from engine.anima.rules.traits import traits_of
from engine.api import HeldTrait


def immunity(conflict: Conflict, fighter: Fighter, condition: str) -> HeldTrait | None:
    traits = traits_of(conflict, fighter).given({Fact.OVERARCHING: condition in conflict.overarching})
    return traits.forbids(about(Permission.GAIN, condition))


def inflict(play: Play, who: str, condition: str) -> None:
    fighter = play[who]
    if condition in fighter.conditions:
        play.log_about(who, events.ConditionKept(fighter.name, condition))
    elif immune := immunity(play.state, fighter, condition):
        play.log_about(who, events.ConditionResisted(fighter.name, condition), immune.trait.id)
    else:
        play.update(who, conditions=(*fighter.conditions, condition))
        play.log_about(who, events.ConditionSet(fighter.name, condition), condition)
        numbers.keep_in_bounds(play, who)
        moments.on_action_pool_changed(play, who)


def lift(play: Play, who: str, condition: str) -> None:
    fighter = play[who]
    if condition in fighter.conditions and condition in play.state.overarching:
        play.log_about(who, events.CureFailed(fighter.name, condition))
    elif condition in fighter.conditions:
        play.update(who, conditions=tuple(other for other in fighter.conditions if other != condition))
        play.log_about(who, events.ConditionLifted(fighter.name, condition), condition)
        numbers.keep_in_bounds(play, who)


def set_darkness(play: Play, dark: bool) -> None:
    if play.state.darkness != dark:
        play.set(darkness=dark)
        play.log(events.DarknessChanged(dark))
