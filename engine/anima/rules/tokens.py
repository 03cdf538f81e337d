"""Awesome Tokens: earning them, their prices, and disarming."""

from engine.anima.model.commands import Disarm
from engine.anima.model.content import Goal, GoalEffect
from engine.anima.model.state import Conflict, Fighter, Play
from engine.anima.rules import passions
from engine.core.errors import require
from engine.core.game.events import note
from engine.core.words import counted, numbered

EXTRA_ACTION = 1
STEP_IN = 2
SECOND_TARGET = 3
DISARM = 1
WEAK_SPOT = 1
WEAK_SPOT_DICE = 5
RECOVERY_DIFFICULTY = 3


def earn(play: Play, who: str, cause: str) -> None:
    play.update(who, tokens=play[who].tokens + 1)
    play.confide("token_earned", "tokens", who, cause=cause)
    passions.on_token_earned(play, who)


def check_can_pay(fighter: Fighter, tokens: int) -> None:
    require(
        fighter.tokens >= tokens,
        f"That takes {counted(tokens, 'Awesome Token')}, and {fighter.name} has {fighter.tokens or 'none'}.",
    )


def pay(play: Play, who: str, tokens: int) -> None:
    play.update(who, tokens=play[who].tokens - tokens)


def check_disarm(conflict: Conflict, command: Disarm) -> None:
    actor, target = conflict.fighter(command.who), conflict.fighter(command.target)
    require(target in conflict.enemies(actor), "Only an enemy who is still in the fight can be disarmed.")
    require(target.weapon, f"{target.name} holds no Soulbound Weapon.")
    check_can_pay(actor, DISARM)


def disarm(play: Play, command: Disarm) -> None:
    target = play[command.target]
    assert target.weapon is not None
    recovery = Goal(
        id=numbered("recover", [goal.id for goal in play.state.goals]),
        name=f"Recover {target.weapon.name}",
        difficulty=RECOVERY_DIFFICULTY,
        side=target.side,
        effects=(GoalEffect("rearm", target.id),),
    )
    pay(play, command.who, DISARM)
    play.update(target.id, disarmed=True)
    play.set(goals=(*play.state.goals, recovery))
    play.log(note("disarmed", "disarm", who=play[command.who].name, target=target.name, weapon=target.weapon.name))
