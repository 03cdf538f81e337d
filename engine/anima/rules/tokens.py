"""Awesome Tokens: earning them, their prices, and disarming."""

from typing import Literal

from engine.anima.messages.refusals import Refused
from engine.anima.messages.terms import Count, Phrase
from engine.anima.model import events
from engine.anima.model.commands import Disarm
from engine.anima.model.content import GoalEffect
from engine.anima.model.hooks import Value
from engine.anima.model.state import Conflict, Fighter, GoalInPlay
from engine.anima.rules import moments
from engine.anima.rules.play import Play
from engine.anima.rules.traits import traits_of
from engine.api import Refusal, numbered, require

# The price of each thing that tokens buy.
EXTRA_ACTION = 1
STEP_IN = 2
SECOND_TARGET = 3
DISARM = 1
EXPLOIT_WEAKNESS = 1

RECOVERY_DIFFICULTY = 3


def earn(play: Play, who: str, cause: Literal["maneuver", "award"]) -> None:
    keeper = play[play[who].summoner or who]
    play.update(keeper.id, tokens=keeper.tokens + 1)
    play.log_numbers(who, events.TokenEarned(play[who].name, cause))
    if keeper.id != who:
        play.log_numbers(who, events.TokenPassed(keeper.name))
    moments.on_token_earned(play, who)


def check_can_pay(fighter: Fighter, tokens: int) -> None:
    if fighter.tokens < tokens:
        raise Refusal(Refused.few_tokens(Count.tokens(tokens), fighter.name, fighter.tokens or Count.none))


def pay(play: Play, who: str, tokens: int) -> None:
    play.update(who, tokens=play[who].tokens - tokens)


def check_disarm(conflict: Conflict, command: Disarm) -> None:
    actor, target = conflict.fighter(command.who), conflict.fighter(command.target)
    require(target in conflict.enemies(actor), Refused.cannot_disarm)
    require(target.weapon, Refused.unarmed(target.name))
    check_can_pay(actor, DISARM)


def disarm(play: Play, command: Disarm) -> None:
    target = play[command.target]
    assert target.weapon is not None
    recovery = GoalInPlay(
        id=numbered("recover", [goal.id for goal in play.state.goals]),
        name=Phrase.recovery_goal(target.weapon.name),
        difficulty=max(1, traits_of(play.state, target).value(Value.RECOVERY_DIFFICULTY, RECOVERY_DIFFICULTY)),
        side=target.side,
        effects=(GoalEffect("rearm", target.id),),
    )
    pay(play, command.who, DISARM)
    play.update(target.id, disarmed=True)
    play.set(goals=(*play.state.goals, recovery))
    play.log(events.Disarmed(play[command.who].name, target.name, target.weapon.name))
